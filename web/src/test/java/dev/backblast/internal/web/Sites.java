package dev.backblast.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.game.GameFactory;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** Runs the {@code web} command. Each example is compiled once for all the tests, since that takes a while. */
final class Sites {
    private static final Path FOLDER = temporary();
    private static final Map<String, Path> MADE = new HashMap<>();

    record Run(int exitCode, String out, String err) {}

    private Sites() {}

    static Run web(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exitCode = WebMain.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(Stream.concat(Stream.of("web"), Stream.of(arguments).map(Object::toString))
                        .toArray(String[]::new));
        return new Run(exitCode, out.toString(), err.toString());
    }

    static Path arena() {
        return site("arena");
    }

    /** Of a game in {@code docs}. */
    static Path example(String name) {
        return site(name, "--game-jar", exampleJar(name));
    }

    /** Of a game among the tests' own classes, which has a package to itself. */
    static Path ofATestGame(GameFactory game) {
        Class<?> factory = game.getClass();
        Path jar = FOLDER.resolve(factory.getName() + ".jar");
        Path services = FOLDER.resolve(factory.getName() + ".services");
        write(services.resolve("META-INF/services/dev.backblast.game.GameFactory"), factory.getName());
        String classes = factory.getPackageName().replace('.', '/');
        tool("jar", Stream.of("cf", jar, "-C", Path.of("target", "test-classes"), classes, "-C", services, "."));
        return site(game.name(), "--game-jar", jar, "--game", game.name());
    }

    static Path exampleJar(String name) {
        return MADE.computeIfAbsent(
                name + ".jar", jar -> jarOf(Path.of("..", "docs", name, "src", "main"), FOLDER.resolve(jar)));
    }

    /** Builds a game from the {@code java} and {@code resources} under a folder. */
    static Path jarOf(Path main, Path jar) {
        Path classes = jar.resolveSibling(jar.getFileName() + ".classes");
        try (Stream<Path> files = Files.walk(main.resolve("java"))) {
            Stream<String> sources = files.map(Path::toString).filter(name -> name.endsWith(".java"));
            Stream<Object> options = Stream.of(
                    "-proc:none", "--release", 17, "-cp", System.getProperty("java.class.path"), "-d", classes);
            tool("javac", Stream.concat(options, sources));
            tool("jar", Stream.of("cf", jar, "-C", classes, ".", "-C", main.resolve("resources"), "."));
            return jar;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void write(Path file, String text) {
        try {
            Files.createDirectories(file.getParent());
            Files.writeString(file, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path site(String name, Object... more) {
        return MADE.computeIfAbsent(name, unused -> {
            Path site = FOLDER.resolve(name);
            Run run =
                    web(Stream.concat(Stream.of("--out", site), Stream.of(more)).toArray());
            assertThat(run.exitCode).as(run.err).isZero();
            assertThat(run.err).as("no warning").hasLineCount(1);
            write(site.resolve("blank.html"), "<!doctype html><link rel='icon' href='data:,'>");
            return site;
        });
    }

    private static void tool(String name, Stream<?> arguments) {
        String[] words = arguments.map(Object::toString).toArray(String[]::new);
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, words))
                .as(name)
                .isZero();
    }

    private static Path temporary() {
        try {
            return Files.createTempDirectory(Path.of("target").toAbsolutePath(), "sites");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
