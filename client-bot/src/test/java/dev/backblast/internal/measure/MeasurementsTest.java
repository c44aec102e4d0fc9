package dev.backblast.internal.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class MeasurementsTest {
    @Test
    void countsBecomeSharesAndRates() {
        Measurements bot = new Measurements();
        Map.of(
                        Count.BOT_MICROS,
                        2_000_000,
                        Count.UP_BYTES,
                        100,
                        Count.DOWN_BYTES,
                        500,
                        Count.FRAMES,
                        5,
                        Count.GLITCHED_FRAMES,
                        1,
                        Count.OTHERS_FRAMES,
                        4,
                        Count.EXTRAPOLATED_FRAMES,
                        2)
                .forEach(bot::count);
        bot.scored("kills", 3);

        assertThat(bot.allMetrics().asMap())
                .containsEntry("up_bytes_per_s", 50.0)
                .containsEntry("down_bytes_per_s", 250.0)
                .containsEntry("glitch_pct", 20.0)
                .containsEntry("extrapolated_pct", 50.0)
                .containsEntry("kills", 3.0)
                .doesNotContainKey("hits");
    }

    @Test
    void stepsPerTickIsThatOfTheBotWithTheMost() {
        Measurements sum = new Measurements();
        for (int steps : new int[] {50, 120, 100}) {
            Measurements bot = new Measurements();
            bot.stepped(steps, 100);
            sum.add(bot);
        }
        assertThat(sum.metrics().get("steps_per_tick")).isEqualTo(1.2);
    }

    @Test
    void aGamesScoresBecomeMetricsWithoutHidingOurs() {
        Measurements bot = new Measurements();
        bot.scored("pushes", 0);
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
            whole.record(Spread.RTT_MS, samples.get(i) / 1e6, 1);
            parts.get(i % 3).record(Spread.RTT_MS, samples.get(i) / 1e6, 1);
        }
        Measurements sum = new Measurements();
        parts.forEach(part -> sum.add(Measurements.decode(part.encode())));

        assertThat(sum.metrics().asMap()).isEqualTo(whole.metrics().asMap());
        double median = samples.stream().sorted().toList().get((samples.size() - 1) / 2) / 1e6;
        assertThat(sum.metrics().get("rtt_ms.p50")).isCloseTo(median, within(median * 0.0045));
    }
}
