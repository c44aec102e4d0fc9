package dev.backblast.internal.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backblast.internal.measure.Measurements;
import dev.backblast.internal.text.UsageException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ThresholdTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "shots_ghost==0|false|1",
                "shots_ghost{group:cable} == 0|true|0",
                "shots_ghost!=0|true|1",
                "rtt_ms.max<=300|true|300",
                "rtt_ms.max<300|false|300",
                "rtt_ms.mean<100|true|16.4",
                "rtt_ms.mean{worst}<100|false|300 (",
                "rtt_ms.mean{worst,group:cable}<100|true|20 (cable-1)",
                "rtt_ms.mean{worst, group=cable}>15|false|10 (cable-0)",
                "rtt_ms.mean{worst}==300|false|10 (cable-0)",
                "correction_m.p99<1|false|no samples",
                "correction_m.max!=1|false|no samples",
                "correction_m.p99{worst}<1|false|no samples",
                "correction_m.count==0|true|0"
            })
    void judgesAllBotsAGroupOrTheWorstBot(String expression, boolean passed, String measured) {
        Report report = SampleRuns.report(SampleRuns.results(), expression);

        assertThat(Report.measured(report.checks().get(0))).startsWith(measured);
        assertThat(report.verdict().exitCode()).isEqualTo(passed ? 0 : 99);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "shots_gost==0|did you mean 'shots_ghost'",
                "rtt.p99<150|did you mean 'rtt_ms.p99'",
                "rtt_ms<150|is a distribution",
                "rtt_ms.p99<150ms|no unit",
                "kills=3|is not a threshold",
                "kills{group:cabel}>3|did you mean 'cable'",
                "kills{cable}>3|{group:NAME}",
                "kills{worst}!=3|which bot"
            })
    void refusesWhatCouldNotBeJudged(String expression, String message) {
        assertThatThrownBy(() ->
                        Threshold.parse(expression).requireKnown(new Measurements().allMetrics(), List.of("cable")))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {SampleRuns.HOSTILE, "a}<1", "good,worst", "worst"})
    void anyGroupNameSurvivesBeingWrittenDown(String group) {
        Threshold threshold = Threshold.parse("kills>1").within(group);
        assertThat(Threshold.parse(threshold.toString())).isEqualTo(threshold);
    }

    @Test
    void aFailedRunOutranksItsThresholds() {
        Results results = SampleRuns.results();
        results.fail("a bot was dropped", 1);
        assertThat(SampleRuns.report(results, "shots_ghost==0").verdict().exitCode())
                .isEqualTo(1);
    }
}
