package dev.backblast.internal.server.service;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultFileTest {
    @Test
    void aResultThatWasCutInsideACharacterIsKept(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("results");
        ResultFile.open(file).accept("a", "winner 😀".substring(0, 8));
        assertThat(file).content().contains("\"winner ?\"");
    }

    @Test
    void halfALineDoesNotSpoilTheNextResult(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("results");
        BiConsumer<String, String> results = ResultFile.open(file);
        results.accept("a", "first");
        Files.writeString(file, "{\"form", StandardOpenOption.APPEND);
        results.accept("b", "second");
        assertThat(Files.readAllLines(file))
                .hasSize(3)
                .last()
                .asString()
                .startsWith("{\"format\":1,")
                .contains("second");
    }
}
