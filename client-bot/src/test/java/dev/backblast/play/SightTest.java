package dev.backblast.play;

import static dev.backblast.play.Fixtures.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.bot.Behavior;
import dev.backblast.game.Entity;
import dev.backblast.game.EntityView;
import dev.backblast.game.Sight;
import dev.backblast.game.World;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.Row;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Backstage;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.TestBot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A client is told what its player may see, correctly, and nothing else. */
@ExtendWith(BackblastExtension.class)
class SightTest {
    @ParameterizedTest
    @CsvSource({"8, lan", "8, 'delay=150ms,loss=30%,jitter=50ms,reorder=10%'", "200, lte"})
    void everyDecodedSnapshotHoldsExactlyWhatTheRulesAllowed(int others, String link, MatchBuilder builder) {
        Map<Long, Map<Integer, List<Integer>>> allowed = new HashMap<>();
        Match match = builder.game(Stage.factory(world -> new Flickering(world, others, allowed)))
                .start();
        TestBot bot = match.bot().link(link).join();
        int checked = 0;

        for (int i = 0; i < 600; i++) {
            match.advance(1);
            Frame told = Backstage.client(bot)
                    .session()
                    .snapshots()
                    .sample(1, Backstage.client(bot).session().snapshots().size() - 1, -1);
            for (int slot = 1; slot < told.slots(); slot++) {
                boolean fresh = Backstage.client(bot)
                                .session()
                                .snapshots()
                                .sample(
                                        slot,
                                        Backstage.client(bot)
                                                        .session()
                                                        .snapshots()
                                                        .size()
                                                - 1,
                                        -1)
                        == told;
                if (told.id(slot) != 0 && told.id(slot) != bot.id() && fresh) {
                    Row row = new Row(Backstage.client(bot).session().game().layout());
                    row.load(told.rows(), told.at(slot));
                    assertThat(fields(row, true))
                            .isEqualTo(allowed.get(told.tick()).get(row.id()));
                    checked++;
                }
            }
        }

        assertThat(checked).isGreaterThan(200 * others);
        assertThat(Backstage.badMessages(bot)).isZero();
        assertThat(bot.scene().players()).hasSize(others + 1);
    }

    @Test
    void whatAHiddenPlayerDoesChangesNoDatagram(MatchBuilder builder) {
        assertThat(datagramsBeside(Stage.busy(), Sight.HIDDEN, builder))
                .isEqualTo(datagramsBeside((scene, controls) -> {}, Sight.HIDDEN, builder))
                .isNotEqualTo(datagramsBeside(Stage.busy(), Sight.VISIBLE, builder));
    }

    @Test
    void aPlayerWhoComesBackIntoSightDoesNotSlideEvenIfTheGapWasLost(MatchBuilder builder) {
        Match match = start(builder, (viewer, entity) -> entity.get(Stage.TEAM) == 1 ? Sight.HIDDEN : Sight.VISIBLE);
        TestBot viewer = match.bot().join();
        TestBot other = match.bot().join();
        match.advance(seconds(2));
        viewer.downlink("loss=100%");
        other.edit(player -> player.set(Stage.TEAM, 1));
        match.advance(3);
        other.edit(player -> player.set(Stage.TEAM, 0));
        other.edit(player -> player.set(Stage.X, 2000));
        viewer.downlink("lan");

        Set<Integer> drawn = new HashSet<>();
        for (int i = 0; i < 60; i++) {
            match.advance(1);
            viewer.scene().others().forEach(player -> drawn.add(player.x()));
        }

        assertThat(drawn).containsOnly(0, 2000);
    }

