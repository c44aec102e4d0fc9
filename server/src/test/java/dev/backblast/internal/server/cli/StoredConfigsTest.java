package dev.backblast.internal.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoredConfigsTest {
    /** A default may change, so one counts only where the file spells it out. */
    @ParameterizedTest
    @ValueSource(strings = {"1.0/server.toml", "1.0/printed.toml", "1.1/server.toml", "1.1/printed.toml"})
    void aConfigGivesTheSettingsThatItsReleasePrinted(String name) throws IOException {
        Path file = Path.of("src/test/fixtures", name).toRealPath();
        Path printed = file.resolveSibling("printed.toml");
        String released = Files.readString(printed);
        StringWriter out = new StringWriter();

        int exitCode = ServerMain.commandLine(Map.of())
                .setOut(new PrintWriter(out))
                .execute("server", "--config", file.toString(), "--print-config");

        assertThat(exitCode).isZero();
        assertThat(settings(out.toString().replace(file.getParent() + File.separator, "")))
                .containsAll(settings(file.equals(printed) ? released : released.replaceAll(".*# default", "")));
    }

    private static List<String> settings(String toml) {
        return toml.replaceAll(" *#.*", "")
                .lines()
                .filter(line -> !line.isEmpty())
                .toList();
    }
}
