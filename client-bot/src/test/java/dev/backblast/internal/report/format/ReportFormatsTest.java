package dev.backblast.internal.report.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.backblast.internal.measure.Count;
import dev.backblast.internal.report.Merger;
import dev.backblast.internal.report.Report;
import dev.backblast.internal.report.Results;
import dev.backblast.internal.report.SampleRuns;
import dev.backblast.internal.report.Threshold;
import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.server.launch.GameOptions;
import dev.backblast.internal.text.UsageException;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.xml.sax.InputSource;

class ReportFormatsTest {
    private static final String GROUP_THRESHOLD = "shots_ghost{group:" + SampleRuns.HOSTILE + "}==0";

    private final Results results = SampleRuns.results();

    @TempDir
    Path folder;

    @Test
    void jsonNestsDistributionsAndHoldsOnlyNumbersInMetrics() {
        JsonObject json = JsonParser.parseString(JsonReport.render(report())).getAsJsonObject();
        JsonObject metrics = json.getAsJsonObject("metrics");

        assertThat(json.get("format").getAsInt()).isEqualTo(1);
        assertThat(metrics.get("shots_ghost")).hasToString("1");
        assertThat(metrics.get("correction_m"))
                .hasToString("{\"count\":0,\"mean\":0,\"p50\":0,\"p95\":0,\"p99\":0,\"max\":0}");
        assertThat(json.getAsJsonArray("thresholds").asList())
                .extracting(check -> check.getAsJsonObject().get("passed").getAsBoolean())
                .containsExactly(true, false);
    }