    @Test
    void aSpectatorSeesNothingHiddenUntilItIsShownAllOrFollowsAPlayer(MatchBuilder builder) {
        Match match = start(builder, (viewer, entity) -> Sight.HIDDEN);
        match.bot().join(2).forEach(bot -> bot.edit(player -> player.set(Stage.HEALTH, 77)));
        TestBot spectator = match.bot().spectator().join();
        match.advance(seconds(1));
        assertThat(spectator.scene().others()).isEmpty();

        match.edit(world -> world.showAll(world.members().get(2)));
        match.advance(seconds(1));
        assertThat(spectator.scene().others())
                .map(player -> player.get(Stage.HEALTH))
                .containsExactly(0, 0);

        match.edit(world -> world.follow(world.members().get(2), world.players().get(0)));
        match.advance(seconds(1));

        assertThat(spectator.scene().others())
                .map(player -> player.get(Stage.HEALTH))
                .containsExactly(77);

        match.bot().join();
        int gone = match.world().players().get(0).id();
        match.edit(world -> world.kick(world.members().get(0), "gone"));
        match.advance(seconds(1));
        assertThat(spectator.scene().others()).isEmpty();

        match.edit(world -> world.follow(world.members().get(1), world.find(gone)));
        match.advance(seconds(1));
        assertThat(spectator.scene().others()).isEmpty();
    }

    private static List<Integer> datagramsBeside(Behavior other, Sight sight, MatchBuilder builder) {
        Match match = start(builder, (viewer, entity) -> sight);
        TestBot viewer = match.bot().join();
        TestBot rival = match.bot().join();
        rival.edit(player -> player.set(Stage.TEAM, 1));
        rival.behave(other);
        List<Integer> lengths = new ArrayList<>();
        Backstage.eavesdrop(viewer, lengths::add);
        match.advance(seconds(5));
        return lengths;
    }

    private static Match start(MatchBuilder builder, BiFunction<EntityView, EntityView, Sight> sight) {
        return builder.game(Stage.factory(world -> new Stage.Referee(world) {
                    @Override
                    public Sight sight(EntityView viewer, EntityView entity) {
                        return sight.apply(viewer, entity);
                    }
                }))
                .start();
    }

    private static List<Integer> fields(EntityView player, boolean allied) {
        return List.of(
                player.x(),
                player.z(),
                player.get(Stage.AIM),
                allied ? player.get(Stage.HEALTH) : 0,
                allied ? player.get(Stage.CLIMB) : 0);
    }

    /** Fillers that change at random, as does how they are seen. It writes down what a viewer may be told on each tick. */
    private static final class Flickering extends Stage.Referee {
        private final Map<Long, Map<Integer, List<Integer>>> allowed;
        private final Map<Integer, Sight> sights = new HashMap<>();

        Flickering(World world, int fillers, Map<Long, Map<Integer, List<Integer>>> allowed) {
            super(world);
            this.allowed = allowed;
            for (int i = 0; i < fillers; i++) {
                world.addFiller("filler", (self, input) -> {
                    input.set(Stage.CLIMB, world.random().nextInt(-1, 2));
                    input.set(Stage.AIM, world.random().nextInt(1 << 16));
                    return null;
                });
            }
        }

        @Override
        public Sight sight(EntityView viewer, EntityView entity) {
            return sights.getOrDefault(entity.id(), Sight.HIDDEN);
        }

        @Override
        public void tick() {
            Map<Integer, List<Integer>> now = new HashMap<>();
            for (Entity player : world.players()) {
                if (world.random().nextInt(10) == 0) {
                    sights.put(
                            player.id(),
                            List.of(Sight.HIDDEN, Sight.VISIBLE, Sight.ALLIED, Sight.ALLIED)
                                    .get(world.random().nextInt(4)));
                    player.set(Stage.HEALTH, world.random().nextInt(1, 100_000));
                    player.set(Stage.X, world.random().nextInt(200_000));
                }
                if (sight(player, player) != Sight.HIDDEN) {
                    now.put(player.id(), fields(player, sight(player, player) == Sight.ALLIED));
                }
            }
            allowed.put(world.tick(), now);
        }
    }
}
