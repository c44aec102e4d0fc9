package dev.backblast.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.arena.Arena;
import dev.backblast.arena.ArenaFactory;
import dev.backblast.client.ClientListener;
import dev.backblast.client.GameClient;
import dev.backblast.game.Entity;
import dev.backblast.internal.browser.Browser;
import dev.backblast.internal.connection.NetcodeCounters.Total;
import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.server.http.HttpServer;
import dev.backblast.internal.server.http.Reply;
import dev.backblast.internal.server.web.Carrier;
import dev.backblast.internal.server.web.WebCounters.Refusal;
import dev.backblast.server.GameServerBuilder;
import dev.backblast.token.TokenIssuer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WindowType;

/** What must hold in every browser, against a real server on loopback. */
@Tag("browser")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class BrowserPlay {
    private static final String KEY = TokenIssuer.newKey();
    private static final String GUEST = "await ticket()";

    Browser browser;
    Visit visit;

    abstract Browser openOrSkip();

    @BeforeAll
    void openBrowser() {
        browser = openOrSkip();
    }

    @BeforeEach
    void resetBrowser() {
        browser.reset(Browser.Screen.DESKTOP);
    }

    @AfterEach
    void leave() {
        if (visit != null) {
            visit.close();
        }
    }

    @AfterAll
    void closeBrowser() {
        if (browser != null) {
            browser.close();
        }
    }

    @Test
    void arithmeticGivesJavasResults() {
        Exactness.check(browser);
    }

    @ParameterizedTest
    @ValueSource(strings = {"webtransport", "websocket"})
    void theArenaIsPredictedExactly(String transport) {
        start(arena().set("input-buffer", "12")).openBlankPage().connect(GUEST, "{ transport: '" + transport + "' }");
        visit.playAtRandom();

        assertThat(visit.mismatchesIn(120)).isZero();
        assertThat(visit.run("return client.transport")).isEqualTo(transport);
        browser.assertNoErrors();
    }

    @Test
    void theShooterIsPredictedExactly() {
        start(Visit.servingTheShooter().set("input-buffer", "12"))
                .openBlankPage()
                .connect(GUEST, "{}");
        visit.playAtRandom("fire", "reload", "swap");

        assertThat(visit.mismatchesIn(120)).isZero();
        assertThat(visit.run("return client.transport")).isEqualTo("webtransport");
    }

    @Test
    void theBallIsKickedInThePresentAndPredictedExactly() {
        start(Visit.servingTheExample("football").set("input-buffer", "12"))
                .openBlankPage()
                .connect(GUEST, "{}");
        visit.run("""
                window.kicked = false;
                window.nearest = Infinity;
                const frame = (time) => {
                  if (client.update(time) === "ended") return;
                  requestAnimationFrame(frame);
                  const { self } = client.scene;
                  const [ball] = client.scene.entities("ball");
                  client.controls.set("east", Math.sign(ball.x - self.x));
                  client.controls.set("north", Math.sign(ball.y - self.y));
                  client.controls.set("aim", ball.y > 0 ? 768 : 256);
                  client.controls.trigger("kick");
                  if (!kicked) window.nearest = Math.min(nearest, Math.hypot(ball.x - self.x, ball.y - self.y));
                  window.kicked ||= Math.abs(ball.get("vy")) > 10000;
                };
                requestAnimationFrame(frame);""");
        visit.await("kicked");

        assertThat(((Number) visit.run("return nearest")).intValue())
                .as("they touch at 800 mm, and a ball from the past would be run through")
                .isGreaterThan(600);
        visit.browser.await("a stretch with no goal has no mismatch", () -> visit.mismatchesIn(60) == 0);
        visit.await("client.scene.selfTick > client.scene.tick + 15 && client.scene.drawnId(9999) === 9999");
    }

    @Test
    void theOwnGrenadeIsThereAtOnceAndKeepsItsId() {
        start(Visit.servingTheShooter().set("input-buffer", "12"))
                .openBlankPage()
                .connect(GUEST, "{}");
        visit.run("client.controls.send('buy_grenade')");
        visit.await("client.update() && client.controls.ready('throw')");

        Object ids = visit.run("""
                client.controls.trigger("throw");
                const thrownAt = client.scene.selfTick;
                const ids = new Set();
                while (client.update(await new Promise(requestAnimationFrame)) && client.scene.selfTick < thrownAt + 90) {
                  const grenades = client.scene.entities("grenade");
                  if (client.scene.selfTick > thrownAt + 6) ids.add(grenades.map(({ id }) => id).join());
                }
                return [...ids];""");

        assertThat(ids).isEqualTo(List.of("1"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"webtransport", "websocket"})
    void aMapLoadsWithProgressAndIsKeptWhileTheRoomToursItsModes(String transport) {
        start(Visit.servingTheTour(1_000_000).set("input-buffer", "12")).openBlankPage();
        Object progress = visit.run("""
                window.client = await connect(await ticket(), { transport: "%s" });
                window.changes = [];
                client.on("modeChanging", ({ mode }) => changes.push([mode, client.state, client.scene.self.id].join()));
                client.controls.set("walk", 1);
                const seen = new Set();
                while (client.update(await new Promise(requestAnimationFrame)) === "connecting") seen.add(client.progress);
                const frame = (time) => client.update(time) !== "ended" && requestAnimationFrame(frame);
                requestAnimationFrame(frame);
                return [client.endReason, seen.size > 3, client.progress];""".formatted(transport));
        assertThat(progress).isEqualTo(List.of("", true, 1L));
        long sent = visit.total(Total.BYTES_OUT);

        List.of(Map.entry("void", 0), Map.entry("plain", 600_000), Map.entry("", 1_000_000))
                .forEach(leg -> {
                    visit.run("client.controls.send('travel', { mode: '" + leg.getKey() + "' })");
                    visit.await("client.mode === '" + leg.getKey() + "' && client.game?.scenery[0].x === "
                            + leg.getValue());
                    visit.await("client.scene.self.x > 500");
                });

        assertThat(visit.run("return changes"))
                .isEqualTo(List.of("void,connecting,0", "plain,connecting,0", ",connecting,0"));
        assertThat(visit.total(Total.BYTES_OUT) - sent).isLessThan(100_000);
        assertThat(visit.mismatchesIn(30)).isZero();
        browser.assertNoErrors();
    }

    @Test
    void theReadyPageShowsTheLoadingAndPlaysOnInTheNextMode() {
        start(Visit.servingTheTour(4_000_000));
        browser.visit(visit.web().url());
        browser.awaitText("#notice", "Loading the game");
        browser.awaitText("#status", "Playing");

        visit.run("client.controls.send('travel', { mode: 'plain' })");
        visit.await("client.mode === 'plain' && client.state === 'playing'");
        browser.keyDown("w");
        awaitOnServer("it walks", player -> player.x() > 0);
        browser.keyUp("w");
        browser.assertNoErrors();
    }

    @Test
    void aMoveThatIsAMillimetreOffGivesManyMismatches() {
        start(arena().game(new CrookedArena()).set("input-buffer", "12"))
                .openBlankPage()
                .connect(GUEST, "{}");

        assertThat(visit.mismatchesIn(60)).isGreaterThan(30);
    }

    @Test
    void keysAndTheMousePlayTheReadyPageBesideADesktopPlayer() throws IOException {
        start(arena().key(KEY)).sitDown("?name=%3Cb%3EAda&room=den");
        byte[] token = TokenIssuer.withKey(KEY)
                .token()
                .server(visit.server.address())
                .room("den")
                .name("Desk")
                .issue();
        try (GameClient desktop = GameClient.connect(token, new ArenaFactory(), new ClientListener() {})) {
            browser.await("each sees the other", () -> {
                desktop.update();
                return browser.texts(".scoreboard .name").containsAll(List.of("<b>Ada", "Desk"));
            });
        }

        browser.keyDown(Keys.SPACE);
        awaitOnServer("the jet is on", player -> player.is(Arena.JET));
        browser.keyUp(Keys.SPACE);
        awaitOnServer("the jet is off", player -> !player.is(Arena.JET));
        visit.run("window.outcomes = []; client.on('actionSettled', ({ outcome }) => outcomes.push(outcome))");
        browser.click(browser.spot("#screen", 0.5, 0.01));
        visit.await("outcomes.length > 0");

        assertThat(visit.run("return outcomes")).isEqualTo(List.of("done"));
        assertThat(browser.text("#game")).isEqualTo("arena in den");
        assertThat(browser.text("#transport")).isEqualTo("WebTransport");
        browser.assertNoErrors();

        browser.visit("about:blank");
        browser.await("the closed page has left", () -> visit.server.connections() == 0);
    }

    @Test
    void thumbsRunFlyAndFireAtOnce() {
        browser.resize(Browser.Screen.PHONE);
        start(arena()).sitDown("");
        visit.run("window.shots = 0; client.on('actionSettled', () => window.shots++)");
        browser.tap(browser.spot("#screen", 0.5, 0.02));
        visit.await("shots > 0");
        assertThat(List.of("#stick", "#buttons button", "#status", ".gauge")).allMatch(browser::isInView);
        assertThat(browser.texts("#buttons button")).containsExactly("jet");

        browser.touchDown(browser.spot("#stick", 0.1, 0.5), browser.centre("#buttons button"));
        awaitOnServer("it runs left with the jet on", player -> player.get(Arena.RUN) == -1 && player.is(Arena.JET));
        browser.touchUp();
        awaitOnServer("it has let go", player -> player.get(Arena.RUN) == 0 && !player.is(Arena.JET));
        browser.assertNoErrors();
    }

    @ParameterizedTest
    @ValueSource(strings = {"webtransport", "websocket"})
    void aHiddenTabOutlastsItsTimeoutWithItsKeysLetGoAndThenCatchesUp(String transport) throws InterruptedException {
        start(arena().key(KEY)).openBlankPage();
        String impatient = TokenIssuer.withKey(KEY)
                .token()
                .server(visit.server.address())
                .timeout(Duration.ofSeconds(3))
                .ticket(visit.server.webAddress().orElseThrow(), visit.server.webHashes());
        visit.connect(impatient, "{ transport: '" + transport + "' }").run("""
                const frame = (time) => client.update(time) !== "ended" && requestAnimationFrame(frame);
                requestAnimationFrame(frame);
                document.onvisibilitychange = () => (window.wasHidden ||= document.hidden);
                client.controls.set("run", 1);""");
        awaitOnServer("it runs", player -> player.get(Arena.RUN) == 1);

        String tab = browser.driver().getWindowHandle();
        browser.driver().switchTo().newWindow(WindowType.TAB);
        try {
            awaitOnServer("it has let go", player -> player.get(Arena.RUN) == 0);
            Thread.sleep(7000);
        } finally {
            browser.driver().close();
            browser.driver().switchTo().window(tab);
        }

        assertThat(visit.run("return [wasHidden, client.state]")).isEqualTo(List.of(true, "playing"));
        assertThat(visit.total(Total.MIGRATIONS)).as("new connections").isZero();
        visit.run("client.controls.set('run', -1)");
        awaitOnServer("it runs again", player -> player.get(Arena.RUN) == -1);
        long tick = visit.server
                .host()
                .ask(server -> server.core().rooms().get(0).world().tick())
                .join();
        visit.await("client.scene.tick >= " + tick);
    }

    @Test
    void aTicketFromBeforeARotationStillWorksAndThoseWhoPlayStay() {
        start(arena()).openBlankPage().connect(GUEST, "{ transport: 'webtransport' }");
        visit.run(
                "window.earlier = client; window.whole = await ticket(); window.stale = await ticket(); stale.hashes.pop()");
        List<String> before = visit.server.webHashes();

        visit.web().renew(Instant.now().plus(Duration.ofDays(5)));
        visit.connect("whole", "{ transport: 'webtransport' }");

        assertThat(visit.server.webHashes().get(0)).isEqualTo(before.get(1));
        assertThat(visit.run("return earlier.update()")).isEqualTo("playing");
        assertThat(visit.failureOf("await connect(stale, { transport: 'webtransport' })"))
                .contains("the ticket stale");
    }

    @Test
    void whereUdpIsBlockedItPlaysOverWebSocket() throws IOException {
        start(arena().set("web-origin", "*")).openBlankPage();
        try (TcpOnlyRelay relay = new TcpOnlyRelay(visit.web().address())) {
            visit.connect("{ ...await ticket(), web: '" + relay.address() + "' }", "{}");
            assertThat(visit.run("return client.transport")).isEqualTo("websocket");

            long self = (long) browser.number("client.scene.self.id");
            relay.cutConnections();
            browser.await("it has dialled again", () -> visit.web().counters().opened(Carrier.WEBSOCKET) == 2);
            visit.awaitSnapshots(30);
            assertThat(visit.run("return [client.state, client.scene.self.id]")).isEqualTo(List.of("playing", self));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"webtransport", "websocket"})
    void aPageOfAnotherOriginPlaysOnlyIfItIsNamed(String transport) throws IOException {
        byte[] module = Files.readAllBytes(Sites.arena().resolve("game.js"));
        HttpServer.Responder site = request -> {
            var response = request.uri().equals("/game.js")
                    ? Reply.ok("text/javascript", module)
                    : Reply.ok("text/html", "<title>Elsewhere</title>".getBytes(StandardCharsets.UTF_8));
            response.headers().remove("content-security-policy");
            return CompletableFuture.completedFuture(response);
        };
        try (HttpServer elsewhere = HttpServer.forPage(Addresses.parse("127.0.0.1:0"), site)) {
            String options = "{ transport: '" + transport + "' }";
            Function<GameServerBuilder, String> ticketAt = server -> {
                start(server.key(KEY));
                browser.visit(elsewhere.url());
                visit.run("window.connect = (await import('/game.js')).connect");
                return TokenIssuer.withKey(KEY)
                        .token()
                        .server(visit.server.address())
                        .ticket(visit.server.webAddress().orElseThrow(), visit.server.webHashes());
            };

            String refused = ticketAt.apply(arena());
            assertThat(visit.failureOf("await connect(" + refused + ", " + options + ")"))
                    .contains("origin", "--web-origin");
            assertThat(visit.web().counters().refused(Refusal.ORIGIN)).isPositive();
            assertThat(visit.failureOf("await fetch('" + visit.web().url() + "ticket')"))
                    .containsIgnoringCase("fetch");
            visit.close();

            String welcome = ticketAt.apply(arena().set("web-origin", elsewhere.url()));
            visit.connect(welcome, options);
            visit.connect("await (await fetch('" + visit.web().url() + "ticket')).text()", options);
        }
    }

    @Test
    void aPageAtLocalhostGetsWebTransportToo() {
        start(arena());
        browser.visit(visit.web().url().replace("127.0.0.1", "localhost"));
        browser.awaitText("#status", "Playing");

        assertThat(browser.text("#transport")).isEqualTo("WebTransport");
    }

    Visit start(GameServerBuilder server) {
        visit = new Visit(browser, server);
        return visit;
    }

    static GameServerBuilder arena() {
        return Visit.serving(Sites.arena());
    }

    void awaitOnServer(String what, Function<Entity, Boolean> holds) {
        browser.await(
                what,
                () -> visit.server
                        .host()
                        .ask(server -> server.core().rooms().stream()
                                .flatMap(room -> room.world().players().stream())
                                .anyMatch(holds::apply))
                        .join());
    }
}
