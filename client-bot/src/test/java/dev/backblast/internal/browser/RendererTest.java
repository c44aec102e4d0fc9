package dev.backblast.internal.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.backblast.internal.browser.Browser.Screen;
import dev.backblast.internal.browser.Browser.Spot;
import dev.backblast.internal.server.launch.Games;
import dev.backblast.internal.server.view.GameJson;
import dev.backblast.internal.server.view.OfflinePage;
import dev.backblast.internal.server.view.PageAssets;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Row;
import java.awt.Color;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The shared stage and scoreboard, in a page that is written for offline use. */
class RendererTest extends InBrowser {
    private static final String RUNNER = "{ id: 1, kind: 0, x: 3, y: 0, z: 0, alive: true, team: 1 }";
    private static final String PIXELS_PER_METRE =
            "stage.toClient({ x: 1, y: 0 }).clientX - stage.toClient({ x: 0, y: 0 }).clientX";

    @TempDir
    Path folder;

    @AfterEach
    void theConsoleIsQuiet() {
        browser.assertNoErrors();
    }

    @Test
    void anOfflinePageKeepsItsDataAsTextAndRunsNoOtherScript() throws IOException {
        String name = "</script><!--<script>window.ran = true</script> $1 é \u2028";
        open(Screen.DESKTOP, 20, new JsonPrimitive(name));
        assertThat(browser.script("return data.extra")).isEqualTo(name);
        browser.assertNoErrors();

        browser.script("document.body.append(Object.assign(document.createElement('script'), { text: 'ran = 1' }))");

        assertThat(browser.script("return window.ran")).isNull();
        assertThat(browser.errors()).singleElement().asString().contains("Content Security Policy");
        browser.reset(Screen.DESKTOP);
    }

    @Test
    void aPageReadsARowAsTheServerDoes() throws IOException {
        LoadedGame game = Games.load(new Yard(20), 60, null);
        JsonArray cases = new JsonArray();
        for (int[] values : new int[][] {
            {1, 7, 0, 1500, -250, 900, 2, 50, 0, 0, 0, 128, 4},
            {1, 8, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0},
            {2, 9, 0, 10, 20, -30}
        }) {
            Row row = new Row(game.layout());
            row.load(Arrays.copyOf(values, game.layout().width()), 0);
            JsonObject each = new JsonObject();
            each.add("row", new Gson().toJsonTree(values));
            each.add("entity", new GameJson(game).entity(row).object());
            cases.add(each);
        }
        open(Screen.DESKTOP, 20, cases);

        Object read = browser.script("""
                return data.extra.map(({ row: [kind, id, life, ...values] }) =>
                  entityOf(data.game, kind - 1, id, life % 2 === 0, values))""");

        assertThat(read).isEqualTo(browser.script("return data.extra.map(({ entity }) => entity)"));
        assertThat(read).isEqualTo(browser.script("""
                return [
                  { id: 7, kind: 0, alive: true, x: 1.5, y: -0.25, z: 0.9, team: 1, health: 0.25, angle: Math.PI / 2 },
                  { id: 8, kind: 0, alive: false, x: 0, y: 0, z: 0, team: 0, angle: 0 },
                  { id: 9, kind: 1, alive: true, x: 0.01, y: 0.02, vx: -0.3 }]"""));
    }

    @Test
    void aPictureLooksTheSameWhateverWasDrawnBeforeAndEachPartOfItShows() throws IOException {
        open(Screen.DESKTOP, 20, JsonNull.INSTANCE);
        String plain = draw("{ entities: [%s] }".formatted(RUNNER));

        List<String> others = Stream.of(
                        "entities: [{ ...%s, name: 'Ada' }]",
                        "entities: [{ ...%s, health: 0.5 }]",
                        "entities: [{ ...%s, angle: 1 }]",
                        "entities: [{ ...%s, own: true }]",
                        "entities: [{ ...%s, faded: true }]",
                        "entities: [{ ...%s, alive: false }]",
                        "entities: [%s], outlines: [{ x: 5, y: 0, colour: 'cyan' }]",
                        "entities: [%s], outlines: [{ x: 5, y: 0, colour: 'cyan', joinedTo: 1 }]",
                        "entities: [%s], flashes: [{ x: 3, y: 0, angle: 0, age: 0.05 }]",
                        "entities: [%s], marks: [{ x: 0, y: 0, age: 0.2 }]",
                        "entities: [%s], marks: [{ x: 0, y: 0, age: 0.2, label: 'goal' }]")
                .map(parts -> draw("{" + parts.replace("%s", RUNNER) + "}"))
                .toList();

        assertThat(Set.copyOf(others)).hasSameSizeAs(others).doesNotContain(plain);
        assertThat(draw("{ entities: [%s], marks: [{ x: 0, y: 0, age: -1 }, { x: 0, y: 0, age: 9 }] }"
                        .formatted(RUNNER)))
                .isEqualTo(plain);
    }

