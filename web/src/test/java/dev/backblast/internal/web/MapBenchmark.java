package dev.backblast.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.internal.browser.Browser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How long a browser takes from {@code connect} to its first frame on {@code lte}, with a map that does not compress. */
class MapBenchmark {
    private static final int RUNS = 20;

    @ParameterizedTest
    @ValueSource(strings = {"chromium", "firefox"})
    void join(String name) throws IOException {
        List<Long> millis = new ArrayList<>();
        try (Browser browser = BrowserBenchmark.open(name);
                Visit visit = new Visit(browser, Visit.servingTheTour(300 << 10).set("web-origin", "*"))) {
            for (int seed = 0; seed < RUNS; seed++) {
                try (SlowRelay relay = new SlowRelay()) {
                    relay.passTo(visit.web().address(), "lte", seed);
                    Number taken = (Number) visit.openBlankPage().run("""
                            const through = { ...await ticket(), web: "%s" };
                            const start = performance.now();
                            window.client = await connect(through, { transport: "webtransport" });
                            while (client.update(await new Promise(requestAnimationFrame)) === "connecting");
                            return performance.now() - start;""".formatted(relay.address()));
                    assertThat(visit.run("return client.state")).isEqualTo("playing");
                    millis.add(taken.longValue());
                }
            }
        }
        System.out.println(name + " joined after these milliseconds: "
                + millis.stream().sorted().toList());
    }
}
