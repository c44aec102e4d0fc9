package dev.backblast.internal.report.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.backblast.internal.browser.Chromium;
import dev.backblast.internal.measure.Correction;
import dev.backblast.internal.measure.Count;
import dev.backblast.internal.report.Report;
import dev.backblast.internal.report.Results;
import dev.backblast.internal.report.SampleRuns;
import dev.backblast.internal.text.UsageException;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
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
                "\"raw\"|\"other\"|not a report",
                "\"format\": 1|\"format\": 2|reads format 1",
                "HIST|HOST|damaged",
                "\"settings\"|\"other\"|damaged",
                "\"counts\"|\"other\"|damaged"
            })
    void aBrokenReportIsRefusedInALine(String before, String after, String message) throws IOException {
        Path file = Files.writeString(
                folder.resolve("r.json"), JsonReport.render(report()).replace(before, after));
        assertThatThrownBy(() -> JsonReport.read(file))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(message);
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
    void theSummaryStartsWithThresholdsAndOwnsUpToMissedTicks() {
        assertThat(Summary.render(report(), false))
                .startsWith("Thresholds\n  pass  rtt_ms.p50<50")
                .endsWith("FAILED: 1 of 2 thresholds broke\n")
                .doesNotContain("\u001b", "generator itself");

        results.generator().count(Count.GENERATOR_MISSED_MICROS, 300_000);
        assertThat(Summary.render(report(), false)).contains("The load generator itself missed 10% of its ticks");
    }

    @Test
    void thePageDrawsItsChartsOfflineAndKeepsNamesAsText() throws Exception {
        Correction.Point a = new Correction.Point(0, 0);
        Correction.Point b = new Correction.Point(1, 2);
        results.offer(new Correction(
                SampleRuns.HOSTILE,
                0.5,
                List.of(new Correction.Sample(a, a, b, a), new Correction.Sample(b, b, null, b))));
        Path file = Files.writeString(folder.resolve("r.html"), HtmlReport.render(report()));

        Chromium.Page page = Chromium.findOrSkip(folder).load(file.toUri().toString());

        assertThat(page.console()).isEmpty();
        assertThat(page.dom())
                .contains("FAILED: 1 of 2 thresholds broke", "$1 learned that its prediction was off by 0.5 m")
                .contains("&lt;img src=x")
                .doesNotContain("<img");
        assertThat(Pattern.compile("<canvas").matcher(page.dom()).results())
                .as("bots, round trip, corrections, snapshots, bandwidth and the one correction")
                .hasSize(6);
    }

    @Test
    void badPathsAreRefusedAtOnceAndGoodOnesAreLeftAlone() throws IOException {
        Path old = Files.writeString(folder.resolve("old.json"), "earlier");
        Path fresh = folder.resolve("new.html");

        assertThatThrownBy(() -> new ReportFiles(old, fresh, folder.resolve("no/x.xml"), List.of()))
                .hasMessageContainingAll("--junit", "no such file or folder");
        assertThatThrownBy(() -> new ReportFiles(folder, null, null, List.of())).hasMessageContaining("cannot write");
        assertThatThrownBy(() -> new ReportFiles(old, old, null, List.of())).hasMessageContaining("overwrite");
        assertThatThrownBy(() -> new ReportFiles(old, null, null, List.of(old))).hasMessageContaining("overwrite");
        assertThat(old).hasContent("earlier");
        assertThat(fresh).doesNotExist();
    }

    private Report report() {
        return SampleRuns.report(results, "rtt_ms.p50<50", GROUP_THRESHOLD);
    }
}
