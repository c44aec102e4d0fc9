package dev.backblast.internal.report.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backblast.internal.browser.Browser;
import dev.backblast.internal.browser.InBrowser;
import dev.backblast.internal.measure.ChartFeed;
import dev.backblast.internal.measure.Correction;
import dev.backblast.internal.measure.Measurements;
import dev.backblast.internal.measure.Spread;
import dev.backblast.internal.report.Report;
import dev.backblast.internal.report.Results;
import dev.backblast.internal.report.SampleRuns;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page in a browser, read as a person would read it. */
class ReportPageTest extends InBrowser {
    private static final String SPIKE = "#threshold-1 .u-over";

    @TempDir
    Path folder;

    @AfterEach
    void checkConsole() {
        browser.assertNoErrors();
    }

    @Test
    void drawsOfflineAndKeepsNamesAsText() throws IOException {
        Results results = SampleRuns.results();
        Correction.Point a = new Correction.Point(0, 0);
        Correction.Point b = new Correction.Point(1, 2);
        results.offer(new Correction(
                SampleRuns.HOSTILE,
                0.5,
                List.of(new Correction.Sample(a, a, b, a), new Correction.Sample(b, b, null, b))));
        open(SampleRuns.report(results, "rtt_ms.p50<50", "shots_ghost{group:" + SampleRuns.HOSTILE + "}==0"));

        assertThat(browser.text("#verdict")).isEqualTo("FAILED: 1 of 2 thresholds broke");
        assertThat(browser.text("#correction-caption"))
                .contains(SampleRuns.HOSTILE + " learned that its prediction was off by 0.5 m");
        assertThat(browser.texts("#threshold-1 .u-label")).contains(SampleRuns.HOSTILE);
        assertThat(browser.texts("img")).isEmpty();
        assertThat(browser.texts("#correction canvas")).hasSize(1);
    }

    @Test
    void aFailureLeadsToItsMomentGroupAndBots() throws IOException {
        openSpike();

        assertThat(browser.texts(".broken .breach"))
                .hasSize(2)
                .allMatch(text -> text.startsWith("Worst from 16:48 to 16:56. Group: cable. Bots: cable-1"));
        assertThat(limitLineHeight("#threshold-1"))
                .as("100 on an axis up to 390")
                .isCloseTo(0.256, within(0.02));

        browser.click("#threshold-1 button");
        browser.hover(browser.centre(SPIKE));
        browser.awaitText("#threshold-1 .u-legend", "16:48–16:56");
        assertThat(browser.texts("#threshold-1 .u-value"))
                .as("the slower group does not hide it")
                .containsExactly("16:48–16:56", "339");
        assertThat(browser.texts("#threshold-2 .u-value"))
                .as("ghosts of all, cable and mobile")
                .containsExactly("16:48–16:56", "4", "4", "0");
        assertThat(ticks()).contains("16:50").doesNotHaveDuplicates();

        assertThat(browser.texts("#charts .card:nth-child(2) .u-label")).contains("cable", "mobile");
        browser.click("#view option:nth-child(4)");
        browser.hover(browser.centre("#charts .card:nth-child(2) .u-over"));
        browser.awaitText("#charts .card:nth-child(2) .u-legend", "16:48–16:56");
        assertThat(browser.texts("#charts .card:nth-child(2) .u-value"))
                .as("mobile's p99 and p50, still zoomed")
                .containsExactly("16:48–16:56", "400", "400");
    }

    @Test
    void aLineBreaksWhereThereAreNoSamplesAndALoneSampleIsADot() throws IOException {
        Results results = new Results(List.of("cable"), List.of());
        SampleRuns.addBot(results, "cable-0", "cable", 30, 30, 0);
        for (int second = 2; second < 60; second++) {
            Measurements seen = new Measurements();
            seen.record(Spread.RTT_MS, 30, second < 25 || second == 35 || second >= 45 ? 30 : 0);
            results.chart(new ChartFeed.Sample("cable", second, seen), second + 1);
        }
        open(SampleRuns.report(results, "rtt_ms.p50<50"));

        assertThat(browser.script("""
                const [chart] = timeCharts;
                const at = (seconds) => [chart.valToPos(seconds, "x", true), chart.valToPos(30, "y", true) - 2];
                const isBlue = (pixels) => pixels.some((value, i) => i % 4 === 2 && value > pixels[i - 2] + 60);
                return [20, 30, 35.5, 40, 50].map((seconds) => isBlue(PIXELS(chart.ctx.canvas, ...at(seconds), 1, 4)))""".replace("PIXELS", Browser.PIXELS)))
                .isEqualTo(List.of(true, false, true, false, true));
    }