    @Test
    void jsonReadsBackExactly() throws IOException {
        String json = JsonReport.render(report());
        assertThat(JsonReport.render(JsonReport.read(Files.writeString(folder.resolve("r.json"), json))))
                .isEqualTo(json);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "\"raw\"|\"raw|not valid JSON",
                "\"raw\"|\"other\"|lacks the field 'raw'",
                "\"r|\"x|not a report",
                "\"format\": 1|\"format\": 2|reads format 1",
                "\"format\"|\"other\"|lacks the field 'format'",
                "\"views_off\"|\"other\"|counts.views_off'",
                "\"event_late_ms\"|\"other\"|distributions.event_late_ms'",
                "HIST|HOST|a histogram in 'raw.groups.cable.total.distributions'",
                "\"settings\"|\"other\"|lacks the field 'run.settings'",
                "\"counts\"|\"other\"|lacks the field 'raw.groups.cable.total.counts'",
                "\"sum\"|\"other\"|lacks the field 'raw.groups.cable.total.distributions.rtt_ms.sum'",
                "\"starved_ticks\"|\"other\"|lacks the field 'raw.groups.cable.total.counts.starved_ticks'",
                "\"interrupted\": false|\"interrupted\": 0|'run.shards[0].interrupted' must be true or false",
                "\"index\": 0|\"index\": -1|must be below shard_count",
                "00:00:02Z|noon|ended_at' must be a time"
            })
    void aBrokenReportIsRefusedInALine(String before, String after, String message) throws IOException {
        Path file = Files.writeString(
                folder.resolve("r.json"), JsonReport.render(report()).replace(before, after));
        assertThatThrownBy(() -> JsonReport.read(file))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aFormatThatAnotherToolRewroteAsADecimalIsRead() throws IOException {
        String json = JsonReport.render(report()).replace("\"format\": 1,", "\"format\": 1.0,");

        assertThat(JsonReport.read(Files.writeString(folder.resolve("r.json"), json))
                        .metrics()
                        .asMap())
                .isEqualTo(report().metrics().asMap());
    }

    @Test
    void junitHasACaseForEachThresholdAndKeepsNamesAsText() throws Exception {
        results.fail("bell \u0007", 2);
        Document xml = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(JUnitReport.render(report()))));

        assertThat(xml.getDocumentElement().getAttribute("tests")).isEqualTo("3");
        assertThat(xml.getDocumentElement().getAttribute("failures")).isEqualTo("2");
        assertThat(xml.getElementsByTagName("failure").item(0).getTextContent()).isEqualTo("bell ? (2 times)");
        assertThat(((Element) xml.getElementsByTagName("testcase").item(2)).getAttribute("name"))
                .isEqualTo(GROUP_THRESHOLD);
    }

    @Test
    void junitGivesItsTimeAndSkippedCasesAsJenkinsSchemaAllows() {
        assertThat(JUnitReport.render(report()))
                .containsPattern("time=\"\\d+\\.\\d{3}\"")
                .containsPattern("<testsuite [^>]*skipped=")
                .doesNotContainPattern("<testsuites [^>]*skipped=");
    }

    @Test
    void theSummaryStartsWithThresholdsAndOwnsUpToMissedTicks() {
        assertThat(Summary.render(report(), false))
                .startsWith("Thresholds\n  pass  rtt_ms.p50<50")
                .endsWith("FAILED: 1 of 2 thresholds broke\n")
                .doesNotContain("\u001b", "generator itself");

        results.generator().count(Count.GENERATOR_MISSED_MICROS, 300_000);
        assertThat(Summary.render(report(), false)).contains("The load generator itself missed 10% of its ticks");
    }

    @Test
    void aReportOfTheFirstReleaseIsJudgedWhereItHoldsEnough() throws IOException {
        JsonObject json = JsonParser.parseString(JsonReport.render(report())).getAsJsonObject();
        json.getAsJsonObject("raw").remove("coverage");
        Path file = Files.writeString(
                folder.resolve("r.json"),
                json.toString().replaceAll("\"(timeline|lowest|highest|snapshots)\"", "\"later_$1\""));
        Function<String, Report> merge = threshold -> {
            Merger merger = new Merger();
            merger.add("r.json", JsonReport.read(file));
            return merger.merge(List.of(Threshold.parseOrNone(threshold)));
        };

        assertThat(merge.apply("rtt_ms.p(99.9)<50").checks().get(2).value()).isEqualTo(300);
        assertThat(merge.apply("rtt_ms.med{worst}<50").checks().get(2).value()).isEqualTo(300);
        assertThat(ChartData.of(merge.apply("snaps==0")).thresholds().get(1).lines())
                .as("no group's timeline")
                .isEmpty();
        assertThatThrownBy(() -> merge.apply("rtt_ms.p90{worst}<50")).hasMessageContaining("each bot's rtt_ms.p90");
        assertThatThrownBy(() -> merge.apply("snapshots_per_s>0"))
                .hasMessageContaining("did not measure snapshots_per_s");
    }

    @Test
    void badPathsAreRefusedAtOnceAndGoodOnesAreLeftAlone() throws IOException {
        Path old = Files.writeString(folder.resolve("old.json"), "earlier");
        Path fresh = folder.resolve("new.html");

        Configuration toOld = Configuration.EMPTY.with(ReportFiles.JSON, old);
        Configuration toFresh = toOld.with(ReportFiles.HTML, fresh);
        Path link = Files.createSymbolicLink(folder.resolve("link"), old);

        assertThatThrownBy(() -> new ReportFiles(toFresh.with(ReportFiles.JUNIT, folder.resolve("no/x.xml"))))
                .hasMessageContainingAll("--junit", "no such file or folder");
        assertThatThrownBy(() -> new ReportFiles(toOld.with(ReportFiles.JSON, folder)))
                .hasMessageContaining("cannot write");
        assertThatThrownBy(() -> new ReportFiles(toOld.with(ReportFiles.HTML, old)))
                .hasMessageContaining("overwrite");
        assertThatThrownBy(() -> new ReportFiles(toOld.with(GameOptions.GAME_CONFIG, old)))
                .hasMessageContaining("overwrite");
        assertThatThrownBy(() -> new ReportFiles(toOld.with(GameOptions.GAME_CONFIG, link)))
                .hasMessageContaining("overwrite");
        assertThat(old).hasContent("earlier");
        assertThat(fresh).doesNotExist();
    }

    private Report report() {
        return SampleRuns.report(results, "rtt_ms.p50<50", GROUP_THRESHOLD);
    }
}
