package dev.backblast.internal.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backblast.internal.client.ClientObserver.ShotResult;
import dev.backblast.internal.client.ServerReport;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class MeasurementsTest {
    @Test
    void eachObservationReachesItsMetric() {
        Measurements bot = new Measurements();
        bot.botConnected();
        bot.addBotTime(2_000_000_000L);
        bot.datagramSent(100);
        bot.datagramReceived(500);
        bot.serverReport(new ServerReport(10e6, 100, 99, 4, List.of(72L, 0L, 24L), List.of(0L, 100L), 300, 900));
        bot.rollback(0.5, false);
        bot.rollback(4.5, true);
        bot.frame(5, 1, 4, 2);
        List.of(ShotResult.SPAWNED, ShotResult.SPAWNED, ShotResult.VOID, ShotResult.GHOST)
                .forEach(result -> bot.shotSettled(result, 0));
        bot.shotUnasked();
        bot.scored("kills", 3);

        assertThat(bot.allMetrics().asMap())
                .containsEntry("bots_connected", 1.0)
                .containsEntry("up_bytes_per_s", 50.0)
                .containsEntry("down_bytes_per_s", 250.0)
                .containsEntry("input_starved_pct", 4.0)
                .containsEntry("steps_per_tick", 0.99)
                .containsEntry("input_wait_ms.mean", 5.0)
                .containsEntry("input_wait_ms.max", 20.0)
                .containsEntry("buffer_depth_ms.p50", 10.0)
                .containsEntry("rollbacks", 2.0)
                .containsEntry("snaps", 1.0)
                .containsEntry("correction_m.mean", 2.5)
                .containsEntry("glitch_pct", 20.0)
                .containsEntry("extrapolated_pct", 50.0)
                .containsEntry("shots_animated", 4.0)
                .containsEntry("shots_spawned", 2.0)
                .containsEntry("shots_void", 1.0)
                .containsEntry("shots_ghost", 1.0)
                .containsEntry("shots_unasked", 1.0)
                .containsEntry("kills", 3.0)
                .containsEntry("hits", 0.0)
                .containsEntry("server_slowest_tick_ms.max", 0.9);
    }

    @Test
    void stepsPerTickIsThatOfTheBotWithTheMost() {
        Measurements sum = new Measurements();
        for (int steps : new int[] {50, 120, 100}) {
            Measurements bot = new Measurements();
            bot.serverReport(new ServerReport(10e6, 100, steps, 0, List.of(), List.of(), 0, 0));
            sum.add(bot);
        }
        assertThat(sum.metrics().get("steps_per_tick")).isEqualTo(1.2);
    }

    @Test
    void aGamesScoresBecomeMetricsWithoutHidingOurs() {
        Measurements bot = new Measurements();
        bot.joined(List.of("pushes", "snaps"));
        bot.scored("snaps", 2);
        assertThat(bot.metrics().asMap())
                .containsEntry("pushes", 0.0)
                .containsEntry("snaps", 0.0)
                .containsEntry("score_snaps", 2.0);
    }

    @Property(tries = 50, seed = "1")
    void storedPartsAddUpToTheWhole(
            @ForAll @Size(min = 1, max = 300) List<@LongRange(min = 1_000_000, max = 9_000_000_000L) Long> samples) {
        Measurements whole = new Measurements();
        List<Measurements> parts = List.of(new Measurements(), new Measurements(), new Measurements());
        for (int i = 0; i < samples.size(); i++) {
            whole.roundTrip(samples.get(i));
            parts.get(i % 3).roundTrip(samples.get(i));
        }
        Measurements sum = new Measurements();
        parts.forEach(part -> sum.add(Measurements.decode(part.encode())));

        assertThat(sum.metrics()).isEqualTo(whole.metrics());
        double median = samples.stream().sorted().toList().get((samples.size() - 1) / 2) / 1e6;
        assertThat(sum.metrics().get("rtt_ms.p50")).isCloseTo(median, within(median * 0.0045));
    }
}
