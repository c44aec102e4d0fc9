package dev.backblast.internal.connection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.internal.server.launch.KeyFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected values are the flags with which each release wrote its token. */
class StoredTokensTest {
    @ParameterizedTest
    @CsvSource({
        "1.0/version-1.token, '', false, ''",
        "1.1/version-1.token, '', false, ''",
        "1.1/version-2.token, night, true, 01ff"
    })
    void aKeyFileOpensItsTokenWhole(String name, String mode, boolean spectator, String data) throws IOException {
        Path file = Path.of("../server/src/test/fixtures", name);
        ConnectToken token = ConnectToken.parse(Files.readAllBytes(file));
        assertThat(token.toBytes()).isEqualTo(Files.readAllBytes(file));

        PrivateToken opened = PrivateToken.open(token.request(), List.of(KeyFiles.read(file.resolveSibling("key"))));

        assertThat(token.protocolId()).isEqualTo(7);
        assertThat(token.servers()).hasToString("[203.0.113.10:40000, [2001:db8::1]:40001]");
        assertThat(opened.clientId()).isEqualTo(42);
        assertThat(opened.terms().timeoutSeconds()).isEqualTo(15);
        assertThat(opened.terms()).usingRecursiveComparison().isEqualTo(token.terms());
        assertThat(opened.userData())
                .isEqualTo(new UserData(
                        "finals",
                        "Zoë",
                        mode,
                        spectator,
                        UserData.gameData(HexFormat.of().parseHex(data))));
    }
}
