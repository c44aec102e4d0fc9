package dev.backblast.internal.server.service;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.backblast.internal.server.core.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Only backends read a results file, so what must hold is that they can read the lines that are added to it. */
class StoredResultsTest {
    private static final String UTC_TIME = "\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?Z";

    @Test
    void aResultsFileGoesOnInTheFormatThatItHas(@TempDir Path folder) throws IOException {
        Path file = Files.copy(Path.of("src/test/fixtures/1.1/results.jsonl"), folder.resolve("results"));
        List<String> stored = Files.readAllLines(file);
        JsonObject old = JsonParser.parseString(stored.get(0)).getAsJsonObject();

        ResultFile.open(file)
                .take(new ResultLine(
                        new Result(
                                "m",
                                old.get("room").getAsString(),
                                old.get("result").getAsString()),
                        Instant.now()));

        List<String> lines = Files.readAllLines(file);
        assertThat(lines).hasSize(stored.size() + 1).containsSequence(stored);
        JsonObject added = JsonParser.parseString(lines.get(stored.size())).getAsJsonObject();
        assertThat(List.of(old.remove("time"), added.remove("time")))
                .allMatch(time -> time.getAsString().matches(UTC_TIME));
        assertThat(added.asMap()).containsAllEntriesOf(old.asMap());
    }
}