    @Test
    void ticksReadAsMinutesAndSecondsAtAnyZoom() throws IOException {
        openSpike();

        for (int zoom = 0; zoom < 4; zoom++) {
            assertThat(ticks())
                    .hasSizeGreaterThan(2)
                    .doesNotHaveDuplicates()
                    .allMatch(tick -> tick.matches("\\d+:\\d\\d"));
            browser.drag(browser.spot(SPIKE, 0.5, 0.5), browser.spot(SPIKE, 0.6, 0.5));
        }
        assertThat(shownSeconds()).isCloseTo(32, within(0.01));

        browser.click("#unzoom");
        assertThat(shownSeconds()).isEqualTo(1800);
    }

    @Test
    void onAPhoneNoFigureIsCutOrPartedFromItsName() throws IOException {
        browser.resize(Browser.Screen.PHONE);
        openSpike();

        assertThat(browser.text("#threshold-1 .measured")).contains("338.944");
        assertThat(browser.script("""
                const isCut = each => each.scrollWidth > each.clientWidth + 1 || each.getBoundingClientRect().right > 390;
                return [...document.querySelectorAll("html, h3, p, dt, dd, .card, .rows td, .u-legend")]
                  .filter(isCut).map(each => each.textContent.slice(0, 80))""")).isEqualTo(List.of());
        assertThat(browser.script(
                        "return getComputedStyle(document.querySelector('.rows td.number'), '::before').content"))
                .isEqualTo("\"cable\"");
    }

    @Test
    void fingersZoomAndATapShowsTheTime() throws IOException {
        browser.resize(Browser.Screen.PHONE);
        openSpike();

        browser.pinch(browser.centre(SPIKE), 40, 160);
        assertThat(shownSeconds()).isCloseTo(450, within(20.0));
        browser.swipe(browser.spot(SPIKE, 0.25, 0.5), browser.spot(SPIKE, 0.75, 0.5));
        assertThat(shownSeconds()).isCloseTo(225, within(20.0));
        browser.tap(SPIKE);
        browser.await(
                "the time is shown", () -> browser.text("#threshold-1 .u-value").matches("(?s)1[45]:\\d\\d–.*"));
        browser.tap("#unzoom");
        browser.await("the whole run is shown", () -> shownSeconds() == 1800);
    }

    private void openSpike() throws IOException {
        open(SampleRuns.report(
                SampleRuns.spike(), "rtt_ms.p99<500", "rtt_ms.p99.9{group:cable}<100", "shots_ghost==0"));
    }

    private void open(Report report) throws IOException {
        browser.visit(Files.writeString(folder.resolve("report.html"), HtmlReport.render(report)));
        browser.awaitFrame();
    }

    private double shownSeconds() {
        browser.awaitFrame();
        return browser.number("Math.max(...[...timeCharts].map(chart => chart.scales.x.max - chart.scales.x.min))");
    }

    /** The labels that the spike's chart draws under its time axis. */
    private List<String> ticks() {
        browser.awaitFrame();
        List<?> labels = (List<?>) browser.script("return [...timeCharts][1].axes[0]._values");
        return labels.stream().map(String::valueOf).toList();
    }

    /** Where the row with the most red is, as a share of the chart's height. */
    private double limitLineHeight(String card) {
        return ((Number) browser.script("""
                const { ctx, bbox } = [...timeCharts].find(chart => chart.root.closest(arguments[0]));
                const { data } = ctx.getImageData(bbox.left, bbox.top, bbox.width, bbox.height);
                const red = Array(bbox.height).fill(0);
                for (let at = 0; at < data.length; at += 4) {
                  red[Math.floor(at / 4 / bbox.width)] += data[at] > data[at + 1] + 80 && data[at + 3] > 99;
                }
                return 1 - red.indexOf(Math.max(...red)) / bbox.height""", card)).doubleValue();
    }
}
