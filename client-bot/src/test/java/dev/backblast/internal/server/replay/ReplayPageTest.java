package dev.backblast.internal.server.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.arena.Arena;
import dev.backblast.game.EntityView;
import dev.backblast.game.Kind;
import dev.backblast.internal.browser.Browser;
import dev.backblast.internal.browser.InBrowser;
import dev.backblast.internal.server.http.HttpServer;
import dev.backblast.internal.server.record.Mark;
import dev.backblast.play.Playground;
import dev.backblast.play.Stage;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Backstage;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.TestBot;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The page in a browser, worked by keys, mouse and touch. */
@ExtendWith(BackblastExtension.class)
class ReplayPageTest extends InBrowser {
    private static final int ROLLBACK_COLOUR = 0xC084FC;
    private static final int GHOST_COLOUR = 0xF87171;

    @TempDir
    Path folder;

    @AfterEach
    void checkConsole() {
        browser.assertNoErrors();
    }

    @Test
    void theServedPageShowsWhatTheServerHadWhereverItIsSought(Match match) throws IOException {
        TestBot hero = match.bot().behavior("fighter").name("hero").link("lte").join();
        match.bot().behavior("fighter").join(5);
        Map<Long, List<String>> truth = new HashMap<>();
        for (int tick = 0; tick < 25 * 60; tick++) {
            EntityView player = hero.onServer();
            truth.put(
                    match.world().tick(),
                    Stream.concat(Arena.PLAYER.fields().stream(), Arena.INPUT.fields().stream())
                            .map(field -> String.valueOf(player.get(field)))
                            .toList());
            match.advance(1);
        }

        try (RecordingFile file = RecordingFile.open(Backstage.saveRecording(match, folder.resolve("a")));
                HttpServer server = serve(file, 0)) {
            browser.visit(server.url());
            browser.awaitText("#players", "hero");
            browser.click("#back");
            browser.type("b");
            for (double share : new double[] {0.9, 0.1, 0.5, 0.33, 0.71}) {
                browser.click(browser.spot("#seek", share, 0.5));
                long tick = shownTick();

                assertThat((double) tick - file.span().first())
                        .isCloseTo(share * file.span().length(), Offset.offset(5.0));
                assertThat(browser.texts("#values dd")).isEqualTo(truth.get(tick));
                browser.type(Keys.ARROW_RIGHT);
                assertThat(shownTick()).isEqualTo(tick + 1);
                assertThat(browser.texts("#values dd")).isEqualTo(truth.get(tick + 1));
            }
            browser.visit("about:blank");
        }
    }

    @Test
    void footageThatFailedToLoadIsShownOnceItsServerIsBack(Match match) throws IOException {
        match.bot().join();
        match.advance(Duration.ofSeconds(40));

        try (RecordingFile file = RecordingFile.open(Backstage.saveRecording(match, folder.resolve("a")))) {
            int port;
            try (HttpServer server = serve(file, 0)) {
                port = URI.create(server.url()).getPort();
                browser.visit(server.url());
                browser.awaitText("#tick", "tick");
                browser.click("#back");
            }
            browser.type(Keys.END);
            browser.awaitText("#notice", "its server has stopped");

            try (HttpServer again = serve(file, port)) {
                assertThat(again.url()).contains(":" + port);
                assertThat(shownTick()).isEqualTo(file.span().last());
                assertThat(browser.text("#notice")).isEmpty();
                browser.reset(Browser.Screen.DESKTOP); // The console has the refused loads.
            }
        }
    }

    @Test
    void aStoredRecordingPlaysPausesStepsAndFindsItsTroubles() throws IOException {
        Decoded decoded = new Decoded(RecordingFileTest.golden(folder));
        long first = decoded.frames(0).firstKey();
        long last = decoded.frames(0).lastKey();
        visit(RecordingFileTest.golden(folder), Optional.empty());
        browser.type("+", "+");
        assertThat(browser.find("#speed").getDomProperty("value")).isEqualTo("4");
        browser.awaitText("#tick", "tick " + last);
        browser.awaitText("#play", "Play");

        browser.click("#back");
        assertThat(shownTick()).isEqualTo(last - 1);
        browser.keyDown(Keys.SHIFT);
        browser.type(Keys.ARROW_LEFT);
        browser.keyUp(Keys.SHIFT);
        assertThat(shownTick()).isEqualTo(last - 61);
        browser.type(Keys.HOME, Keys.ARROW_LEFT);
        assertThat(shownTick()).isEqualTo(first);

        browser.type("------ ");
        browser.await("it plays", () -> shownTick() > first);
        browser.type(" ", Keys.HOME, "n");
        assertThat(shownTick())
                .isEqualTo(decoded.marks(Mark.Type.STARVED).get(0).tick());

        assertThat(browser.texts("#lane-names button"))
                .startsWith(
                        "rollbacks " + decoded.marks(Mark.Type.ROLLBACK).size(),
                        "ghost shots " + decoded.marks(Mark.Type.GHOST_SHOT).size(),
                        "starved ticks " + decoded.marks(Mark.Type.STARVED).size());
        assertThat(pixels("lanes.children[0]", ROLLBACK_COLOUR)).isPositive();
        assertThat(pixels("lanes.children[1]", GHOST_COLOUR)).isPositive();
        browser.click("#lane-names button:nth-child(2)");
        assertThat(shownTick())
                .isEqualTo(decoded.marks(Mark.Type.GHOST_SHOT).get(0).tick());
        assertThat(browser.text("#journal")).containsPattern("ghost shots?: bots-");
    }

