package dev.backblast.internal.play;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.internal.browser.Browser;
import dev.backblast.internal.server.http.HttpServer;
import dev.backblast.internal.swarm.cli.Commands;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** Each page once in Firefox, as the commands make it. Their own tests use Chromium. */
@Tag("browser")
class FirefoxPagesTest {
    private static Browser browser;

    @TempDir
    Path folder;

    @BeforeAll
    static void open() {
        browser = Browser.openFirefoxOrSkip();
    }

    @AfterEach
    void checkConsole() {
        browser.assertNoErrors();
    }

    @AfterAll
    static void close() {
        if (browser != null) {
            browser.close();
        }
    }

    @Test
    void playAndTheLiveView() throws IOException {
        try (LiveCorridor live = new LiveCorridor();
                HttpServer admin = live.openAdminPort()) {
            browser.visit(live.url());
            browser.watchPaintedTexts();
            browser.awaitPainted("Ada");
            browser.keyDown("d");
            live.await(Corridor.RUN, 1);
            browser.keyUp("d");
            browser.click(browser.centre("#screen"));
            live.await(Corridor.SHOTS, 1);
            browser.click("#presets [value=lte]");
            browser.type(Keys.ENTER, "hello", Keys.ENTER);
            browser.awaitText("#chat", "Ada: hello");

            browser.visit(admin.url());
            browser.watchPaintedTexts();
            browser.awaitPainted("Ada");
            browser.awaitText("#players tbody", " ms");
            browser.visit("about:blank");
        }
    }

    @Test
    void theReportAndTheReplay() {
        run("simulate --bots 4 --duration 10s --link lte --seed 1 --html @report.html --record @a");
        run("replay @a --html @replay.html");

        browser.visit(folder.resolve("report.html"));
        browser.hover(browser.centre("#charts .card .u-over"));
        browser.awaitText("#charts .card:first-child .u-legend", "0:0");

        browser.visit(folder.resolve("replay.html").toUri() + "#t=5&bot=bots-2");
        browser.watchPaintedTexts();
        browser.awaitPainted("bots-2");
        browser.type(Keys.ARROW_RIGHT);
        browser.await(
                "the address has moved on",
                () -> browser.driver().getCurrentUrl().endsWith("#t=5.0167&bot=bots-2"));
    }

    private void run(String line) {
        assertThat(Commands.run(line.replace("@", folder + "/").split(" "))).isZero();
    }
}
