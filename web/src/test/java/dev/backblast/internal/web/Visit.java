package dev.backblast.internal.web;

import dev.backblast.internal.browser.Browser;
import dev.backblast.internal.connection.NetcodeCounters.Total;
import dev.backblast.internal.server.service.Service;
import dev.backblast.internal.server.web.WebEndpoint;
import dev.backblast.server.GameServer;
import dev.backblast.server.GameServerBuilder;
import example.tour.Tour;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;

/** A server that serves a site and lets guests in, and a browser that has come to play on it. */
final class Visit implements AutoCloseable {
    /** With no fillers and one long round, the shooter's rules leave a lone player alone. */
    static final String QUIET_SHOOTER = "fillers = false\nround_time = '1h'\ndoor_delay = '1s'";

    /** Plays at random on each frame, with whatever input and actions the game has. */
    private static final String MONKEY = """
            window.monkey = () => {
              const frame = (time) => {
                if (client.update(time) === "ended") return;
                requestAnimationFrame(frame);
                if (!client.game) return;
                for (const [name, { min, max }] of Object.entries(client.game.input)) {
                  if (Math.random() < 0.05) client.controls.set(name, min + Math.floor(Math.random() * (max - min + 1)));
                }
                for (const action of arguments[0]) if (Math.random() < 0.05) client.controls.trigger(action);
              };
              requestAnimationFrame(frame);
            };
            monkey();""";

    final Browser browser;
    final Service server;

    Visit(Browser browser, GameServerBuilder settings) {
        this.browser = browser;
        server = (Service) settings.start();
    }

    static GameServerBuilder serving(Path site) {
        return GameServer.builder()
                .bind("127.0.0.1:0")
                .web("127.0.0.1:0")
                .set("web-root", site.toString())
                .set("guests", "true");
    }

    static GameServerBuilder servingTheShooter() {
        return servingTheExample("shooter").gameConfig(QUIET_SHOOTER);
    }

    /** The server's own map does not compress. That of the mode "plain" does, and that of "void" is empty. */
    static GameServerBuilder servingTheTour(int mapBytes) {
        byte[] noise = new byte[mapBytes];
        new SplittableRandom(1).nextBytes(noise);
        return serving(Sites.ofATestGame(new Tour()))
                .game(new Tour())
                .gameConfig("map = 'noise'")
                .gameFile("noise", noise)
                .mode("plain", "map = 'plain'")
                .gameFile("plain", "0,0,1,".repeat(100_000).getBytes(StandardCharsets.UTF_8))
                .mode("void", "map = 'void'")
                .gameFile("void", new byte[0]);
    }

    static GameServerBuilder servingTheExample(String name) {
        return serving(Sites.example(name))
                .set("game-jar", Sites.exampleJar(name).toString());
    }

    WebEndpoint web() {
        return server.host().web().orElseThrow();
    }

    long total(Total total) {
        return server.host()
                .ask(ticks -> ticks.core().netcode().counters().get(total))
                .join();
    }

    /** Opens the ready page, and waits until it plays. */
    Visit sitDown(String query) {
        browser.visit(web().url() + query);
        browser.awaitText("#status", "Playing");
        return this;
    }

    /** Opens a page with no script, which then has {@code connect}, and {@code ticket()} to fetch one. */
    Visit openBlankPage() {
        browser.visit(web().url() + "blank.html");
        browser.script("""
                window.ticket = () => fetch("/ticket?name=Ada").then((answer) => answer.json());
                return import("/game.js").then(({ connect }) => void (window.connect = connect));""");
        return this;
    }

    /** Makes the page's {@code client}, with a ticket and options as JavaScript, and waits until it plays. */
    Visit connect(String ticket, String options) {
        run("window.client = await connect(" + ticket + ", " + options + ")");
        await("client.update() === 'playing'");
        return this;
    }

    void playAtRandom(String... actions) {
        browser.script(MONKEY, (Object) List.of(actions));
    }

    /** Runs statements that may await, and gives what they return. */
    Object run(String statements) {
        return browser.script("return (async () => {" + statements + "})()");
    }

    /** The message of what the statements throw. */
    String failureOf(String statements) {
        return (String)
                run("try {" + statements + "; return 'nothing was thrown'; } catch (error) { return error.message; }");
    }

    void await(String expression) {
        browser.await(expression, () -> (Boolean) browser.script("return Boolean(" + expression + ")"));
    }

    int stat(String name) {
        return (int) browser.number("client.stats." + name);
    }

    /** Plays on until so many snapshots in a row have come with no starved input, and counts their mismatches. */
    int mismatchesIn(int snapshots) {
        int[] found = {0};
        browser.await("a stretch of play has no starved input", () -> {
            awaitSnapshots(45); // The server tells of starvation once a second.
            int starved = stat("starvedTicks");
            int before = stat("mismatches");
            awaitSnapshots(snapshots);
            found[0] = stat("mismatches") - before;
            awaitSnapshots(45);
            return stat("starvedTicks") == starved;
        });
        return found[0];
    }

    void awaitSnapshots(int more) {
        browser.script("""
                const until = client.stats.snapshots + arguments[0];
                return new Promise((done) => {
                  const timer = setInterval(() => client.stats.snapshots >= until && done(clearInterval(timer)), 50);
                });""", more);
    }

    @Override
    public void close() {
        browser.visit("about:blank");
        server.close();
    }
}
