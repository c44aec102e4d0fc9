package dev.backblast.play;

import static dev.backblast.play.Fixtures.millis;
import static dev.backblast.play.Fixtures.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.bot.Behavior;
import dev.backblast.game.Action;
import dev.backblast.game.Entity;
import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.game.Kind;
import dev.backblast.game.Member;
import dev.backblast.game.Rules;
import dev.backblast.game.Schema;
import dev.backblast.game.Shape;
import dev.backblast.game.Sight;
import dev.backblast.game.Values;
import dev.backblast.game.World;
import dev.backblast.internal.sim.Frame;
import dev.backblast.testkit.Backstage;
import dev.backblast.testkit.BotBuilder;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.TestBot;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Two runs that differ only in what a rival does out of sight, as one client is told of them. */
class HiddenDeedsTest {
    private static final Field X = Field.of("x", 0, 1000).linear();
    private static final Kind PLAYER =
            Kind.entity("player", Shape.circle(1), X, Field.of("y", 0, 1).linear());
    private static final Field SECRET = Field.flag("secret").serverOnly();
    private static final Field LIFE = Field.of("life", 0, 1000).serverOnly();
    private static final Kind MINE = Kind.entity(
            "mine",
            Shape.circle(1),
            Field.of("x", 0, 1).linear(),
            Field.of("y", 0, 1).linear(),
            SECRET,
            LIFE);
    private static final Field WHICH = Field.of("which", 0, EntityView.MAX_ID);
    private static final Kind LAID = Kind.event("laid", WHICH);
    private static final Kind DROP = Kind.command("drop");
    private static final Action LAY = Action.named("lay");
    private static final Schema SCHEMA = Schema.builder(PLAYER, Kind.input(), 1)
            .entity(MINE)
            .event(LAID)
            .command(DROP, 50)
            .action(LAY, millis(50))
            .build();
    private static final long RIVAL = 3;

    @ParameterizedTest(name = "seed {0}: the rival is hidden {1}, and the client comes late {2}")
    @CsvSource({"1, false, false", "2, true, false", "3, false, true", "4, true, true", "5, true, false"})
    void theClientIsToldTheSameIdsSlotsAndEventsInDatagramsOfTheSameSizes(
            long seed, boolean rivalHidden, boolean late) {
        List<String> quiet = told(seed, rivalHidden, late, false);

        assertThat(told(seed, rivalHidden, late, true)).isEqualTo(quiet);
        assertThat(quiet).filteredOn(line -> line.startsWith("laid")).hasSizeGreaterThan(100);
    }

    @Test
    void aNewcomerFindsNoGapsWhereHiddenThingsHaveBeen() {
        try (Match match = start(1, false)) {
            TestBot rival = match.bot().clientId(RIVAL).behavior(laying(1)).join();
            match.advance(seconds(1));
            match.edit(world -> spawn(world, false, 999));
            rival.behave(laying(0));
            match.advance(seconds(3));

            assertThat(Backstage.newestFrame(match.bot().clientId(4).join()).slots())
                    .isEqualTo(3);
        }
    }

    @ParameterizedTest(name = "a player is there: {0}")
    @ValueSource(booleans = {true, false})
    void anUntiedSpectatorSeesOnlyWhatEveryPlayerMay(boolean played) {
        try (Match match = start(1, false)) {
            TestBot spectator = match.bot().spectator().join();
            if (played) {
                match.bot().clientId(1).join();
                match.bot().clientId(RIVAL).join();
            }
            List<Integer> open = new ArrayList<>();
            match.edit(world -> {
                open.add(spawn(world, false, 999).id());
                spawn(world, true, 999);
            });
            match.advance(seconds(1));

            assertThat(spectator.scene().entities(MINE)).map(EntityView::id).isEqualTo(played ? open : List.of());
        }
    }

    @ParameterizedTest(name = "it hides by the viewer's id: {0}")
    @ValueSource(booleans = {true, false})
    void aSpectatorAloneInARoomSeesItsEntitiesUnlessThatDependsOnTheViewer(boolean hides) {
        try (Match match = Match.builder()
                .seed(1)
                .game(new Hideout(world -> {
                    world.spawn(Hideout.MINE);
                    return new Stage.Referee(world) {
                        @Override
                        public Sight sight(EntityView viewer, EntityView entity) {
                            return hides && viewer.id() == 7 ? Sight.HIDDEN : Sight.VISIBLE;
                        }
                    };
                }))
                .start()) {
            TestBot spectator = match.bot().spectator().join();
            match.advance(seconds(1));

            assertThat(spectator.scene().entities(Hideout.MINE)).hasSize(hides ? 0 : 1);
        }
    }

