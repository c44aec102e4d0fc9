package dev.backblast.internal.server.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backblast.game.GameFactory;
import dev.backblast.internal.text.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GamesTest {
    private static final String GAME = """
            import dev.backblast.game.*;
            public class Mine implements GameFactory %s {
                public String name() { return "%s"; }
                public Game create(Setup setup) { throw new IllegalStateException(%s.Absent.class.getName()); }
            }
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "dev.backblast.bot, true, move the BehaviorProvider",
        "dev.backblast.bot, false, move the BehaviorProvider",
        "com.example, true, another --game-jar",
        "com.example, false, another --game-jar"
    })
    void aGameThatNeedsAMissingClassIsToldWhatToDo(String absentPackage, boolean implementsIt, String remedy)
            throws IOException {
        Path jar = jarWithoutAbsentClass("mine", absentPackage, implementsIt);

        assertThatThrownBy(() -> Games.load(Games.find(null, List.of(jar)), 60, null))
                .isInstanceOf(UsageException.class)
                .hasMessageContainingAll(absentPackage + ".Absent", remedy);
    }

    @Test
    void aJarsGameIsNotTakenForTheBuiltInOneOfItsName() throws IOException {
        Path jar = jarWithoutAbsentClass("Arena", "com.example", false);

        assertThatThrownBy(() -> Games.find(null, List.of(jar)))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("is named 'Arena', like a built-in one");
    }

    private Path jarWithoutAbsentClass(String name, String absentPackage, boolean implementsIt) throws IOException {
        Path game = Files.writeString(
                folder.resolve("Mine.java"),
                GAME.formatted(implementsIt ? ", " + absentPackage + ".Absent" : "", name, absentPackage));
        Path absent = Files.writeString(
                folder.resolve("Absent.java"), "package " + absentPackage + "; public interface Absent {}");
        Path services = Files.createDirectories(folder.resolve("META-INF/services"));
        Files.writeString(services.resolve(GameFactory.class.getName()), "Mine");
        Path jar = folder.resolve("mine.jar");
        run("javac", "-proc:none", "-d", folder, game, absent);
        run("jar", "-cf", jar, "-C", folder, "Mine.class", "-C", folder, "META-INF");
        return jar;
    }

    private static void run(String tool, Object... arguments) {
        String[] words = Stream.of(arguments).map(Object::toString).toArray(String[]::new);
        assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, words))
                .isZero();
    }
}
