package dev.backblast.internal.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backblast.internal.measure.Measurements;
import dev.backblast.internal.text.UsageException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ThresholdTest {
    private static final Results SPIKE = SampleRuns.spike();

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
                "rtt_ms.avg<100|true|16.4",
                "rtt_ms.min>10|false|10",
                "rtt_ms.med<11|true|10",
                "shots_ghost===1|true|1",
                "rtt_ms.p(90)<25|true|20.0",
                "rtt_ms.p99.5<25|true|20.0",
                "rtt_ms.p99.9<25|false|300",
                "rtt_ms . P( 99.90 ) {group:cable} < 25|true|20",
                "rtt_ms{group:cable} p(99.9)<25|true|20",
                "rtt_ms: p(100)<=300|true|300",
                "rtt_ms.p0{worst}>15|false|10 (cable-0)",
                "rtt_ms.p(90){worst,group:cable}<15|false|20 (cable-1)",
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

        assertThat(report.checks().get(0).measured()).startsWith(measured);
        assertThat(report.verdict().exitCode()).isEqualTo(passed ? 0 : 99);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "shots_gost==0|did you mean 'shots_ghost'",
                "rtt.p99<150|did you mean 'rtt_ms.p99'",
                "rtt_ms<150|is a distribution",
                "rtt_ms.p101<150|from 0 to 100",
                "rtt_ms.median<150|one of min, max, mean (or avg), med, count",
                "rtt_ms_p95<150|A statistic follows a dot",
                "shots_ghost.p95<1|is a single number",
                "http_req_duration.p(95)<1|the metrics are bots_connected, ",
                "rtt_ms.p99<150ms|no unit",
                "hits<5|unknown metric 'hits'",
                "kills=3|is not a threshold",
                "snaps{group:cabel}>3|did you mean 'cable'",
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
    @CsvSource(delimiter = '|', textBlock = """
    rtt.p95          | rtt_ms.p95
    rtt.p(90)        | rtt_ms.p(90)
    rtt_sm.min       | rtt_ms.min
    RTT_MS.avg       | rtt_ms.avg
    view_error.p99.9 | view_error_m.p99.9
    rtt_ms_p95       |
    rtt_max          |
    rtt_ms.95th      |
    rtt_ms.mix       |
    rtt_ms.p955      |
    rtt_ms.p0.95x1   |
    """)
    void aHintKeepsTheStatisticOrIsNotGiven(String typed, @Nullable String hint) {
        assertThatThrownBy(() -> new Measurements().allMetrics().get(typed))
                .message()
                .satisfies(message -> assertThat(message.replaceFirst(".*?(did you mean '(.*)'\\?)?$", "$2"))
                        .isEqualTo(hint == null ? "" : hint));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    rtt_ms.p99.9{group:cable}<100 | Worst from 16:48 to 16:56. Group: cable. Bots: cable-1 (339).
    shots_ghost==0                | Worst from 16:48 to 16:56. Group: cable. Bots: cable-1 (4).
    rtt_ms.p95<350                | Worst from 0:00 to 30:00. Group: mobile. Bots: mobile-0 (400).
    rtt_ms.med{worst}>100         | Worst from 0:00 to 30:00. Group: cable. Bots: cable-0 (30), cable-1 (30).
    shots_ghost{group:mobile}>0   | Group: mobile.
    """)
    void aFailureLeadsToItsMomentGroupAndBots(String expression, String where) {
        Report report = SampleRuns.report(SPIKE, expression);

        assertThat(report.breach(report.checks().get(0)).map(Breach::describe)).hasValue(where);
    }

    @Test
    void manyOtherFailuresDoNotHideTheGames() {
        Results results = SampleRuns.results();
        IntStream.range(0, 30).forEach(i -> results.fail("failure " + i, 1));
        results.failBot(new IllegalStateException());

        assertThat(SampleRuns.report(results).headline()).contains("the game's code threw");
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
