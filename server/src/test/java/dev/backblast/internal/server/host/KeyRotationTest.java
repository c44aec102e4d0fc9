package dev.backblast.internal.server.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.internal.connection.Key;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeyRotationTest {
    private static final long MINUTE = 60_000_000_000L;

    private final SplittableRandom random = new SplittableRandom(1);
    private final Key first = Key.generate(random);
    private final Key second = Key.generate(random);
    private Path file;
    private KeyRotation rotation;

    @BeforeEach
    void startWithTheFirstKey(@TempDir Path folder) throws IOException {
        file = Files.writeString(folder.resolve("key"), first.toHex());
        rotation = new KeyRotation(file, first, Duration.ofMinutes(10));
    }

    @Test
    void theOldKeyWorksUntilTheOverlapEnds() throws IOException {
        assertThat(rotation.poll(0)).containsExactly(first);
        Files.writeString(file, second.toHex());

        assertThat(rotation.poll(MINUTE)).containsExactly(second, first);
        assertThat(rotation.poll(11 * MINUTE - 1)).containsExactly(second, first);
        assertThat(rotation.poll(11 * MINUTE)).containsExactly(second);
    }

    @Test
    void aKeyThatIsPutBackDoesNotExpire() throws IOException {
        Files.writeString(file, second.toHex());
        rotation.poll(0);
        Files.writeString(file, first.toHex());

        assertThat(rotation.poll(MINUTE)).containsExactly(first, second);
        assertThat(rotation.poll(60 * MINUTE)).containsExactly(first);
    }

    @Test
    void aHalfWrittenMissingOrPublicKeyChangesNothing() throws IOException {
        for (String text : List.of("", second.toHex().substring(0, 40), Key.DEVELOPMENT.toHex())) {
            Files.writeString(file, text);
            assertThat(rotation.poll(0)).containsExactly(first);
        }
        Files.delete(file);
        assertThat(rotation.poll(60 * MINUTE)).containsExactly(first);
    }

    @Test
    void onlyTheNewestOldKeysAreKept() throws IOException {
        for (int i = 0; i < 10; i++) {
            Files.writeString(file, Key.generate(random).toHex());
            rotation.poll(i);
        }
        assertThat(rotation.poll(10)).hasSize(1 + KeyRotation.MAX_OLD_KEYS).doesNotContain(first);
    }
}
