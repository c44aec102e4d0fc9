package dev.backblast.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.server.launch.GameOptions;
import dev.backblast.internal.sim.LoadedGame;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WebCommandTest {
    @TempDir
    Path folder;

    @Test
    void theArenaIsOneModuleOfAtMost200Kb() throws IOException {
        String module = Files.readString(Sites.arena().resolve("game.js"));

        assertThat(Files.size(Sites.arena().resolve("game.js.gz"))).isBetween(50_000L, 200_000L);
        assertThat(module.lines().filter(line -> line.matches("(import|export)\\b.*")))
                .hasSize(1);
    }

    @Test
    void theTypesHaveTheSchemasNamesButNoneThatOnlyTheServerKnows() throws IOException {
        assertThat(Files.readString(Sites.arena().resolve("game.d.ts")))
                .contains("export type Action = \"fire\";", "/** From -1 to 1. */\n  run: number;", "  rocket: {")
                .contains("export function connect")
                .doesNotContain("respawn_ticks", "Input = Record");
    }

    @Test
    @Tag("long")
    void codeThatNoBrowserCanRunIsNamedByItsClassAndMethod() {
        Path jar = game("""
                player.add(X, Helper.step());
                player.add(Y, java.util.HexFormat.fromHexDigit('a'));""");

        Sites.Run run = Sites.web("--game-jar", jar, "--out", folder.resolve("site"));

        assertThat(run.err())
                .contains(
                        "example.odd.Odd.move (Odd.java:13) calls elsewhere.Helper.step: a browser has no java.util.concurrent.Executors")
                .contains("example.odd.Odd.move (Odd.java:14): a browser has no java.util.HexFormat")
                .doesNotContain("Socket", "\tat ");
        assertThat(run.exitCode()).isOne();
        assertThat(folder.resolve("site")).doesNotExist();
    }

    @Test
    @Tag("long")
    void sumsThatABrowserMayRoundOtherwiseAreNamedAndTheRulesAreLeftOut() throws IOException {
        Path jar = game("player.add(X, (int) (9 * StrictMath.sin(player.y()) + Math.sqrt(2)));");

        Sites.Run run = Sites.web("--game-jar", jar, "--out", folder.resolve("site"));

        assertThat(run.err())
                .contains("example.odd.Odd.move (Odd.java:13) calls StrictMath.sin, whose result may differ")
                .hasLineCount(3);
        assertThat(run.out()).contains("backblast server --game-jar " + jar + " --web");
        assertThat(Files.readString(folder.resolve("site/game.js")))
                .contains("\"odd\"")
                .doesNotContain("the referee's secret");
    }

    @Test
    void aPageThatSomebodyHasMadeOrChangedIsKept() throws IOException {
        LoadedGame arena = GameOptions.loadGame(Configuration.EMPTY);
        Files.writeString(folder.resolve("index.html"), "");
        new Site(folder).write(arena, "/* first */");
        String changed = "body { color: red; }\n" + Files.readString(folder.resolve("page.css"));
        Files.writeString(folder.resolve("page.css"), changed);

        assertThat(new Site(folder).write(arena, "/* second */"))
                .anyMatch(line -> line.matches("kept .*index.html.*"))
                .anyMatch(line -> line.matches("wrote .*page.js.*"));

        assertThat(folder.resolve("index.html")).isEmptyFile();
        assertThat(folder.resolve("page.css")).hasContent(changed);
        assertThat(folder.resolve("game.js")).content().contains("/* second */");
    }

    @Test
    void aBadFolderOrJarIsRefusedBeforeAnythingIsCompiled() throws IOException {
        Path file = Files.writeString(folder.resolve("file"), "mine");

        assertThat(Sites.web("--out", file.resolve("site")).err())
                .hasLineCount(1)
                .contains(file + " is not a folder");
        assertThat(Sites.web("--game-jar", file).err()).hasLineCount(1).contains("cannot read game jar");
        Path own = Files.writeString(folder.resolve("game.js"), "mine");
        assertThat(Sites.web("--out", folder).err()).hasLineCount(1).contains(own + " is your own");
    }

    /** A game whose {@code move} starts on line 13, and whose rules do what only a server can. */
    private Path game(String move) {
        Sites.write(folder.resolve("resources/META-INF/services/dev.backblast.game.GameFactory"), "example.odd.Odd");
        Sites.write(folder.resolve("java/Helper.java"), """
                package elsewhere;
                public class Helper {
                  public static int step() { return java.util.concurrent.Executors.newCachedThreadPool() == null ? 0 : 1; }
                }""");
        Sites.write(folder.resolve("java/Odd.java"), """
                package example.odd;
                import dev.backblast.game.*;
                import elsewhere.Helper;
                public class Odd implements GameFactory, Game {
                  static final Field X = Field.of("x", -999, 999).linear();
                  static final Field Y = Field.of("y", -999, 999).linear();
                  static final Kind PLAYER = Kind.entity("player", Shape.circle(9), X, Y);
                  static final Schema SCHEMA = Schema.builder(PLAYER, Kind.input(Field.flag("go")), 1).build();
                  public String name() { return "odd"; }
                  public Game create(Setup setup) { return this; }
                  public Schema schema() { return SCHEMA; }
                  public void move(Entity player, Values input) {
                %s
                  }
                  public Rules rules(World world) { throw new IllegalStateException("the referee's secret" + new java.net.Socket()); }
                }""".formatted(move));
        return Sites.jarOf(folder, folder.resolve("odd.jar"));
    }
}