    @Test
    void aSpectatorAloneInARoomSeesAnEntityThatWasHiddenOnceItIsRevealed() {
        boolean[] revealed = {false};
        try (Match match = Match.builder()
                .seed(1)
                .game(new Hideout(world -> {
                    world.spawn(Hideout.MINE);
                    return new Stage.Referee(world) {
                        @Override
                        public Sight sight(EntityView viewer, EntityView entity) {
                            return revealed[0] || viewer.id() == 7 ? Sight.VISIBLE : Sight.HIDDEN;
                        }
                    };
                }))
                .start()) {
            TestBot spectator = match.bot().spectator().join();
            match.advance(seconds(1));
            assertThat(spectator.scene().entities(Hideout.MINE)).isEmpty();

            revealed[0] = true;
            match.advance(seconds(1));
            assertThat(spectator.scene().entities(Hideout.MINE)).hasSize(1);
        }
    }

    private static List<String> told(long seed, boolean rivalHidden, boolean late, boolean rivalLays) {
        try (Match match = start(seed, rivalHidden)) {
            Fixtures.Diary diary = new Fixtures.Diary();
            TestBot ally = match.bot().clientId(2).join();
            TestBot rival = match.bot().clientId(RIVAL).join();
            BotBuilder builder = match.bot().clientId(1).link("lte").listener(diary);
            TestBot early = late ? null : builder.join();
            match.advance(seconds(1));
            // The actions of a player who is in sight are no secret, but its commands are.
            Behavior dropping = (scene, controls) -> {
                if (rivalLays && match.ticks() % 3 == 0) {
                    controls.send(DROP);
                }
            };
            rival.behave(rivalHidden ? laying(rivalLays ? 1 : 0) : dropping);
            match.advance(seconds(1));
            TestBot client = late ? builder.join() : early;
            client.behave(laying(0.3));
            ally.behave(laying(0.3));
            Backstage.eavesdrop(client, length -> diary.events.add(length + " bytes"));
            for (int tick = 0; tick < 600; tick++) {
                match.advance(1);
                Frame frame = Backstage.newestFrame(client);
                diary.events.add(IntStream.range(0, frame.slots())
                        .mapToObj(frame::id)
                        .toList()
                        .toString());
            }
            assertThat(match.world().entities(MINE).stream().anyMatch(mine -> mine.is(SECRET)))
                    .isEqualTo(rivalLays);
            return diary.events;
        }
    }

    private static Behavior laying(double chance) {
        SplittableRandom random = new SplittableRandom(1);
        return (scene, controls) -> {
            if (random.nextDouble() < chance) {
                controls.trigger(LAY);
            }
            if (random.nextDouble() < chance / 4) {
                controls.send(DROP);
            }
        };
    }

    private static Entity spawn(World world, boolean secret, int ticks) {
        Entity mine = world.spawn(MINE);
        mine.set(SECRET, secret);
        mine.set(LIFE, ticks);
        return mine;
    }

    private static Match start(long seed, boolean rivalHidden) {
        ToyGame game = new ToyGame(SCHEMA, (player, input) -> {}, world -> new Rules() {
            @Override
            public void join(Entity player) {
                player.set(X, (int) world.member(player).clientId());
            }

            @Override
            public void command(Member from, Kind command, Values values) {
                lay(from.player());
            }

            @Override
            public void act(Entity player, Action action, Values input, int lagTicks) {
                lay(player);
            }

            @Override
            public Sight sight(EntityView viewer, EntityView entity) {
                boolean isRivals = entity.kind() == MINE ? entity.is(SECRET) : rivalHidden && entity.x() == RIVAL;
                return viewer.x() != RIVAL && isRivals ? Sight.HIDDEN : Sight.VISIBLE;
            }

            @Override
            public void tick() {
                for (Entity mine : world.entities(MINE)) {
                    mine.add(LIFE, -1);
                    if (mine.get(LIFE) == 0) {
                        world.remove(mine);
                    }
                }
            }

            /** Some are gone again before a snapshot. */
            private void lay(Entity player) {
                boolean secret = player.x() == RIVAL;
                Entity mine = spawn(world, secret, 1 + (int) (world.tick() * 7 % 50));
                world.emitTo(LAID, member -> !secret || member.clientId() == RIVAL)
                        .set(WHICH, mine.id());
            }
        });
        return Match.builder()
                .seed(seed)
                .game(ToyGame.factory("mines", () -> game))
                .start();
    }
}
