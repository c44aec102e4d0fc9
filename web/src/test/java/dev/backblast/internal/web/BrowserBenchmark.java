package dev.backblast.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.internal.browser.Browser;
import dev.backblast.internal.swarm.cli.BotsMain;
import dev.backblast.server.GameServerBuilder;
import dev.backblast.token.TokenIssuer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Prints the browser's figures of {@code docs/performance.md}, in about ten minutes. It runs only when it is named. */
class BrowserBenchmark {
    private static final int MINUTE_OF_SNAPSHOTS = 1800;
    private static final String GUEST = "await ticket()";

    /**
     * Times all that a game asks of the client on a frame, while it runs about and fires. For the first 40 s, the server's
     * and the bots' JIT compilers would take the browser's core.
     */
    private static final String TIMED_FRAMES = """
            const times = [];
            for (let frame = 0; frame < 3600; frame++) {
              const time = await new Promise(requestAnimationFrame);
              const start = performance.now();
              client.update(time);
              client.controls.set("run", Math.sign(Math.sin(frame / 40)));
              client.controls.set("jet", frame % 200 < 50);
              client.controls.set("aim", frame);
              client.controls.trigger("fire");
              const { self, others } = client.scene;
              for (const player of [self, ...others]) window.sum = player.x + player.get("health") + player.get("aim");
              for (const rocket of client.scene.entities("rocket")) window.sum = rocket.x;
              if (frame >= 2400) times.push(performance.now() - start);
            }
            times.sort((a, b) => a - b);
            const [median, p99] = [0.5, 0.99].map((share) => times[Math.floor(share * times.length)].toFixed(2));
            const mean = (times.reduce((a, b) => a + b) / times.length).toFixed(2);
            return `median ${median} ms, mean ${mean} ms, p99 ${p99} ms, with ${client.scene.others.length} others`;""";

    @ParameterizedTest
    @ValueSource(strings = {"Chromium", "Firefox"})
    void mismatches(String name) {
        try (Browser browser = open(name)) {
            print(name, "mismatches, arena", minute(browser, Visit.serving(Sites.arena())));
            print(name, "mismatches, shooter", minute(browser, Visit.servingTheShooter(), "fire", "reload", "swap"));
            print(
                    name,
                    "mismatches, a wrong move",
                    minute(browser, Visit.serving(Sites.arena()).game(new CrookedArena())));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"Chromium", "Firefox"})
    void frames(String name, @TempDir Path folder) throws IOException {
        Path key = Files.writeString(folder.resolve("key"), TokenIssuer.newKey());
        try (Browser browser = open(name);
                Visit visit = new Visit(browser, Visit.serving(Sites.arena()).set("key-file", key.toString()))) {
            Process bots = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-cp",
                            System.getProperty("java.class.path"),
                            BotsMain.class.getName(),
                            "swarm",
                            "--bots=15",
                            "--duration=2m",
                            "--key-file=" + key,
                            "--server=" + visit.server.address())
                    .redirectErrorStream(true)
                    .redirectOutput(folder.resolve("swarm.log").toFile())
                    .start();
            try {
                browser.await("the bots are in", () -> visit.server.connections() == 15);
                print(
                        name,
                        "a frame",
                        visit.openBlankPage().connect(GUEST, "{}").run(TIMED_FRAMES));
            } finally {
                bots.destroyForcibly();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"Chromium", "Firefox"})
    void fallback(String name) throws IOException {
        try (Browser browser = open(name);
                Visit visit = new Visit(browser, Visit.serving(Sites.arena()).set("web-origin", "*"));
                TcpOnlyRelay relay = new TcpOnlyRelay(visit.web().address())) {
            for (int round = 0; round < 3; round++) {
                List<?> found = (List<?>) visit.openBlankPage().run("""
                        const blocked = { ...await ticket(), web: "%s" };
                        const start = performance.now();
                        const client = await connect(blocked);
                        while (client.update() === "connecting") await new Promise(requestAnimationFrame);
                        return [client.state, client.transport, Math.round(performance.now() - start)];""".formatted(relay.address()));
                assertThat(found.subList(0, 2)).isEqualTo(List.of("playing", "websocket"));
                print(name, "playing with UDP blocked, after ms", found.get(2));
            }
        }
    }

    /** A deep buffer, since a browser that shares two cores with its server would otherwise starve it now and then. */
    private static String minute(Browser browser, GameServerBuilder server, String... actions) {
        try (Visit visit = new Visit(browser, server.set("input-buffer", "12"))) {
            visit.openBlankPage().connect(GUEST, "{}").playAtRandom(actions);
            return visit.mismatchesIn(MINUTE_OF_SNAPSHOTS) + " in " + MINUTE_OF_SNAPSHOTS + " snapshots";
        }
    }

    static Browser open(String name) {
        return name.equals("Firefox") ? Browser.openFirefoxOrSkip() : Browser.openOrSkip(Browser.Screen.DESKTOP);
    }

    private static void print(String browser, String what, Object figure) {
        System.out.println("| " + browser + " | " + what + " | " + figure + " |");
    }
}