    @Test
    void aGhostShotOfThePickedBotIsInViewWithItsCauseAndItsOutageIsOneStop(Match match) throws IOException {
        match.bot()
                .behavior("gunner")
                .link("delay=20ms,jitter=10ms,outage=2500ms@4s")
                .join();
        match.advance(Duration.ofSeconds(12));
        browser.resize(Browser.Screen.LARGE);
        visit(Backstage.saveRecording(match, folder.resolve("a")), Optional.of("failed"));
        browser.watchPaintedTexts();

        browser.type(Keys.HOME);
        browser.click("#lane-names button:nth-child(2)");
        browser.awaitPainted("ghost shot: player-0's fire was lost on the way");
        assertThat(browser.text("#lane-names button:nth-child(2)"))
                .isEqualTo("ghost shots " + Math.round(match.metric("shots_ghost")));
        assertThat(browser.text("#journal"))
                .contains("was lost on the way", "the server had no input from player-0 for 2.5 s");
        assertThat(browser.isInView("#journal li")).isTrue();
        assertThat(browser.texts("#picked h2, #players .name, #bots :checked"))
                .containsExactly("player-0", "player-0", "player-0");
    }

    @Test
    void eachStallIsOneStopAndSlightRollbacksStayOutOfTheJournal(Match match) throws IOException {
        match.bot().behavior("fighter").link("delay=20ms,stall=900ms@20s").join();
        match.bot().behavior("fighter").link("wifi").join(3);
        match.advance(Duration.ofSeconds(25));
        visit(Backstage.saveRecording(match, folder.resolve("a")), Optional.of("failed"));
        assertThat(browser.text("#journal")).contains("no input from player-0").doesNotContain(" 0.0");

        browser.script("location.hash = 't=19.9&bot=player-0'");
        browser.awaitText("#time", "00:19.90");
        browser.type("n");
        long first = shownTick();
        browser.type("n");
        assertThat(shownTick() - first)
                .satisfiesAnyOf(
                        gap -> assertThat(gap).isZero(), gap -> assertThat(gap).isGreaterThan(80));
    }

    @Test
    void theScoreboardSaysOfASilentPlayerAndAHeldSeatWhatTheLiveViewDoes(MatchBuilder builder) throws IOException {
        Match match = builder.rejoinGrace(Duration.ofMinutes(1)).start();
        match.bot().name("well").link("delay=50ms").join();
        match.bot().name("gone").link("delay=50ms,outage=1m@3s").join();
        match.advance(Duration.ofSeconds(20));
        visit(Backstage.saveRecording(match, folder.resolve("a")), Optional.of("failed"));
        String gone = "#players tbody tr:first-child";
        assertThat(browser.text(gone)).contains("goneseat held").endsWith("–––");

        browser.script("location.hash = 't=3.95'");
        browser.awaitText(gone, "gonesilent 1 s");
        assertThat(browser.text(gone)).endsWith("–––");
        assertThat(browser.text("#players tbody tr:last-child")).containsPattern("1\\d\\d ms");
    }

    @Test
    void aReloadKeepsTheTimeAndTheBot() throws IOException {
        visit(RecordingFileTest.golden(folder), Optional.empty());
        browser.click("#back");
        browser.type("b", "b");
        browser.click(browser.spot("#seek", 0.6, 0.5));
        long tick = shownTick();
        String bot = browser.text("#picked h2");
        browser.script("return new Promise((kept) => setTimeout(kept, 700))");

        browser.driver().navigate().refresh();
        assertThat(shownTick()).isEqualTo(tick);
        assertThat(browser.text("#picked h2")).isEqualTo(bot);
    }

