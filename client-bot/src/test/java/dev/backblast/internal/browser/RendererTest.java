package dev.backblast.internal.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.backblast.arena.ArenaFactory;
import dev.backblast.internal.server.launch.Games;
import dev.backblast.internal.server.view.GameJson;
import dev.backblast.internal.server.view.OfflinePage;
import dev.backblast.internal.server.view.PageAssets;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RendererTest {
    @TempDir
    Path folder;

    @Test
    void anOfflinePageDrawsAndKeepsItsDataAsText() throws IOException {
        String name = "</script><!--<script>alert(1)</script> $1 é";
        JsonObject data = new JsonObject();
        data.add("game", new GameJson(Games.load(new ArenaFactory(), 60, null)).description());
        data.addProperty("name", name);
        Path file = folder.resolve("page.html");
        try (Writer out = Files.newBufferedWriter(file)) {
            OfflinePage.write(new PageAssets(RendererTest.class), "easel.html", data, out);
        }
        try (Browser browser = Browser.openOrSkip(Browser.Screen.PHONE)) {
            browser.visit(file);
            browser.script(
                    "picture.entities = [{ id: 1, kind: 0, x: 20, y: 5, alive: true, team: 1, name: data.name }]");
            browser.awaitFrame();

            browser.assertNoErrors();
            assertThat(browser.script("return data.name")).isEqualTo(name);
            assertThat(browser.pixelsOf(0x60A5FA)).isPositive();
            browser.tap("canvas");
            browser.pinch(browser.centre("canvas"), 40, 200);
            browser.wheel(browser.centre("canvas"), -100);
            browser.click(browser.centre("canvas"));
            browser.assertNoErrors();
        }
    }
}
