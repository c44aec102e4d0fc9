package dev.backblast.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.arena.Arena;
import dev.backblast.internal.browser.Browser;
import dev.backblast.internal.connection.NetcodeCounters.Total;
import dev.backblast.token.TokenIssuer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** Besides what every browser must do: the rest of the API, and the page's words. */
class ChromiumTest extends BrowserPlay {
    private static final String REJOIN = """
            const rejoin = (name) => {
              document.querySelector("#join [name=name]").value = name;
              document.querySelector("#join").requestSubmit();
            };""";

    @Override
    Browser openOrSkip() {
        return Browser.openOrSkip(Browser.Screen.DESKTOP);
    }

    @Test
    void theApiHasCommandsEventsNamesRoomFieldsAndTheEndsReason() {
        start(Visit.servingTheShooter()).openBlankPage();
        Object early = visit.run("""
                window.client = await connect(JSON.stringify(await ticket()));
                window.heard = [];
                for (const type of ["playerJoined", "event", "actionSettled", "ended"]) {
                  client.on(type, (news) => heard.push({ type, ...news }));
                }
                client.on("playerJoined", () => heard.push("removed"))();
                client.controls.set("yaw", -1.2);
                const { self, others, state } = client.scene;
                return [client.update(), self.id, self.alive, others, state, client.controls.trigger("fire"), client.game];""");
        assertThat(early).asString().isEqualTo("[connecting, 0, false, [], {}, false, null]");
        visit.await("client.update() === 'playing' && heard.length > 0");

        assertThat(visit.run("""
                const { scene, controls, game } = client;
                controls.send("say", { line: "<i>gå", team: undefined });
                return [controls.trigger("fire"), controls.readyIn("fire") > 0, controls.get("yaw") === game.input.yaw.max,
                  scene.self.kind, scene.self.get("health"), scene.self.get("jump"), scene.players.get(scene.self.id),
                  scene.state.round, scene.entities("door").length, game.scenery[0].style, game.tickRate,
                  game.input.yaw.angle, game.scores[0], game.commands.say.perSecond > 0];"""))
                .asString()
                .isEqualTo("[true, true, true, soldier, 100, 0, Ada, 1, 1, wall, 60, true, kills, true]");
        visit.await("client.update() && heard.length === 3");
        long self = (long) browser.number("client.scene.self.id");
        visit.run("await client.close()");

        assertThat(visit.run("return heard.map(({ tick, ...rest }) => rest)"))
                .asInstanceOf(InstanceOfAssertFactories.LIST)
                .containsExactlyInAnyOrder(
                        Map.of("type", "playerJoined", "id", self, "name", "Ada"),
                        Map.of("type", "actionSettled", "action", "fire", "outcome", "done"),
                        Map.of("type", "event", "kind", "chat", "values", Map.of("speaker", self, "words", "<i>gå")),
                        Map.of("type", "ended", "reason", "left the game"));
        browser.await("the server has heard the goodbye", () -> visit.server.connections() == 0);
        assertThat(visit.total(Total.TIMEOUTS)).isZero();
        browser.assertNoErrors();
    }

    @Test
    void aPlayerWhoseUdpIsCutKeepsItsPlaceOverWebSocket() {
        start(arena()).openBlankPage().run("""
                window.WebTransport = class extends WebTransport {
                  constructor(...how) { super(...how); if (!window.cut) window.session = this; }
                  get ready() { return window.cut ? new Promise(() => {}) : super.ready; }
                };""");
        visit.connect("await ticket()", "{}").playAtRandom();
        assertThat(visit.run("return client.transport")).isEqualTo("webtransport");

        visit.run("window.cut = true; session.close()");

        visit.await("client.transport === 'websocket' || client.state === 'ended'");
        assertThat(visit.run("return client.state")).isEqualTo("playing");
        visit.awaitSnapshots(10);
        assertThat(visit.total(Total.CONNECTS)).isOne();
    }

    @Test
    void theManualsSamplePlays() throws IOException {
        for (String name : List.of("sample.html", "sample.js")) {
            Files.copy(Path.of("..", "docs", "web-sample", name), Sites.arena().resolve(name));
        }
        start(arena());

        browser.visit(visit.web().url() + "sample.html");

        browser.awaitText("#status", "Health 100");
        assertThat(browser.pixelsOf(0x4169E1)).as("the own player's pixels").isGreaterThan(100);
        browser.assertNoErrors();
    }

    @Test
    void aMistakeIsNamedAndLeavesTheClientSound() {
        start(Visit.servingTheShooter()).openBlankPage().connect("await ticket()", "{}");

        Map.of(
                        "client.controls.set('forwrd', 1)", "unknown field 'forwrd'; did you mean 'forward'?",
                        "client.controls.set('forward', 2)", "input.forward = 2 is outside its range -1..1",
                        "client.controls.set('forward')", "input.forward takes a number from -1 to 1",
                        "client.controls.send('say', { line: 'x'.repeat(999) })", "bytes of UTF-8 at most, not 999",
                        "client.scene.entities('dor')", "did you mean 'door'?",
                        "client.on('joined', () => {})", "a listener hears one of playerJoined,",
                        "await connect({ token: 'AAAA', web: 'a:1' })",
                                "a connect token has 2048 bytes, but this one has 3",
                        "await connect('<html>')", "a ticket is JSON like",
                        "await connect(await ticket(), { transport: 'udp' })",
                                "must be one of auto, webtransport, websocket",
                        "await connect(await ticket(), { inputRate: 1 })", "input-rate must be from 5 to 240")
                .forEach((mistake, words) ->
                        assertThat(visit.failureOf(mistake)).as(mistake).contains(words));

        visit.awaitSnapshots(5);
        assertThat(visit.run("return client.update()")).isEqualTo("playing");
    }

