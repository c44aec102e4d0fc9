package dev.backblast.internal.server.replay;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import dev.backblast.internal.server.record.Mark;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;

/** The expected values are those that release 1.1 read from its own recording of the shooter. */
class StoredRecordingTest {
    private static final Path FILE = Path.of("../server/src/test/fixtures/1.1/shooter.bbrec");

    @Test
    void everyFrameAndMarkIsThere() throws IOException {
        Decoded decoded = new Decoded(FILE);
        CRC32 everything = new CRC32();
        Stream.concat(
                        decoded.tracks().stream().map(decoded::frames),
                        Stream.of(Mark.Type.values()).map(decoded::marks).filter(marks -> !marks.isEmpty()))
                .forEach(part -> everything.update(part.toString().getBytes(StandardCharsets.UTF_8)));

        assertThat(decoded.cutShort()).isFalse();
        assertThat(decoded.tracks().stream().map(track -> decoded.frames(track).size()))
                .containsExactly(544, 498, 493);
        assertThat(everything.getValue()).isEqualTo(3_669_798_190L);
    }

    @Test
    void theReplayIsToldOfTheSameGameBotsAndTimeline() throws IOException {
        String released = Files.readString(FILE.resolveSibling("shooter-overview.json"));
        try (RecordingFile file = RecordingFile.open(FILE)) {
            assertThat(Overview.of(file, file.span()).asMap())
                    .containsAllEntriesOf(
                            JsonParser.parseString(released).getAsJsonObject().asMap());
        }
    }
}