    @Test
    void aPickedBotsPictureLiesOverTheServersAndMeetsItWithoutTheDelay(Match match) throws IOException {
        match.bot().name("watcher").link("delay=150ms").join();
        TestBot runner = match.bot().name("runner").join();
        match.advance(Duration.ofSeconds(3));
        runner.behave(
                (scene, controls) -> controls.set(Arena.RUN, runner.onServer().x() < 40_000 ? 1 : -1));
        match.advance(Duration.ofSeconds(1));
        visit(Backstage.saveRecording(match, folder.resolve("a")), Optional.of("expected <b>1</b>"));

        assertThat(shownTick()).isEqualTo(match.world().tick());
        assertThat(browser.text("#failure pre")).isEqualTo("expected <b>1</b>");
        assertThat(browser.text("#picked h2")).isEqualTo("watcher");
        assertThat(Integer.parseInt(browser.texts("#sight dd").get(0).replace(" ms", "")))
                .isBetween(200, 300);
        assertThat(browser.texts("#sight dd").get(3)).matches("0\\.0\\d m");
        String apart = stagePicture();
        browser.click("#line-up");
        assertThat(stagePicture()).isNotEqualTo(apart);

        browser.click("#players tbody tr:first-child button");
        browser.awaitText("#picked h2", "runner");
        assertThat(browser.find("#bots").getDomProperty("value")).isEqualTo("runner");
    }

    @Test
    void aPredictedBallIsPaintedWithBothOfItsContexts(MatchBuilder builder) throws IOException {
        Match match = builder.game(Playground.withABallAndRivals()).start();
        match.bot().link("delay=50ms").join();
        match.advance(Duration.ofSeconds(3));
        match.edit(world -> world.entities(Playground.BALL).get(0).add(Playground.ROLLING.y(), 3000));
        match.advance(30);
        visit(Backstage.saveRecording(match, folder.resolve("a")), Optional.of("the ball has moved"));

        assertThat(shownTick()).isEqualTo(match.world().tick());
        browser.awaitFrame();
        browser.script("""
                window.copy = new OffscreenCanvas(stage.width, stage.height);
                copy.getContext("2d", { willReadFrequently: true }).drawImage(stage, 0, 0);""");
        assertThat(List.of(0xF9A8D4, ROLLBACK_COLOUR, 0x4ADE80))
                .allSatisfy(colour -> assertThat(pixels("copy", colour)).isPositive());
    }

    @Test
    void aPhoneCanWorkItAndNamesAndChatStayText(MatchBuilder builder) throws IOException {
        String name = "<img src=x>";
        String chat = "</script><h1>é&amp;</h1>";
        Match match = builder.game(Stage.factory(Stage.Referee::new)).start();
        TestBot talker = match.bot().name(name).room("<i>room").join();
        match.advance(Duration.ofSeconds(2));
        Kind say = match.game().schema().commands().get(0);
        talker.controls().send(say).set(say.fields().get(0), chat);
        match.advance(Duration.ofSeconds(2));
        browser.resize(Browser.Screen.PHONE);
        visit(Backstage.saveRecording(match, folder.resolve("a")), Optional.of("failed"));
        long last = shownTick();

        assertThat(browser.text("#journal")).contains(chat, name + " joined");
        assertThat(browser.text("#subject")).contains("<i>room");
        assertThat(browser.texts("img, i, main h1")).isEmpty();
        assertThat(browser.isInView("header > :not([hidden]), .transport > *, #seek, #lane-names button"))
                .isTrue();
        browser.tap("#back");
        browser.awaitText("#tick", "tick " + (last - 1));
        browser.swipe(browser.spot("#seek", 0.9, 0.5), browser.spot("#seek", 0.25, 0.5));
        assertThat(last - shownTick()).isBetween(175L, 190L);
        assertThat(browser.text("#journal")).doesNotContain(chat);
        browser.tap("#play");
        browser.awaitText("#tick", "tick " + last);
    }

    private static HttpServer serve(RecordingFile file, int port) throws IOException {
        return ReplayServer.start(file, file.span(), new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
    }

    private void visit(Path recording, Optional<String> failure) throws IOException {
        try (RecordingFile file = RecordingFile.open(recording)) {
            ReplayPage.write(file, file.span(), failure, folder.resolve("page.html"));
        }
        browser.visit(folder.resolve("page.html"));
        browser.awaitText("#tick", "tick");
    }

    /** Waits until the stage has caught up with the playhead. */
    private static long shownTick() {
        AtomicReference<Object> tick = new AtomicReference<>();
        browser.await("the footage is loaded", () -> {
            browser.awaitFrame();
            tick.set(browser.script(
                    "return tick.textContent === `tick ${seek.ariaValueNow}` ? seek.ariaValueNow : null"));
            return tick.get() != null;
        });
        return Long.parseLong((String) tick.get());
    }

    private static String stagePicture() {
        browser.awaitFrame();
        return (String) browser.script("return stage.toDataURL()");
    }

    private static double pixels(String canvas, int rgb) {
        return browser.number("""
                ((canvas) => new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer))(
                    %s).filter((pixel) => pixel === %d).length""".formatted(canvas, Integer.toUnsignedLong(Integer.reverseBytes(rgb << 8 | 0xFF))));
    }
}
