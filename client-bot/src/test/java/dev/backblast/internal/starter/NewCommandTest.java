package dev.backblast.internal.starter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.game.GameFactory;
import dev.backblast.internal.server.cli.Cli;
import dev.backblast.internal.server.launch.Games;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The command, on the example's own sources. {@code .ci/starter} builds what the runnable jar writes. */
class NewCommandTest {
    private static final Path EXAMPLE = Path.of("..", "docs", "example");

    private final Map<String, byte[]> template = new HashMap<>();
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @TempDir
    Path parent;

    @BeforeEach
    void readTheExample() throws IOException {
        for (Path file : filesIn(EXAMPLE.resolve("src"))) {
            template.put(EXAMPLE.relativize(file).toString().replace('\\', '/'), Files.readAllBytes(file));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "tank-war, tankwar.TankWar",
        "a__b-, ab.AB",
        "2048, game2048.Game2048",
        "sumo, sumo.Sumo",
        "sumo-sumo, sumosumo.SumoSumo",
        "class, classgame.ClassGame",
        "game, game.GameGame",
        "test, test.TestGame",
        "re-feree, referee.ReFereeGame",
        "x, x.XGame",
        "thread, thread.ThreadGame"
    })
    void theProjectCompilesToAGameOfThatName(String name, String type) throws IOException {
        assertThat(run(name)).isZero();

        Path classes = parent.resolve(name).resolve("src/main/resources");
        Stream<String> flags =
                Stream.of("-proc:none", "-d", classes.toString(), "-cp", System.getProperty("java.class.path"));
        Stream<String> sources = filesIn(parent).stream().map(Path::toString).filter(file -> file.endsWith(".java"));
        ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
        assertThat(javac.run(
                        System.out, System.err, Stream.concat(flags, sources).toArray(String[]::new)))
                .isZero();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
            assertThat(Games.services(GameFactory.class, loader))
                    .filteredOn(game -> game.name().equals(name))
                    .extracting(game -> game.getClass().getName())
                    .containsExactly("example." + type + "Factory");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"goto", "null", "strictfp", "instance-of"})
    void noPackageIsNamedByAKeyword(String name) {
        assertThat(new Renaming(name, "").apply("example.sumo")).matches(SourceVersion::isName);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "Pong",
                "my game",
                "a/b",
                "..",
                "_a",
                "a\nb",
                "é",
                "arena",
                "a23456789012345678901234567890123"
            })
    void aBadNameGetsOneLineAndNoFolder(String name) {
        assertThat(run(name)).isEqualTo(Cli.BAD_USAGE);
        assertThat(err.toString()).hasLineCount(1).containsAnyOf("cannot name a game", "is a built-in game");
        assertThat(parent).isEmptyDirectory();
    }

    @Test
    void twoWordsAreNoName() {
        assertThat(run("my", "game")).isEqualTo(Cli.BAD_USAGE);
        assertThat(parent).isEmptyDirectory();
    }

    @Test
    void nothingThatHasTheNameIsTouched() throws IOException {
        Path folder = Files.createDirectory(parent.resolve("folder"));
        Path file = Files.writeString(parent.resolve("file"), "mine");
        Path link = Files.createSymbolicLink(parent.resolve("link"), parent.resolve("nowhere"));

        for (String name : List.of("folder", "file", "link")) {
            assertThat(run(name)).isEqualTo(Cli.BAD_USAGE);
            assertThat(err.toString()).contains(name + "' exists already");
        }
        assertThat(folder).isEmptyDirectory();
        assertThat(file).hasContent("mine");
        assertThat(link).isSymbolicLink();
        assertThat(parent.resolve("nowhere")).doesNotExist();
    }

    @Test
    void aFailureHalfWayLeavesNothing() {
        template.put("too long for a file's name ".repeat(20), new byte[0]);

        assertThat(run("pong")).isEqualTo(Cli.FAILED);
        assertThat(err.toString()).hasLineCount(1).startsWith("backblast: cannot write");
        assertThat(parent).isEmptyDirectory();
    }

    @Test
    void theNextCommandsCanBePasted() {
        run("pong");

        assertThat(out.toString().lines().map(String::strip))
                .containsSequence(
                        "cd pong", "mvn package", "'/Ada'\\''s tools/backblast' play --game-jar target/pong.jar");
    }

    private int run(String... words) {
        return Cli.commandLine("", "", new NewCommand(() -> new Template(template), parent, "/Ada's tools/backblast"))
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(Stream.concat(Stream.of("new"), Stream.of(words)).toArray(String[]::new));
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(Files::isRegularFile).toList();
        }
    }
}
