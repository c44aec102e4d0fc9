package dev.backblast.internal.bot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.internal.harness.Bots;
import dev.backblast.internal.harness.Harness;
import dev.backblast.internal.measure.Lateness;
import dev.backblast.internal.measure.Measurements;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.server.core.ServerSetup;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The swarm saves work by waking a bot only when it sends. That must not make it a different bot. */
class CatchUpTest {
    @Test
    void aBotThatIsWokenOnlyToSendPlaysTheSameMatch() {
        Map<String, Double> everyTick = play(null);

        assertThat(everyTick.get("rollbacks")).isPositive();
        assertThat(play(new Lateness(Bots.recorder()))).isEqualTo(everyTick);
    }

    private static Map<String, Double> play(Lateness lateness) {
        Harness harness = Harness.virtual(new ServerSetup(ServerSettings.DEFAULTS, Bots.ARENA, 1));
        List<Bot> bots = LongStream.rangeClosed(1, 6)
                .mapToObj(id -> Bots.start(
                        harness.networks().get(0),
                        Bots.fighter(30, "delay=20ms"),
                        Bots.token(harness.tokens(), id),
                        id,
                        lateness))
                .toList();
        harness.runUntil(Duration.ofSeconds(20).toNanos());
        Measurements measured = new Measurements();
        for (Bot bot : bots) {
            bot.catchUp(harness.nowNanos());
            measured.add(bot.meter().recorder().measurements());
        }
        return measured.metrics().asMap();
    }
}
