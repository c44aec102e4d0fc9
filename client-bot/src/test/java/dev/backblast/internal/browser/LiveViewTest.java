package dev.backblast.internal.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.client.GameClient;
import dev.backblast.internal.browser.Browser.Screen;
import dev.backblast.token.TokenBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.openqa.selenium.Keys;

/** The live view of a real server, as an operator uses it. */
class LiveViewTest extends InBrowser {
    private static final String NAMES = "#players .name";
    private static final String FIRST_ROW = "#players tbody tr:first-child";
    private static final String LONG_NAME = "WWWWWWWWWWWWWWW-%d-WWWWWWWWWWWWWW";

    private YardServer server;

    @BeforeEach
    void startServer(@TempDir Path folder) throws IOException {
        server = new YardServer(folder);
    }

    @AfterEach
    void stopServer() {
        server.close();
    }

    @Test
    void aRoomShowsItsTeamsFieldsFillersHeldSeatsAndSpectatorsWithNamesAsText() throws Exception {
        server.join("filled", "<img src=x onerror=alert(1)>");
        server.join("filled", "<b>Eve", TokenBuilder::spectator);
        server.silence(server.join("filled", "Gone", token -> token.timeout(Duration.ofSeconds(5))), true);
        browser.visit(server.url());

        browser.awaitText("#players", "Goneseat held");
        assertThat(browser.text("#players")).contains("<img src=x onerror=alert(1)>", "Robofiller");
        assertThat(browser.text("#spectators")).isEqualTo("Spectators: <b>Eve");
        assertThat(browser.texts("#fields dt, #fields dd")).containsExactly("half number", "2");
        assertThat(browser.texts("img, b")).isEmpty();
        browser.await(
                "the wall and both teams are drawn",
                () -> IntStream.of(Yard.WALL_COLOUR, Yard.TEAM_0_COLOUR, Yard.TEAM_1_COLOUR)
                        .allMatch(colour -> browser.pixelsOf(colour) > 500));
        browser.assertNoErrors();
    }

    @ParameterizedTest
    @EnumSource(names = {"DESKTOP", "PHONE"})
    void longNamesAreWholeAndInViewWithAllTheirFigures(Screen screen) throws Exception {
        server.join("", LONG_NAME.formatted(1));
        server.join("", LONG_NAME.formatted(2));
        browser.resize(screen);
        browser.visit(server.url());

        browser.await("both are listed", () -> browser.texts(NAMES).size() == 2);
        browser.awaitFrame();
        assertThat(browser.texts(NAMES)).containsExactly(LONG_NAME.formatted(1), LONG_NAME.formatted(2));
        assertThat(browser.text("#players thead")).contains("own goals", "RTT", "Loss", "Buffer");
        assertThat(List.of(NAMES, "#players th", "#players td", "#status", "#rooms", "canvas"))
                .allMatch(browser::isInView);
        assertThat(browser.number("document.documentElement.scrollWidth")).isEqualTo(screen.width);
    }

    @Test
    void itFollowsARoomIntoItsNextMode() throws Exception {
        server.join("older", "Bo");
        server.join("filled", "Ada");
        browser.visit(server.url() + "#room=filled");
        browser.awaitText("#players", "Robo");

        server.host()
                .ask(ticks -> {
                    ticks.core().edit(ticks.core().rooms().get(1), world -> world.changeMode("night"));
                    return true;
                })
                .join();

        browser.awaitText("#game", "night");
        browser.awaitText("#players", "Ada");
        assertThat(browser.text("#notice")).isEmpty();
        browser.assertNoErrors();
    }

    @Test
    void playersOfOneNameAreToldApart() throws Exception {
        server.join("", "Ada");
        server.join("", "Ada");
        browser.visit(server.url());

        browser.await("both are listed", () -> browser.texts(NAMES).size() == 2);
        assertThat(browser.texts(NAMES)).doesNotHaveDuplicates().allMatch(name -> name.matches("Ada #\\d+"));
    }

