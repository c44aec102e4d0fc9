package dev.backblast.internal.server.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backblast.internal.sim.ConfigFiles;
import dev.backblast.internal.text.UsageException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The files beside a config. Every client is sent them, so none may come from elsewhere. */
class GameFilesTest {
    @TempDir
    Path root;

    private Path folder;
    private ConfigFiles.Source files;

    @BeforeEach
    void makeFolders() throws IOException {
        folder = Files.createDirectories(root.resolve("game/maps")).getParent();
        files = GameFiles.beside(folder.resolve("game.toml"));
        Files.writeString(folder.resolve("maps/a map.tmx"), "tiles");
        Files.writeString(root.resolve("server.key"), "secret");
        Files.createSymbolicLink(folder.resolve("out"), root);
        Files.createSymbolicLink(folder.resolve("in"), Path.of("maps"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"maps/a map.tmx", "./maps/../maps/a map.tmx", "in/a map.tmx"})
    void aNameCountsFromTheConfigsFolderWhichMayBeALink(String name) throws IOException {
        assertThat(files.read(name)).asString().isEqualTo("tiles");
        Path linked = Files.createSymbolicLink(root.resolve("linked"), folder);
        assertThat(GameFiles.beside(linked.resolve("game.toml")).read(name))
                .asString()
                .isEqualTo("tiles");
    }

    @ParameterizedTest
    @CsvSource({
        "../server.key, stay inside it",
        "maps/../../server.key, stay inside it",
        "@/server.key, must be relative",
        "out/server.key, a link to a file outside",
        "maps, is not a file",
        "'', is not a file",
        "maps/b.tmx, no such file"
    })
    void anyOtherIsRefusedWithItsCause(String name, String cause) {
        assertThatThrownBy(() -> files.read(name.replace("@", root.toString())))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void aHugeFileIsRefusedUnread() throws IOException {
        try (RandomAccessFile sparse =
                new RandomAccessFile(folder.resolve("huge").toFile(), "rw")) {
            sparse.setLength(3L << 30);
        }
        assertThatThrownBy(() -> files.read("huge")).hasMessageContaining("the limit is 16777216 (16 MB)");
    }
}
