package dev.backblast.internal.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backblast.internal.text.UsageException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AddressesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "127.0.0.1:40000",
                "[::1]:1",
                "0.0.0.0:0",
                "[2001:db8::1]:65535",
                "[::]:1",
                "[1:0:0:2::]:1",
                "[10::2:0:0:3:4]:1",
                "[1:0:2:3:4:5:6:7]:1"
            })
    void readsWhatItWrites(String text) {
        assertThat(Addresses.format(Addresses.parse(text))).isEqualTo(text);
    }

    @Test
    void aTokensIpv4AddressIsTheSameWhenWrittenAsIpv6() {
        List<Integer> mapped = List.of(0, 0, 0, 0, 0, 0xFFFF, 0x7F00, 1);
        assertThat(new ServerAddress(mapped, 7)).isEqualTo(Addresses.inToken(Addresses.parse("127.0.0.1:7")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "127.0.0.1", ":40000", "::1:40000", "127.0.0.1:65536", "127.0.0.1:-1", "[::x]:1", "udp://a:1"
            })
    void aMistakeIsQuotedBack(String text) {
        assertThatThrownBy(() -> Addresses.parse(text))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("'" + text + "'");
    }
}