    @Test
    void aTapOnAHeadingSortsAndADeadLinkSortsWorst() throws Exception {
        server.join("", "bot-10");
        GameClient unlucky = server.join("", "bot-9");
        server.join("", "bot-2");
        browser.resize(Screen.PHONE);
        browser.visit(server.url());
        awaitOrder("bot-2", "bot-9", "bot-10");

        browser.tap(heading(2));
        awaitOrder("bot-2", "bot-9", "bot-10");
        browser.tap(heading(2));
        awaitOrder("bot-10", "bot-9", "bot-2");

        server.silence(unlucky, true);
        browser.tap(heading(5));
        browser.awaitText(FIRST_ROW, "bot-9silent");
        assertThat(browser.texts(FIRST_ROW + " td")).endsWith("–", "–", "–");

        server.silence(unlucky, false);
        browser.await("it is heard again", () -> !browser.text("#players").contains("silent"));
    }

    @Test
    void aChosenPlayerIsMarkedUntilItIsChosenAgain() throws Exception {
        server.join("", "Ada");
        browser.visit(server.url());

        browser.click(NAMES);
        browser.awaitText(".picked", "Ada");
        browser.type(Keys.ENTER);
        browser.await("nobody is chosen", () -> browser.texts(".picked").isEmpty());
    }

    @Test
    void anOpenTabShowsTheRoomInItsAddressOrSaysThatThereIsNone() throws Exception {
        server.join("heats", "Bob");
        GameClient ada = server.join("<i>a&b é", "Ada");
        browser.visit(server.url());
        awaitOrder("Bob");

        browser.visit(server.url() + "#room=%3Ci%3Ea%26b+%C3%A9");
        awaitOrder("Ada");
        server.leave(ada);
        browser.awaitText("#notice", "The room “<i>a&b é” has closed");

        browser.visit(server.url() + "#room=finals");
        browser.awaitText("#notice", "No room is named “finals”");
        assertThat(browser.texts(NAMES)).isEmpty();
        assertThat(browser.pixelsOf(Yard.WALL_COLOUR)).isLessThan(100);
        server.join("finals", "Cy");
        awaitOrder("Cy");
        assertThat(browser.text("#notice")).isEmpty();

        browser.find("#rooms").sendKeys("h");
        awaitOrder("Bob");
        browser.driver().navigate().back();
        awaitOrder("Cy");
        browser.assertNoErrors();
    }

    @Test
    void aNewSecretIsNamedAsTheCause() throws Exception {
        server.join("", "Ada");
        server.reopenAdminPort("the-first-of-two-secrets");
        browser.visit(server.url().replace("//", "//viewer:the-first-of-two-secrets@"));
        awaitOrder("Ada");

        server.reopenAdminPort("the-second-of-two-secrets");
        browser.awaitText("#notice", "new admin secret");
        assertThat(browser.texts(NAMES)).isEmpty();

        browser.visit(server.url().replace("//", "//viewer:the-second-of-two-secrets@"));
        awaitOrder("Ada");
    }

    @Test
    void aServerThatDiesComesBackAndDrainsIsDescribedAtEachStep() throws Exception {
        server.join("", "Ada");
        browser.visit(server.url());
        awaitOrder("Ada");

        server.closeAdminPort();
        browser.awaitText("#notice", "has stopped or cannot be reached. It last answered at");
        assertThat(browser.text("body")).doesNotContain("Ada", "fetch", "1 player");

        server.reopenAdminPort(null);
        awaitOrder("Ada");
        server.host().drain(Duration.ofMinutes(10));
        browser.awaitText("#status", "Draining");
        awaitOrder("Ada");

        server.closeAdminPort();
        browser.awaitText("#notice", "was draining, and has shut down");
    }

    @Test
    void aStalledServerDoesNotLookLive() throws Exception {
        server.join("", "Ada");
        browser.visit(server.url());
        awaitOrder("Ada");
        browser.script("""
                window.said = new Set();
                const status = document.getElementById("status");
                new MutationObserver(() => said.add(status.textContent)).observe(status, { childList: true })""");

        CompletableFuture<Boolean> release = new CompletableFuture<>();
        var unused = server.host().ask(monitor -> release.join());
        try {
            browser.awaitText("#notice", "its ticks have stalled");
            assertThat(browser.texts(NAMES)).isEmpty();
            assertThat(browser.script("return said.has('Waiting')")).isEqualTo(true);
        } finally {
            release.complete(true);
        }
        awaitOrder("Ada");
    }

    private static String heading(int column) {
        return "#players thead th:nth-child(" + column + ") button";
    }

    private static void awaitOrder(String... names) {
        browser.await(
                "the rows are " + List.of(names), () -> browser.texts(NAMES).equals(List.of(names)));
    }
}
