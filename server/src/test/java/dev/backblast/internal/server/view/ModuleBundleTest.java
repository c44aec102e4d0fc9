package dev.backblast.internal.server.view;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;

class ModuleBundleTest {
    @Test
    void aModuleThatTwoOthersImportRunsOnceAndBeforeThem() {
        String script = bundle(Map.of(
                "main.js", "import { b } from \"./b.js\";\nimport {\n  c as d,\n} from \"./c.js\";\nmain();",
                "b.js", "import { c } from \"./c.js\";\nexport function b() {}",
                "c.js", "export const c = `$1`;"));

        assertThat(script).containsOnlyOnce("const c = `$1`;").containsSubsequence("`$1`", "b() {}", "c: d", "main();");
    }

    @Test
    void aCycleOrAFormThatItCannotJoinIsRefusedByName() {
        assertThatThrownBy(() -> bundle(Map.of("main.js", "import { a } from \"./main.js\";")))
                .hasMessageContaining("main.js imports itself");
        assertThatThrownBy(() -> bundle(Map.of("main.js", "export let a = 1;")))
                .hasMessageContaining("export let a = 1;");
    }

    private static String bundle(Map<String, String> sources) {
        return ModuleBundle.of("main.js", sources::get);
    }
}