    @Test
    void heightMakesAPlayerLargerAndCastsItsShadow() throws IOException {
        open(Screen.DESKTOP, 20, JsonNull.INSTANCE);
        draw("{ entities: [%s] }".formatted(RUNNER));
        long standing = browser.pixelsOf(Yard.TEAM_1_COLOUR);
        Spot aside = spotOf(4, -1);
        int floor = new Color(browser.screenshot().getRGB(aside.x(), aside.y())).getBlue();

        draw("{ entities: [{ ...%s, z: 3 }] }".formatted(RUNNER));

        assertThat(browser.pixelsOf(Yard.TEAM_1_COLOUR)).isGreaterThan(2 * standing);
        assertThat(new Color(browser.screenshot().getRGB(aside.x(), aside.y())).getBlue())
                .isLessThan(floor);
    }

    @Test
    void onABigMapTheViewClosesInOnWhomItFollows() throws IOException {
        open(Screen.PHONE, 400, JsonNull.INSTANCE);
        draw("{ entities: [%s] }".formatted(RUNNER));
        assertThat(browser.number(PIXELS_PER_METRE)).isLessThan(1);
        assertThat(browser.pixelsOf(Yard.TEAM_1_COLOUR)).as("still a dot").isBetween(10L, 40L);

        draw("{ entities: [{ ...%s, x: 150 }], follow: 1 }".formatted(RUNNER));

        assertThat(browser.pixelsOf(Yard.TEAM_1_COLOUR)).isGreaterThan(150);
        assertThat(worldX(browser.centre("canvas"))).isCloseTo(150, within(0.1));
    }

    @Test
    void theMouseZoomsAboutItselfPansAndPicks() throws IOException {
        open(Screen.DESKTOP, 100, JsonNull.INSTANCE);
        draw("{ entities: [{ ...%s, x: 20 }] }".formatted(RUNNER));
        double whole = browser.number(PIXELS_PER_METRE);
        Spot runner = spotOf(20, 0);

        browser.wheel(runner, -600);
        browser.await("it has zoomed", () -> browser.number(PIXELS_PER_METRE) > 3.9 * whole);
        browser.awaitFrame();
        assertThat(worldX(runner)).isCloseTo(20, within(0.2));

        Spot aside = new Spot(runner.x() - 200, runner.y());
        browser.drag(runner, aside);
        browser.awaitFrame();
        assertThat(worldX(aside)).isCloseTo(20, within(0.2));
        assertThat(browser.script("return window.picked")).as("after a drag").isNull();

        browser.click(spotOf(20, 0));
        assertThat(browser.script("return window.picked")).isEqualTo(1L);
    }

    @Test
    void aPinchZoomsAndATapPicks() throws IOException {
        open(Screen.PHONE, 100, JsonNull.INSTANCE);
        draw("{ entities: [%s] }".formatted(RUNNER));
        double whole = browser.number(PIXELS_PER_METRE);

        browser.pinch(browser.centre("canvas"), 40, 200);
        browser.await("it has zoomed", () -> browser.number(PIXELS_PER_METRE) > 4.5 * whole);
        browser.awaitFrame();
        browser.tap(spotOf(3, 0));

        browser.await("it is picked", () -> browser.script("return window.picked") != null);
    }

