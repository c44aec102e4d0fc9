package dev.backblast.internal.play;

import static dev.backblast.internal.play.PageProbe.awaitDrawn;
import static dev.backblast.internal.play.PageProbe.awaitTrue;
import static dev.backblast.internal.play.PageProbe.sitDown;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.game.Fixed;
import dev.backblast.internal.browser.Browser;
import dev.backblast.internal.browser.InBrowser;
import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.server.http.HttpServer;
import dev.backblast.internal.server.http.Reply;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WindowType;

/** The page in Chromium, with real key and mouse events. */
class PlayPageTest extends InBrowser {
    private LiveCorridor live;

    @BeforeEach
    void start() throws IOException {
        live = new LiveCorridor();
        sitDown(browser, live.url());
    }

    @AfterEach
    void stop() {
        browser.visit("about:blank");
        live.close();
        browser.assertNoErrors();
    }

    @Test
    void keysAndMouseReachTheServerAndTheGameIsShown() {
        browser.awaitText("#room", "lap3");
        assertThat(browser.texts("#keys li")).contains("Mouseaim", "ADrun", "Clickfire");
        assertThat(browser.text(".gauge.health")).isEqualTo("health80");

        browser.hover(browser.spot("#screen", 0.5, 0.02));
        browser.await("the aim is upward", () -> Math.abs(live.get(Corridor.AIM) - Fixed.TURN / 4) < 20);
        awaitDrawn(browser, "drawn.flashes.length", () -> browser.click(browser.centre("#screen")));
        browser.awaitText("#players .own", "Ada1");
        browser.keyDown("d");
        live.await(Corridor.RUN, 1);
        browser.keyUp("d");
        live.await(Corridor.RUN, 0);
    }

    @Test
    void aClickFlashesOnTheVeryNextFrame() {
        browser.awaitText(".gauge.action", "ready");
        browser.script("""
                addEventListener("mousedown", () => {
                  watchers = [({ flashes }) => (window.firstFlashes ??= flashes.length)];
                })""");
        browser.click(browser.centre("#screen"));
        browser.awaitText("#players .own", "Ada1");

        assertThat(browser.number("firstFlashes")).isEqualTo(1);
    }

    @Test
    void typingInAFormMovesNobodyAndChatStaysText() {
        browser.type(Keys.ENTER, "dddd <img src=x>", Keys.ENTER);
        browser.awaitText("#chat", "Ada: dddd <img src=x>");
        assertThat(live.get(Corridor.X)).isZero();

        browser.type("1", "99", Keys.ENTER);
        browser.awaitText("[data-command=buy] output", "1 to 30");
        browser.type(Keys.BACK_SPACE, Keys.ENTER);
        browser.awaitText("#own", "ammo21");
        browser.keyDown("a");
        live.await(Corridor.RUN, -1);
    }

    @Test
    void theLinkAndTheSwitchesTakeEffectAndOutlastAReload() {
        browser.find("#link input").sendKeys(Keys.chord(Keys.CONTROL, "a"), "dealy=1ms", Keys.ENTER);
        browser.awaitText("#link output", "dealy");
        browser.click("#presets [value=congested]");
        awaitTrue(browser, "parseInt(document.querySelector('#graph b').textContent) > 150");
        assertThat(browser.text("#link output")).isEmpty();

        browser.click("[name='lag compensation']");
        browser.click("[name=rewind]");
        browser.type(Keys.SPACE); // This must not work the switch again.
        browser.click(browser.centre("#screen"));
        live.await(Corridor.SHOTS, 1);
        assertThat(live.game.shots).containsExactly(new Corridor.Shot("Ada", 0, 0));

        sitDown(browser, live.url());
        assertThat(browser.text("#presets [aria-pressed=true]")).isEqualTo("congested");
        assertThat(browser.texts("#mechanisms label:has(:enabled:not(:checked))"))
                .containsExactly(" lag compensation", " rewind");

        browser.click("[aria-label='Set a link for leniency']");
        browser.await(
                "its link is set",
                () -> Mechanism.LENIENCY.link.equals(browser.find("#link input").getDomProperty("value")));
    }

    @Test
    void aDeadLinkIsCountedOutAndLeavesAGapInTheGraph() {
        String newestBar = "((canvas) => " + Browser.PIXELS
                + "(canvas, canvas.width - 1, 0, 1, canvas.height).some(Boolean))(graph.children[1])";
        browser.click("#presets [value=lte]");
        awaitTrue(browser, newestBar);
        browser.find("#link input").sendKeys(",loss=100%", Keys.ENTER);

        browser.awaitText("#status.bad", "No packets for 3 s");
        assertThat(browser.text("#notice")).contains("your link");
        assertThat(browser.texts("#graph b")).containsOnly("–");
        assertThat(browser.script("return " + newestBar)).isEqualTo(false);

        browser.click("#presets [value=lan]");
        browser.awaitText("#status.good", "Playing");
        awaitTrue(browser, newestBar);
    }

