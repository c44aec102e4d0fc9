package example.football;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.backblast.bot.Behavior;
import dev.backblast.client.Scene;
import dev.backblast.game.EntityView;
import dev.backblast.game.Fixed;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.TestBot;
import java.time.Duration;
import java.util.IntSummaryStatistics;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Each test prints its figure, which {@code README.md} quotes. */
@ExtendWith(BackblastExtension.class)
class FootballTest {
    private static final int JUMP = 600;

    /** How deep the own player was drawn inside the ball, on each frame. */
    private final IntSummaryStatistics depths = new IntSummaryStatistics();

    private int jumps;

    @Test
    void clientsCanPredictThePlayersAndTheBall(MatchBuilder builder) {
        assertThatCode(builder.game("football")::checkMove).doesNotThrowAnyException();
    }

    @Test
    void theBallMovesOnTheFrameOfTheTouch(MatchBuilder builder) {
        Match match = builder.game("football").start();
        TestBot bot = aloneAt(-3000, match, "lte");

        bot.controls().set(Player.EAST, 1);
        match.advanceUntil(
                "the player reaches the ball",
                Duration.ofSeconds(2),
                () -> bot.scene().self().x() > -Ball.TOUCH);

        assertThat(ball(bot.scene()).x()).isPositive();
        assertThat(bot.world().entities(Ball.KIND).get(0).x()).isZero();
    }

    @Test
    void aKickScoresAndTheBallGoesBackToTheSpot(MatchBuilder builder) {
        Match match = builder.game("football").start();
        TestBot bot = aloneAt(-1000, match, "lte");

        bot.controls().trigger(Player.KICK);
        match.advance(3);
        assertThat(ball(bot.scene()).get(Ball.VX)).isGreaterThan(14_000);
        match.advance(Duration.ofSeconds(5));

        assertThat(bot.scene().state().get(Football.RED)).isOne();
        assertThat(bot.scene().self().get(Player.GOALS)).isOne();
        assertThat(ball(bot.scene()).x()).isZero();
        assertThat(bot.metric("entity_snaps")).isZero();
    }

    @Test
    void aLoneDribblerIsNeverCorrectedOnALinkWithoutLoss(MatchBuilder builder) {
        TestBot bot = dribbleForFiveMinutes(builder, "delay=55ms");

        assertThat(bot.metric("rollbacks")).isZero();
        assertThat(bot.metric("mismatches")).isZero();
    }

    @Test
    void aLoneDribblerIsNotDrawnInsideTheBall(MatchBuilder builder) {
        TestBot bot = dribbleForFiveMinutes(builder, "lte");

        System.out.printf("deepest %d mm, %.0f rollbacks%n", depths.getMax(), bot.metric("rollbacks"));
        assertThat(depths.getMax()).isBetween(-10, 49);
    }

    @Test
    void theBallDoesNotJumpInAFullMatch(MatchBuilder builder) {
        Match match = builder.game("football").start();
        for (int i = 0; i < 6; i++) {
            Behavior footballer = new FootballBots().create("footballer", match.game(), new SplittableRandom(i));
            int[] lastPlace = {0, 0};
            Behavior watching = (scene, controls) -> {
                countJump(ball(scene), lastPlace);
                footballer.act(scene, controls);
            };
            match.bot().behavior(watching).link("lte").frameRate(60).join();
        }
        jumps = 0;

        match.advance(Duration.ofMinutes(5));

        System.out.printf(
                "%.2f jumps a minute; %.0f goals; ball off by %.2f m, %.2f m at p99; rivals by %.2f m at p99%n",
                jumps / 30.0,
                match.metric("goals"),
                match.metric("entity_error_m.p50"),
                match.metric("entity_error_m.p99"),
                match.metric("view_error_m.p99"));
        assertThat(jumps / 30.0).as("jumps a minute on each screen").isLessThan(2);
        assertThat(match.metric("goals")).isGreaterThan(5);
        assertThat(match.metric("shots_ghost")).isZero();
    }

    /** Runs at the ball, which it turns back from the goals so that the referee has nothing to do. */
    private TestBot dribbleForFiveMinutes(MatchBuilder builder, String link) {
        Match match = builder.game("football").start();
        TestBot bot = aloneAt(-3000, match, link);
        bot.behave((scene, controls) -> {
            EntityView self = scene.self();
            EntityView ball = ball(scene);
            depths.accept(Ball.TOUCH - Football.distance(self, ball));
            boolean nearGoal = Math.abs(ball.x()) > 6000 && Math.abs(self.x()) < Math.abs(ball.x()) + 400;
            int x = nearGoal ? ball.x() + Integer.signum(ball.x()) * 2000 : ball.x();
            int y = nearGoal ? ball.y() - Integer.signum(ball.y() | 1) * 1500 : ball.y();
            controls.set(Player.EAST, Integer.signum((x - self.x()) / 200));
            controls.set(Player.NORTH, Integer.signum((y - self.y()) / 200));
        });
        match.advance(Duration.ofMinutes(5));
        return bot;
    }

    /** The kick-off, which puts the ball on the centre spot, is no jump. */
    private void countJump(EntityView ball, int[] last) {
        boolean onTheSpot = ball.x() == 0 && ball.y() == 0;
        jumps += !onTheSpot && Fixed.length(ball.x() - last[0], ball.y() - last[1]) > JUMP ? 1 : 0;
        last[0] = ball.x();
        last[1] = ball.y();
    }

    private static TestBot aloneAt(int x, Match match, String link) {
        TestBot bot = match.bot().link(link).join();
        bot.edit(player -> {
            player.set(Player.X, x);
            player.set(Player.Y, 0);
            player.teleport();
        });
        match.advance(Duration.ofSeconds(5));
        match.resetMetrics();
        return bot;
    }

    private static EntityView ball(Scene scene) {
        return scene.entities(Ball.KIND).get(0);
    }
}
