package dev.backblast.play;

import static dev.backblast.play.Fixtures.millis;
import static dev.backblast.play.Fixtures.seconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backblast.client.ClientOptions;
import dev.backblast.game.Action;
import dev.backblast.game.Entity;
import dev.backblast.game.EntityView;
import dev.backblast.game.Sight;
import dev.backblast.game.Surroundings;
import dev.backblast.game.Values;
import dev.backblast.game.World;
import dev.backblast.internal.client.ClientAids;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Backstage;
import dev.backblast.testkit.BotBuilder;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.TestBot;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules see the room as the shooter drew it, within bounds that a liar cannot widen. */
@ExtendWith(BackblastExtension.class)
class RewindTest {
    /** For each shot: where the target was drawn, and where and how many ticks ago the rules saw it. */
    private final List<Integer> drawn = new ArrayList<>();

    private final List<Integer> seen = new ArrayList<>();
    private final List<Long> ages = new ArrayList<>();

    @ParameterizedTest
    @CsvSource({"lan, 60, 30, 144", "wifi, 60, 30, 50", "lte, 60, 30, 60", "lte, 128, 128, 240", "lte, 30, 15, 60"})
    void theRulesSeeWhatWasDrawn(String link, int tickRate, int snapshotRate, int frameRate, MatchBuilder builder) {
        Match match = start(builder.seed(1).tickRate(tickRate).snapshotRate(snapshotRate));
        shoot(match, match.bot().link(link).frameRate(frameRate));

        long exact = IntStream.range(0, seen.size())
                .filter(i -> Math.abs(seen.get(i) - drawn.get(i)) <= 2)
                .count();
        assertThat(seen).hasSameSizeAs(drawn).hasSizeGreaterThan(100);
        assertThat(100.0 * exact / seen.size()).isGreaterThan(link.equals("lan") ? 99.9 : 95);
    }

    @ParameterizedTest
    @CsvSource({"0, 400", "250, 400", "1000, 2000"})
    void aClientNeedNotLeadItsShotsWhateverItsBackTime(int backMillis, int maxMillis, MatchBuilder builder) {
        Match match = start(builder.maxRewind(millis(maxMillis)));

        shoot(
                match,
                match.bot().link("delay=30ms").options(ClientOptions.defaults().withBackTime(millis(backMillis))));

        assertThat(match.metric("shots_clamped")).isZero();
        assertThat(ages)
                .allSatisfy(age -> assertThat(age - backMillis * 60 / 1000).isBetween(3L, 8L));
    }

    @ParameterizedTest
    @CsvSource({"110, 400, 0", "175, 400, 1", "175, 600, 0"})
    void shotsBeyondTheMaximumAreCounted(int delayMillis, int maxMillis, int share, MatchBuilder builder) {
        Match match = start(builder.maxRewind(millis(maxMillis)));

        shoot(match, match.bot().link("delay=" + delayMillis + "ms"));

        assertThat(match.metric("shots_clamped")).isEqualTo(share * drawn.size());
        assertThat(Backstage.counters(match).clampedShots).isEqualTo((long) share * drawn.size());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void noShotIsClampedFromTheFirstFrameOnWithOrWithoutPrediction(boolean predicts, MatchBuilder builder) {
        Match match = start(builder);
        TestBot bot = match.bot()
                .behavior((scene, controls) -> controls.trigger(Stage.FIRE))
                .link("lan")
                .join();
        Backstage.client(bot).session().setAids(new ClientAids(predicts, true, true, true));
        match.advance(seconds(3));

        assertThat(match.metric("shots_spawned")).isGreaterThan(25);
        assertThat(match.metric("shots_clamped")).isZero();
    }

    @Test
    void aGameThatNeverRewindsHasNoClampedShots(Match match) {
        match.bot().behavior("gunner").link("delay=300ms").join();
        match.advance(seconds(5));

        assertThat(match.metric("shots_spawned")).isPositive();
        assertThat(match.metric("shots_clamped")).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 400})
    void noDelayReachesBeyondTheMaximum(int maxMillis, MatchBuilder builder) {
        Match match = start(builder.maxRewind(millis(maxMillis)));
        shoot(match, match.bot().link("delay=400ms"));

        assertThat(ages).containsOnly(maxMillis * 60L / 1000);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aTargetThatHasRespawnedIsLeftOutAndOneThatHasTeleportedIsWhereItWasDrawn(
            boolean respawns, MatchBuilder builder) {
        Match match = start(builder);
        TestBot shooter = match.bot().link("delay=100ms").join();
        match.advance(seconds(3));

        shooter.controls().trigger(Stage.FIRE);
        int x = shooter.scene().others().get(0).x();
        match.edit(world -> {
            Entity target = world.players().get(0);
            target.set(Stage.X, 150_000);
            if (respawns) {
                target.respawn();
            } else {
                target.teleport();
            }
        });
        match.advance(seconds(1));

        assertThat(seen)
                .singleElement()
                .satisfies(place -> assertThat(place).isCloseTo(respawns ? Armoury.NOBODY : x, within(2)));
    }

    @Test
    void aTargetThatRunsOutOfSightIsRewoundToWhereItWasLastDrawn(MatchBuilder builder) {
        Match match = builder.snapshotRate(20)
                .game(Stage.factory(world -> new Range(world) {
                    @Override
                    public Sight sight(EntityView viewer, EntityView entity) {
                        return world.tick() % 17 < 11 ? Sight.VISIBLE : Sight.HIDDEN;
                    }
                }))
                .start();

        shoot(match, match.bot().frameRate(47));

        assertThat(seen)
                .hasSizeGreaterThan(50)
                .zipSatisfy(drawn, (x, drawnX) -> assertThat(x).isCloseTo(drawnX, within(2)));
    }

    private void shoot(Match match, BotBuilder shooter) {
        TestBot bot = shooter.join();
        match.advance(seconds(3));
        bot.behave((scene, controls) -> {
            if (!scene.others().isEmpty() && controls.trigger(Stage.FIRE)) {
                drawn.add(scene.others().get(0).x());
            }
        });
        match.advance(seconds(20));
        match.settle();
    }

    private Match start(MatchBuilder builder) {
        return builder.game(Stage.factory(Range::new)).start();
    }

    /** A firing range with one target, which runs to and fro. */
    private class Range extends Stage.Referee {
        Range(World world) {
            super(world);
            world.addFiller("target", (self, input) -> {
                input.set(Stage.WALK, world.tick() / 37 % 3 == 0 ? -1 : 1);
                return null;
            });
        }

        @Override
        public void act(Entity player, Action action, Values input, int lagTicks) {
            Surroundings past = world.seenBy(player);
            seen.add(Armoury.firstX(past.entities(Stage.PLAYER)));
            ages.add(world.tick() - past.tick());
        }
    }
}
