package dev.backblast.internal.server.service;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.internal.server.core.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ResultFileTest {
    @Test
    void aResultThatWasCutInsideACharacterIsKept(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("results");
        ResultFile.open(file).take(line("winner 😀".substring(0, 8)));
        assertThat(file).content().contains("\"winner ?\"");
    }

    @Test
    void halfALineDoesNotSpoilTheNextResult(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("results");
        ResultCourier.Sink results = ResultFile.open(file);
        results.take(line("first"));
        Files.writeString(file, "{\"form", StandardOpenOption.APPEND);
        results.take(line("second"));
        assertThat(Files.readAllLines(file))
                .hasSize(3)
                .last()
                .asString()
                .startsWith("{\"format\":1,")
                .contains("second");
    }

    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void aNewFileIsForItsOwnerAlone(@TempDir Path folder) throws IOException {
        ResultFile.open(folder.resolve("results"));

        assertThat(Files.getPosixFilePermissions(folder.resolve("results")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    private static ResultLine line(String text) {
        return new ResultLine(new Result("match", "room", text), Instant.EPOCH);
    }
}