    @Test
    void theNoticeOfADrainStaysEvenThroughAReload() {
        live.drain();
        browser.awaitText("#status.poor", "The server is shutting down");

        sitDown(browser, live.url());
        assertThat(browser.text("#status")).contains("The server is shutting down");
    }

    @Test
    void theOverlayShowsBothContextsOfARollbackAndTheGraphItsSize() {
        awaitDrawn(
                browser,
                "drawn.outlines.length === 3 && drawn.outlines[2].x - drawn.outlines[1].x === 2",
                () -> live.edit(player -> {
                    player.add(Corridor.X, 2000);
                    return true;
                }));
        browser.awaitText("#graph", "2.00 m");

        browser.click("#overlay");
        awaitTrue(browser, "drawn.outlines.length === 0");
    }

    @Test
    void aTabThatWasLeftHoldsNoKeyOnItsReturn() {
        String game = browser.driver().getWindowHandle();
        browser.keyDown("d");
        live.await(Corridor.RUN, 1);

        browser.driver().switchTo().newWindow(WindowType.TAB);
        live.await(Corridor.RUN, 0);
        browser.driver().close();
        browser.driver().switchTo().window(game);
        browser.awaitFrame();
        browser.awaitFrame();

        assertThat(browser.texts("kbd.down")).isEmpty();
        assertThat(live.hasLetGo()).isTrue();
    }

    @Test
    void aBlurredWindowLetsGoThoughItStillDraws() {
        browser.keyDown("d");
        live.await(Corridor.RUN, 1);
        browser.script("dispatchEvent(new Event('blur'))"); // Headless, there is no other window to click on.

        live.await(Corridor.RUN, 0);
    }

    @Test
    void thePageSaysWhyTheMatchEndedAndJoinsAgain() {
        browser.type("2");
        browser.awaitText("#notice", "<b>Ada</b> gave up.");

        browser.click("#notice button");
        browser.awaitText("#game", "room-2");
        browser.keyDown("d");
        live.await(Corridor.RUN, 1);
        assertThat(browser.find("#notice").isDisplayed()).isFalse();
    }

    @Test
    void aReplacedTabSaysSoAndCanTakeThePlayerBack() {
        try (FakePage other = new FakePage(live.url())) {
            browser.awaitText("#notice", "Another tab");
            assertThat(browser.texts("#presets :enabled, #link :enabled, #mechanisms :enabled, #commands :enabled"))
                    .isEmpty();
            browser.click("#notice button");

            other.next("replaced");
            browser.awaitText("#status", "Playing");
        }
    }

    @Test
    void aPageOfAnotherOriginCanNeitherOpenTheSocketNorFrameThePage() throws IOException {
        HttpServer.Responder blank = request -> {
            FullHttpResponse page =
                    Reply.ok("text/html", "<link rel=icon href=data:,>".getBytes(StandardCharsets.UTF_8));
            page.headers().remove(HttpHeaderNames.CONTENT_SECURITY_POLICY);
            return CompletableFuture.completedFuture(page);
        };
        try (Browser stranger = Browser.openOrSkip(Browser.Screen.DESKTOP);
                HttpServer elsewhere = new HttpServer("elsewhere", Addresses.parse("127.0.0.1:0"), thread -> blank)) {
            stranger.visit(elsewhere.url());
            stranger.script("""
                    new WebSocket(arguments[0].replace("http", "ws") + "socket");
                    document.body.append(Object.assign(document.createElement("iframe"), { src: arguments[0] }))""", live.url());

            stranger.await(
                    "both are refused",
                    () -> Stream.of("403", "frame-ancestors")
                            .allMatch(stranger.errors().toString()::contains));
            assertThat(browser.text("#status")).isEqualTo("Playing");
        }
    }

    @Test
    void aPhoneIsToldThatItNeedsAKeyboard() {
        assertThat(browser.isInView("#needs-keyboard")).isFalse();
        browser.resize(Browser.Screen.PHONE);
        browser.awaitFrame();

        assertThat(browser.isInView("#needs-keyboard, #status, .gauge, #keys li"))
                .isTrue();
        assertThat(browser.number("document.documentElement.scrollWidth")).isEqualTo(Browser.Screen.PHONE.width);
    }
}
