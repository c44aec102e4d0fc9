package example.sumo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.backblast.game.Entity;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.Script;
import dev.backblast.testkit.TestBot;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(BackblastExtension.class)
class SumoTest {
    @Test
    void clientsCanPredictTheMovement(MatchBuilder builder) {
        assertThatCode(builder.game("sumo")::checkMove).doesNotThrowAnyException();
    }

    @Test
    void aDashStartsAtOnceAndNeedsNoCorrection(MatchBuilder builder) {
        Match match = builder.game("sumo").gameConfig("ring_radius = 40").start();
        TestBot bot = match.bot().link("delay=80ms").join();

        bot.controls().trigger(Sumo.DASH);
        match.advance(2);
        assertThat(bot.scene().self().get(Sumo.VX)).isGreaterThan(10_000);
        assertThat(bot.onServer().get(Sumo.VX)).isZero();

        match.advance(Duration.ofSeconds(2));
        assertThat(bot.scene().self().x()).isEqualTo(bot.onServer().x());
        assertThat(bot.metric("rollbacks")).isZero();
    }

    @Test
    void aDashPushesARivalOutOfTheRing(MatchBuilder builder) {
        Match match = builder.game("sumo").start();
        TestBot pusher = match.bot().join();
        TestBot rival = match.bot().link("lte").join();
        pusher.edit(wrestler -> place(wrestler, 6000));
        rival.edit(wrestler -> place(wrestler, 8000));

        pusher.behave(new Script().trigger(Sumo.DASH));
        match.advanceUntil(
                "the rival sees that it is out",
                Duration.ofSeconds(3),
                () -> !rival.scene().self().alive());

        assertThat(pusher.onServer().get(Sumo.WINS)).isEqualTo(1);
    }

    @Test
    void noDashIsLostOnABadLink(MatchBuilder builder) {
        Match match = builder.game("sumo").start();
        match.bot().behavior("pusher").link("congested").join(8);

        match.advance(Duration.ofSeconds(60));
        match.settle();

        assertThat(match.metric("wins")).isPositive();
        assertThat(match.metric("shots_spawned")).isGreaterThan(50);
        assertThat(match.metric("shots_ghost")).isZero();
    }

    @Test
    void aCheaterDashesNoMoreOftenThanTheCooldownAllows(MatchBuilder builder) {
        Match match = builder.game("sumo").start();
        TestBot cheater = match.bot().behavior("cheater").join();

        match.advance(Duration.ofSeconds(15));

        assertThat(cheater.metric("shots_spawned")).isBetween(1.0, 11.0);
    }

    private static void place(Entity wrestler, int x) {
        wrestler.set(Sumo.X, x);
        wrestler.set(Sumo.Y, 0);
    }
}
