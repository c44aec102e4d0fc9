package dev.backblast.internal.server.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backblast.internal.connection.Key;
import dev.backblast.internal.text.UsageException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyFilesTest {
    private static final Key KEY = Key.generate(new SplittableRandom(1));

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void readsAKeyHoweverAnEditorSavedIt(String charset) throws IOException {
        String text = "\uFEFF\r\n " + KEY.toHex().toUpperCase(Locale.ROOT) + " \r\n\r\n";
        assertThat(KeyFiles.read(Files.writeString(folder.resolve("key"), text, Charset.forName(charset))))
                .isEqualTo(KEY);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16LE", "UTF-16BE"})
    void utf16WithNoMarkIsNamed(String charset) throws IOException {
        Path file = Files.writeString(folder.resolve("key"), KEY.toHex(), Charset.forName(charset));
        assertThatThrownBy(() -> KeyFiles.read(file))
                .isInstanceOf(UsageException.class)
                .hasMessageContainingAll("UTF-16 with no byte order mark", "save it as UTF-8");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "z"})
    void aBadKeyNamesTheFileAndShowsNoneOfIt(String extra) throws IOException {
        Path file = Files.writeString(folder.resolve("key"), KEY.toHex() + extra);
        assertThatThrownBy(() -> KeyFiles.read(file))
                .isInstanceOf(UsageException.class)
                .hasMessageContainingAll(file.toString(), "64 hex digits")
                .hasMessageNotContaining(KEY.toHex().substring(0, 8));
    }

    @Test
    void aKeyHidesItselfFromLogs() {
        assertThat(KEY).hasToString("Key[hidden]");
    }
}