    @Test
    void inACrowdNoLabelCoversAnotherOrReadsAlike() throws IOException {
        open(Screen.DESKTOP, 60, JsonNull.INSTANCE);

        List<?> result = (List<?>) browser.script("""
                const context = canvas.getContext("2d");
                const labels = [];
                context.fillText = (text, x, y) => labels.push({ text, x, y, half: context.measureText(text).width / 2 });
                const entities = Array.from({ length: 256 }, (_, id) => ({
                  id, kind: 0, alive: true, x: (id % 16) * 3 - 24, y: Math.floor(id / 16), own: id === 255,
                  name: `a-very-long-${id}-name-for-sure`,
                }));
                stage.draw({ entities });
                const covers = (a, b) => a !== b && Math.abs(a.y - b.y) < 11 && Math.abs(a.x - b.x) < a.half + b.half;
                return [labels.map(({ text }) => text).join(), labels.some((a) => labels.some((b) => covers(a, b)))]""");

        assertThat(result.get(0).toString().split(",", -1))
                .hasSizeGreaterThan(20)
                .doesNotHaveDuplicates()
                .startsWith("a-very-long-255-name-for-sure");
        assertThat(result.get(1)).isEqualTo(false);
    }

    @Test
    void rowsHoldStillForTheirTimeAndUnderTheMouse() throws IOException {
        open(Screen.DESKTOP, 20, JsonNull.INSTANCE);
        String overtake = """
                const board = new Scoreboard(document.getElementById("players"), data.game, { steadySeconds: arguments[0] });
                window.show = (goals) => board.show([
                  { entity: 1, name: "Ada", scores: [5, 0, 0] }, { entity: 2, name: "Bob", scores: [goals, 0, 0] }]);
                show(4)""";
        browser.script(overtake, 3600);
        browser.script("show(6)");
        assertThat(browser.texts("tbody tr")).containsExactly("Ada500", "Bob600");

        browser.script(overtake, 0);
        browser.hover(browser.centre("tbody"));
        browser.script("show(6)");
        assertThat(browser.texts(".name")).containsExactly("Ada", "Bob");

        browser.hover(browser.centre("canvas"));
        browser.await("Bob leads", () -> browser.texts(".name").equals(List.of("Bob", "Ada")));
    }

    @Test
    void aPlayerWhoseTeamIsUnknownWearsNoTeamsColour() throws IOException {
        open(Screen.DESKTOP, 20, JsonNull.INSTANCE);

        Object dots = browser.script("""
                new Scoreboard(document.getElementById("players"), data.game).show([
                  { entity: 1, name: "Ada", scores: [1], team: 0 }, { entity: 5, name: "Bob", scores: [0] }]);
                return [...document.querySelectorAll("tbody th")].map(each => getComputedStyle(each, "::before").color)""");

        assertThat(dots).isEqualTo(List.of("rgb(248, 113, 113)", "rgb(141, 154, 179)"));
    }

    private void open(Screen screen, int mapMetres, JsonElement extra) throws IOException {
        JsonObject data = new JsonObject();
        data.add(
                "game",
                new GameJson(Games.load(new Yard(mapMetres), 60, null))
                        .description()
                        .object());
        data.add("extra", extra);
        Path file = folder.resolve("page.html");
        try (Writer out = Files.newBufferedWriter(file)) {
            OfflinePage.write(new PageAssets(RendererTest.class), "easel.html", data, out);
        }
        browser.resize(screen);
        browser.visit(file);
        browser.awaitFrame();
    }

    /** Draws a picture, and returns a digest of the canvas. */
    private static String draw(String picture) {
        return browser.script("picture = " + picture + """
                ; stage.draw(picture);
                return [...canvas.toDataURL()].reduce((sum, letter) => (31 * sum + letter.charCodeAt(0)) | 0, 0)""").toString();
    }

    private static Spot spotOf(double x, double y) {
        String place = "stage.toClient({ x: " + x + ", y: " + y + " })";
        return new Spot((int) browser.number(place + ".clientX"), (int) browser.number(place + ".clientY"));
    }

    private static double worldX(Spot spot) {
        return browser.number("stage.toWorld({ clientX: " + spot.x() + ", clientY: " + spot.y() + " }).x");
    }
}