    @Test
    void aBadValueFromBeforePlayIsThrownOnceAndTheGoodOnesAreKept() {
        start(arena()).openBlankPage();

        Object thrown = visit.run("""
                window.client = await connect(await ticket());
                client.controls.set("rnu", 1);
                client.controls.set("run", 1);
                const thrown = [];
                for (let frames = 0; frames < 5; frames += client.state === "connecting" ? 0 : 1) {
                  await new Promise(requestAnimationFrame);
                  try { client.update(); } catch (error) { thrown.push(error.message); }
                }
                return thrown;""");

        assertThat(thrown).isEqualTo(List.of("unknown field 'rnu'; did you mean 'run'?"));
        awaitOnServer("it runs", player -> player.get(Arena.RUN) == 1);
    }

    @Test
    void theEndIsTheLastNews() {
        start(Visit.servingTheShooter()).openBlankPage().connect("await ticket()", "{ transport: 'websocket' }");

        Object heard = visit.run("""
                const heard = [];
                for (const type of ["commandLost", "ended"]) client.on(type, () => heard.push(type));
                WebSocket.prototype.send = () => {};
                client.controls.send("say", { line: "never sent" });
                await client.close();
                return heard;""");

        assertThat(heard).isEqualTo(List.of("commandLost", "ended"));
    }

    @Test
    void aTicketOfAnotherKeyAndAMissingServerAreToldInWords() {
        start(arena()).openBlankPage();
        String address = visit.server.webAddress().orElseThrow();
        String foreign = TokenIssuer.withKey(TokenIssuer.newKey())
                .token()
                .server(address)
                .ticket(address, visit.server.webHashes());

        visit.run("window.client = await connect(" + foreign + "); window.spare = await ticket()");
        visit.await("client.update() === 'ended'");
        assertThat(visit.run("return client.endReason")).asString().contains("did not take the ticket", "key");

        visit.server.close();
        assertThat(visit.failureOf("await connect(spare)"))
                .isEqualTo("cannot connect to " + address + ": no server answers there");
    }

    @Test
    void thePageSaysWhyItCannotPlay() {
        start(arena().set("guests", "false"));
        browser.visit(visit.web().url());
        browser.awaitText("#notice", "it has no --guests");
        visit.close();

        start(Visit.serving(Sites.example("shooter")));
        browser.visit(visit.web().url());
        browser.awaitText("#notice", "The server runs the game 'arena'");
        browser.visit(visit.web().url() + "?name=" + "x".repeat(33));
        browser.awaitText("#notice", "at most 32 bytes");

        browser.visit(Sites.arena().resolve("index.html"));
        browser.awaitText("#notice", "This page needs its server");
    }

    @Test
    void thePageTellsOfADrainAndThenOfItsEnd() throws InterruptedException {
        start(arena()).sitDown("");

        visit.server.host().drain(Duration.ofSeconds(3));
        browser.awaitText("#status", "The server is shutting down");
        visit.server.awaitStop();
        browser.awaitText("#notice", "shut");
        assertThat(browser.text("#status")).isEqualTo("Disconnected");

        browser.click("#notice button");
        browser.awaitText("#notice", "the server is shutting down");
    }

    @Test
    void thePageHasTheGamesCommandsAndJoinsAgainUnderANewName() {
        start(Visit.servingTheShooter()).sitDown("");
        browser.find("#join [name=name]").sendKeys("Grace", Keys.ENTER);
        browser.await(
                "only Grace plays", () -> browser.texts(".scoreboard .name").equals(List.of("Grace")));

        browser.type(Keys.ENTER, "<b>hi", Keys.ENTER);

        browser.awaitText("#chat", "Grace: <b>hi");
        browser.assertNoErrors();
    }

    @Test
    void aNameThatIsGivenWhileThePageConnectsIsTheOneThatPlays() {
        start(arena()).sitDown("");

        visit.run(REJOIN + """
                const plainFetch = fetch;
                window.fetch = (...request) => {
                  window.fetch = plainFetch;
                  rejoin("Grace");
                  return fetch(...request);
                };
                rejoin("Ada");""");

        browser.await(
                "only Grace plays", () -> browser.texts(".scoreboard .name").equals(List.of("Grace")));
    }

    @Test
    void aFingerThatStaysDownThroughANewJoinStillLetsGoOfItsKey() {
        takeAnUntouchedBrowser();
        browser.resize(Browser.Screen.PHONE);
        start(arena()).sitDown("");
        browser.touchDown(browser.centre("#buttons button"));
        visit.await("client.controls.get('jet') === 1");
        visit.run(REJOIN + "rejoin('Grace');");
        browser.awaitText(".scoreboard .name", "Grace");

        browser.touchUp();
        browser.awaitFrame();

        assertThat(browser.number("client.controls.get('jet')")).isZero();
    }

    @Test
    void aLaptopShowsTheStickOnceItsScreenIsTouched() {
        takeAnUntouchedBrowser();
        start(Visit.servingTheShooter()).sitDown("");
        assertThat(browser.isInView("#stick")).isFalse();

        browser.tap("#screen");

        browser.await("the stick is shown", () -> browser.isInView("#stick"));
    }

    /** After the tests with several tabs and fingers, a later page of the same Chromium gets no touches from its driver. */
    private void takeAnUntouchedBrowser() {
        browser.close();
        browser = openOrSkip();
    }
}
