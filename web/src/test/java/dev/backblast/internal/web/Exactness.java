package dev.backblast.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.internal.browser.Browser;
import dev.backblast.internal.web.compiler.JavaScriptCompiler;
import example.quirks.Sums;
import java.util.List;

/** Runs {@link Sums} on the JVM and in a browser, which must agree to the last bit. */
final class Exactness {
    private static final JavaScriptCompiler.Compiled COMPILED = JavaScriptCompiler.compile(Sums.class, Sums.class);

    private Exactness() {}

    static void check(Browser browser) {
        assertThat(COMPILED.errors()).isEmpty();
        assertThat(COMPILED.warnings()).isEmpty();
        List<String> onTheJvm = Sums.all().lines().toList();

        String inTheBrowser = (String) browser.script(
                "const exports = {}; new Function('exports', arguments[0])(exports); return exports.all()",
                COMPILED.script());

        assertThat(onTheJvm).hasSizeGreaterThan(50);
        assertThat(inTheBrowser.lines().filter(line -> !onTheJvm.contains(line)))
                .as("sums that differ")
                .isEmpty();
        assertThat(inTheBrowser).hasLineCount(onTheJvm.size());
    }
}
