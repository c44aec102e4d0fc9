package dev.backblast.internal.server.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backblast.internal.text.UsageException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class WholeFilesTest {
    private static final WholeFiles.Content NEW = out -> out.write("new".getBytes(StandardCharsets.UTF_8));
    private static final WholeFiles.Content TOO_MUCH = out -> {
        out.write(new byte[100_000]);
        throw new IOException("No space left on device");
    };

    @TempDir
    Path folder;

    @Test
    void aFullDiskLeavesTheOldFileAndNoOther() throws IOException {
        Path old = Files.writeString(folder.resolve("old"), "good");
        Path fresh = folder.resolve("fresh");

        assertThatThrownBy(() -> WholeFiles.write(old, TOO_MUCH)).hasMessageContaining("No space");
        assertThatThrownBy(() -> WholeFiles.write(fresh, TOO_MUCH)).hasMessageContaining("No space");
        assertThatThrownBy(() -> WholeFiles.writeSecret(old, TOO_MUCH)).hasMessageContaining("No space");
        assertThatThrownBy(() -> WholeFiles.createSecret(fresh, TOO_MUCH)).hasMessageContaining("No space");

        assertThat(old).hasContent("good");
        assertThat(folder.toFile().list()).containsExactly("old");
    }

    @Test
    void aLinkStaysALinkEvenIfItLeadsNowhereYet() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("latest"), Path.of("run"));

        WholeFiles.requireWritable("--out", link);
        assertThat(folder.resolve("run")).doesNotExist();
        WholeFiles.write(link, out -> out.write(1));
        WholeFiles.write(link, NEW);

        assertThat(link).isSymbolicLink();
        assertThat(folder.resolve("run")).hasContent("new");
    }

    @Test
    void aReplacedFileKeepsItsPermissionsAndANewSecretIsItsOwners() throws IOException {
        Path shared = Files.writeString(folder.resolve("shared"), "old");
        Files.setPosixFilePermissions(shared, PosixFilePermissions.fromString("rw-r-----"));

        WholeFiles.writeSecret(shared, NEW);
        WholeFiles.writeSecret(folder.resolve("own"), NEW);

        assertThat(Files.getPosixFilePermissions(shared)).isEqualTo(PosixFilePermissions.fromString("rw-r-----"));
        assertThat(Files.getPosixFilePermissions(folder.resolve("own")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void aPipeOrARedirectedOutputIsWrittenToAndNotReplaced() throws Exception {
        Path log = Files.writeString(folder.resolve("log"), "earlier ");
        Process cat = new ProcessBuilder("cat")
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                .start();
        try {
            WholeFiles.write(Path.of("/proc/" + cat.pid() + "/fd/1"), NEW);
            WholeFiles.write(Path.of("/proc/" + cat.pid() + "/fd/0"), NEW);
        } finally {
            cat.getOutputStream().close();
            cat.waitFor();
        }

        assertThat(log).hasContent("earlier newnew");
    }

    @Test
    void aPathThatCannotBeWrittenIsRefusedWithTheCause() throws IOException {
        Path loop = Files.createSymbolicLink(folder.resolve("loop"), Path.of("loop"));

        assertThatThrownBy(() -> WholeFiles.requireWritable("--out", folder)).hasMessageEndingWith("it is a folder");
        assertThatThrownBy(() -> WholeFiles.requireWritable("--out", folder.resolve("no/file")))
                .hasMessageEndingWith("no such file or folder");
        assertThatThrownBy(() -> WholeFiles.requireWritable("--out", loop)).isInstanceOf(UsageException.class);
    }
}
