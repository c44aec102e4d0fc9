package dev.backblast.internal.play;

import dev.backblast.internal.browser.Browser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/**
 * Prints how many animation frames of the arena pass from a key or a click until the page draws its effect, and how
 * many frames repeat the picture before. Maven runs it only when it is named: see docs/performance.md.
 */
class KeyLatencyBenchmark {
    private static final int PRESSES = 50;
    private static final long REST_MILLIS = 400;

    /** Counts the frames after each press, up to and including the first that shows it. */
    private static final String STOPWATCH = """
            window.results = { move: [], fire: [], frames: 0, repeats: 0 };
            let press, last;
            addEventListener("keydown", () => (press = { list: results.move, x: own().x, frames: 0 }));
            addEventListener("mousedown", () => (press = { list: results.fire, frames: 0 }));
            watchers = [({ entities, flashes }) => {
              results.frames++;
              results.repeats += entities === last;
              last = entities;
              if (!press) return;
              press.frames++;
              if (press.list === results.move ? own().x !== press.x : flashes.some(({ age }) => age < 0.1)) {
                press.list.push(press.frames);
                press = undefined;
              }
            }]""";

    @Test
    void measure(@TempDir Path folder) throws IOException, InterruptedException {
        Path config = Files.writeString(folder.resolve("range.toml"), """
                [launcher]
                cooldown = "250ms"
                [map]
                width = 200
                height = 200
                spawn = [{ x = 100, y = 0 }]
                """);
        try (Browser browser = Browser.openOrSkip(Browser.Screen.DESKTOP);
                PlayRun run = new PlayRun(
                        "--game", "arena", "--game-config", config.toString(), "--bots", "0", "--link", "delay=50ms")) {
            PageProbe.sitDown(browser, run.url());
            Browser.Spot sky = browser.spot("#screen", 0.5, 0.05);
            Thread.sleep(5 * REST_MILLIS);
            browser.script(STOPWATCH);
            long startNanos = System.nanoTime();
            for (int i = 0; i < PRESSES; i++) {
                Keys key = i % 2 == 0 ? Keys.LEFT : Keys.RIGHT;
                browser.keyDown(key);
                PageProbe.awaitTrue(browser, "results.move.length > " + i);
                browser.keyUp(key);
                browser.click(sky);
                PageProbe.awaitTrue(browser, "results.fire.length > " + i);
                Thread.sleep(REST_MILLIS);
            }
            for (String effect : List.of("move", "fire")) {
                List<?> frames = (List<?>) browser.script("return results." + effect);
                System.out.println(effect + ", frames=presses: "
                        + frames.stream()
                                .collect(Collectors.groupingBy(Long.class::cast, TreeMap::new, Collectors.counting())));
            }
            double frames = browser.number("results.frames");
            System.out.printf(
                    "%.1f frames a second, of which %.2f%% repeat a picture%n",
                    1e9 * frames / (System.nanoTime() - startNanos), 100 * browser.number("results.repeats") / frames);
        }
    }
}
