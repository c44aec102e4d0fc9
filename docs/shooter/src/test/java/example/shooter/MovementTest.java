package example.shooter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.backblast.bot.Behavior;
import dev.backblast.client.Controls;
import dev.backblast.client.Scene;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.Script;
import dev.backblast.testkit.TestBot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(BackblastExtension.class)
class MovementTest {
    @Test
    void clientsCanPredictTheMovement(MatchBuilder builder) {
        assertThatCode(builder.game("shooter")::checkMove).doesNotThrowAnyException();
    }

    @Test
    void aHatchLeadsToTheOtherLaneWithNoRollbackOrGlitch(MatchBuilder builder) {
        Match match = Drill.start(builder);
        TestBot walker = match.bot().link("delay=60ms").join();
        Drill.place(walker, -3000, 15_000);
        Drill.warmUp(match);

        walker.controls().set(Input.FORWARD, 1);
        match.advance(Duration.ofSeconds(2));

        assertThat(walker.onServer().y()).isEqualTo(-Level.LANE);
        assertThat(walker.metric("rollbacks")).isZero();
        assertThat(walker.metric("glitch_pct")).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"lan", "delay=60ms", "lte"})
    void aDoorCausesNoRollbackWhileShutOrAsItOpens(String link, MatchBuilder builder) {
        Match match = Drill.start(builder, "door_delay = \"30s\"");
        TestBot walker = match.bot().link(link).join();
        Drill.place(walker, -3000, 0);
        Drill.warmUp(match);

        walker.controls().set(Input.FORWARD, 1);
        match.advance(Duration.ofSeconds(25));
        assertThat(walker.onServer().x()).isEqualTo(-500);
        assertThat(walker.metric("rollbacks")).as("while it is shut").isZero();

        match.advanceUntil(
                "it is through", Duration.ofSeconds(5), () -> walker.onServer().x() > 3000);
        assertThat(walker.metric("rollbacks")).as("as it opens").isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"lan", "delay=60ms", "lte"})
    void aSoldierWhoStandsStillCausesNoRollback(String link, MatchBuilder builder) {
        Match match = Drill.start(builder);
        TestBot walker = match.bot().link(link).join();
        Drill.place(walker, -15_000, 0);
        Drill.place(match.bot().link(link).join(), -12_000, 0);
        Drill.warmUp(match);

        walker.controls().set(Input.FORWARD, 1);
        match.advance(Duration.ofSeconds(30));

        assertThat(walker.onServer().x()).isEqualTo(-12_000 - 2 * Soldier.RADIUS);
        assertThat(match.metric("rollbacks")).isZero();
    }

    @Test
    void fiveSoldiersInACrowdAreDrawnCloseToTheTruth(MatchBuilder builder) {
        Match match = Drill.start(builder);
        List<TestBot> crowd = Drill.recruit(match, Team.RED).link("lte").join(5);
        Point middle = new Point(-14_000, 0, 0);
        for (int i = 0; i < crowd.size(); i++) {
            Drill.place(crowd.get(i), middle.x(), (i - 2) * 800);
            crowd.get(i).behave(millAround(middle, new SplittableRandom(match.seed() + i)));
        }
        Drill.warmUp(match);

        match.advance(Duration.ofMinutes(1));

        System.out.println("crowd: self_error_m.p99 " + match.metric("self_error_m.p99") + ", rollbacks a minute each "
                + match.metric("rollbacks") / crowd.size());
        assertThat(match.metric("rollbacks"))
                .as("they do get in each other's way")
                .isGreaterThan(100);
        assertThat(match.metric("self_error_m.p99")).isLessThan(0.5);
    }

    @Test
    void aSoldierJumpsOnACrateWithoutACorrection(MatchBuilder builder) {
        Match match = Drill.start(builder);
        TestBot bot = match.bot().link("delay=60ms").join();
        Drill.place(bot, -10_500, -5000);
        Drill.warmUp(match);

        bot.behave(new Script()
                .set(Input.FORWARD, 1)
                .set(Input.JUMP, 1)
                .pause(5)
                .set(Input.JUMP, 0)
                .pause(25)
                .set(Input.FORWARD, 0));
        match.advance(Duration.ofSeconds(2));

        assertThat(bot.onServer().z()).isEqualTo(800);
        assertThat(bot.metric("rollbacks")).isZero();
    }

    /** The server lifts a soldier from beside a crate to its top, which is almost wholly a change of height. */
    @Test
    void aCorrectionOfHeightIsCountedAndBlends(MatchBuilder builder) {
        Match match = Drill.start(builder);
        TestBot bot = match.bot().link("delay=60ms").join();
        Drill.place(bot, -9300, -5000);
        Drill.warmUp(match);
        List<Integer> heights = new ArrayList<>();
        bot.behave((scene, controls) -> heights.add(scene.self().z()));

        bot.edit(soldier -> new Point(-9299, -5000, 800).store(soldier, Soldier.X, Soldier.Y, Soldier.Z));
        match.advance(Duration.ofSeconds(2));

        assertThat(bot.metric("rollbacks")).isEqualTo(1);
        assertThat(bot.metric("correction_m.max")).isBetween(0.79, 0.81);
        assertThat(heights).isSorted().startsWith(0).endsWith(800);
        for (int frame = 1; frame < heights.size(); frame++) {
            assertThat(heights.get(frame) - heights.get(frame - 1)).isLessThan(200);
        }
    }

    /** Runs without a pause, to one random spot after another in a square of 4 m. */
    private static Behavior millAround(Point middle, RandomGenerator random) {
        return new Behavior() {
            private Point spot = middle;
            private int frames;

            @Override
            public void act(Scene scene, Controls controls) {
                Point here = Point.of(scene.self());
                Input.aim(controls, here, spot);
                controls.set(Input.FORWARD, 1);
                if (++frames % 45 == 0 || here.distanceTo(spot) < 300) {
                    spot = middle.plus(new Point(random.nextInt(-1700, 1701), random.nextInt(-1700, 1701), 0));
                }
            }
        };
    }
}
