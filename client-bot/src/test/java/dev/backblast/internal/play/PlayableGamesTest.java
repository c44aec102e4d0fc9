package dev.backblast.internal.play;

import static dev.backblast.internal.play.PageProbe.awaitDrawn;
import static dev.backblast.internal.play.PageProbe.awaitTrue;
import static dev.backblast.internal.play.PageProbe.sitDown;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.internal.browser.Browser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.openqa.selenium.Keys;

/** The arena and the examples, played in Chromium with the keys that they choose. */
@Tag("browser")
class PlayableGamesTest {
    @TempDir
    Path folder;

    @Test
    void theArena() {
        try (Browser browser = Browser.openOrSkip(Browser.Screen.DESKTOP);
                PlayRun run = new PlayRun("--game", "arena", "--bots", "0")) {
            sitDown(browser, run.url());
            browser.script("window.start = own()");
            awaitDrawn(browser, "own().y > start.y + 1", () -> browser.keyDown(Keys.SPACE));
            awaitDrawn(
                    browser,
                    "drawn.entities.some(({ kind }) => kind === 1)",
                    () -> browser.mouseDown(browser.centre("#screen")));
            awaitTrue(browser, "drawn.marks.some(({ radius }) => radius === undefined)");

            assertThat(run.stop()).isZero();
            browser.awaitText("#notice", "has stopped");
        }
    }

    @Test
    void sumo() throws IOException {
        try (Browser browser = Browser.openOrSkip(Browser.Screen.DESKTOP);
                PlayRun run = new PlayRun("--game-jar", jarOf("example"), "--bots", "0")) {
            sitDown(browser, run.url());
            browser.hover(browser.spot("#screen", 0.99, 0.5));
            awaitDrawn(browser, "own().x > 8", () -> browser.keyDown("w"));
            browser.awaitText("#events", "ring outYou");
            awaitDrawn(browser, "drawn.flashes.length", () -> browser.keyDown(Keys.SPACE));
            browser.assertNoErrors();
        }
    }

    @Test
    void theShooter() throws IOException {
        String peace = Files.writeString(folder.resolve("peace.toml"), "fillers = false\nround_time = \"1h\"")
                .toString();
        try (Browser browser = Browser.openOrSkip(Browser.Screen.DESKTOP);
                PlayRun run = new PlayRun(
                        "--game-jar", jarOf("shooter"), "--mode", "peace=" + peace, "--bots", "0", "--data", "01")) {
            sitDown(browser, run.url());
            browser.awaitText("#own", "teamblue");
            browser.type("1", "2", Keys.ENTER, "rush B", Keys.ENTER);
            browser.awaitText("#chat", "You: rush B");
            browser.awaitText("#own", "grenades1money0");
            browser.type("1");
            browser.awaitText("#chat", "You already have a grenade.");
            assertThat(browser.texts("#keys li")).contains("Wforward", "Sback", "Aleft", "Dright");

            browser.type("e");
            browser.await("the aim is raised", () -> browser.text("#own").matches(".*pitch[1-9]\\d*"));
            awaitDrawn(browser, "drawn.entities.some(({ kind }) => kind === 2)", () -> browser.type("g"));
            browser.type("c");
            browser.click(browser.centre("#screen"));
            browser.await("a level shot is fired", () -> browser.text("#own").matches(".*ammo2\\d.*pitch0"));

            browser.type("m", Keys.ENTER);
            browser.awaitText("#own", "teamred");
            browser.click("[data-command=pick_team] [value='1']");
            browser.awaitText("#own", "teamblue");
            browser.assertNoErrors();
        }
    }

    @Test
    void theShootersScoreboardKeepsTheTeamsApart() throws IOException {
        try (Browser browser = Browser.openOrSkip(Browser.Screen.DESKTOP);
                PlayRun run = new PlayRun("--game-jar", jarOf("shooter"), "--bots", "0", "--data", "01")) {
            sitDown(browser, run.url());
            String headings = """
                    return [...document.querySelectorAll("#players tbody tr")]
                      .map((row) => getComputedStyle(row, "::before").content).join()""";

            browser.await(
                    "five stand under the own team's heading, and the rest apart",
                    () -> ((String) browser.script(headings)).matches("(\".*,)?\"team blue\"(,none){4}(,\".*)?"));
            assertThat(browser.texts("#players tbody tr")).hasSize(10);
        }
    }

    /** The name's label lies just where the mark rises, at some sizes. */
    @ParameterizedTest
    @EnumSource(Browser.Screen.class)
    void aRefusedShotIsPaintedOnEveryFrameOfItsMark(Browser.Screen screen) {
        try (Browser browser = Browser.openOrSkip(screen);
                PlayRun run = new PlayRun(
                        "--game",
                        "arena",
                        "--bots",
                        "0",
                        "--link",
                        "congested",
                        "--fire-leniency",
                        "0ms",
                        "--input-buffer",
                        "0")) {
            sitDown(browser, run.url());
            browser.watchPaintedTexts();
            browser.script("""
                    window.marked = [];
                    watchers = [({ marks }) => marks.some(({ label, age }) => label && age < 0.9)
                      && queueMicrotask(() => marked.push(painted.includes("fire refused")))]""");
            browser.mouseDown(browser.spot("#screen", 0.5, 0.02));
            awaitTrue(browser, "marked.length > 20");

            assertThat(browser.number("marked.filter((shown) => !shown).length"))
                    .isZero();
        }
    }

    @Test
    void football() throws IOException {
        try (Browser browser = Browser.openOrSkip(Browser.Screen.DESKTOP);
                PlayRun run = new PlayRun("--game-jar", jarOf("football"), "--bots", "1", "--link", "lte")) {
            sitDown(browser, run.url());
            String contextsOfTheBall = "drawn.outlines.filter(({ kind }) => kind === 1).length === 3";
            awaitDrawn(browser, contextsOfTheBall, () -> {}); // Nobody can predict the bot's kick.

            browser.click("[name='entity prediction']");
            awaitTrue(browser, "drawn.entities.length === 3 && drawn.outlines.every(({ kind }) => kind === 0)");
            browser.awaitText("#events", "goal");
            browser.assertNoErrors();
        }
    }

    private String jarOf(String example) throws IOException {
        Path sources = Path.of("..", "docs", example, "src", "main");
        String classes = folder.resolve("classes").toString();
        String jar = folder.resolve("game.jar").toString();
        try (Stream<Path> files = Files.walk(sources.resolve("java"))) {
            Stream<String> flags = Stream.of("-proc:none", "-d", classes, "-cp", System.getProperty("java.class.path"));
            run(
                    "javac",
                    Stream.concat(flags, files.filter(Files::isRegularFile).map(Path::toString))
                            .toArray(String[]::new));
        }
        run(
                "jar",
                "cf",
                jar,
                "-C",
                classes,
                ".",
                "-C",
                sources.resolve("resources").toString(),
                ".");
        return jar;
    }

    private static void run(String tool, String... arguments) {
        assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
                .as(tool)
                .isZero();
    }
}
