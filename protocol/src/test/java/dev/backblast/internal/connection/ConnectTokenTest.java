package dev.backblast.internal.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.text.UsageException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConnectTokenTest {
    private static final List<InetSocketAddress> SERVERS =
            List.of(Addresses.parse("[2001:db8::1]:40001"), TestNetwork.SERVER);

    private static ConnectToken mint(List<InetSocketAddress> servers, UserData userData, Duration timeout) {
        return TokenMint.mint(
                Key.DEVELOPMENT,
                7,
                9,
                servers,
                userData,
                1000,
                Duration.ofMinutes(5),
                timeout,
                new SplittableRandom(1));
    }

    @Test
    void everyHostKeepsAnAddressWhenTheyDoNotAllFit() {
        List<InetSocketAddress> many = IntStream.rangeClosed(1, 40)
                .mapToObj(host -> TestNetwork.address(host, 1))
                .toList();
        List<InetSocketAddress> two = List.of(TestNetwork.address(1, 2), TestNetwork.address(2, 2));
        assertThat(TokenMint.addressesThatFit(List.of(many, two))).hasSize(32).endsWith(many.get(30), two.get(0));
    }

    @Test
    void isLaidOutAsTheStandardSays() {
        byte[] bytes = mint(SERVERS, UserData.NONE, Duration.ofMillis(2500)).toBytes();
        assertThat(bytes).hasSize(2048);
        assertThat(HexFormat.of().formatHex(bytes, 0, 37))
                .isEqualTo("4e4554434f444520312e303200" + "0700000000000000" + "e803000000000000" + "1405000000000000");
        assertThat(HexFormat.of().formatHex(bytes, 1085, 1119))
                .isEqualTo("03000000" + "02000000" + "02" + "0120b80d000000000000000000000100" + "419c" + "01"
                        + "7f000001" + "409c");
    }

    @Test
    void survivesAFileAndOpensOnTheServer() {
        UserData userData = new UserData("salle d'été", "名前");
        byte[] bytes = mint(SERVERS, userData, Duration.ofSeconds(5)).toBytes();
        ConnectToken parsed = ConnectToken.parse(bytes);
        assertThat(parsed.toBytes()).isEqualTo(bytes);
        assertThat(parsed.servers()).map(Addresses::of).isEqualTo(SERVERS);
        PrivateToken opened = PrivateToken.open(parsed.request(), List.of(Key.DEVELOPMENT));
        assertThat(opened).isEqualTo(new PrivateToken(9, opened.terms(), userData));
        assertThat(opened.terms()).usingRecursiveComparison().isEqualTo(parsed.terms());
    }

    @ParameterizedTest
    @CsvSource({"0, not a netcode 1.02", "28, expires before", "1089, list of servers", "1093, list of servers"})
    void aDamagedTokenIsRefusedWithItsCause(int at, String cause) {
        byte[] bytes = mint(SERVERS, UserData.NONE, Duration.ofSeconds(5)).toBytes();
        bytes[at] = 99;
        assertThatThrownBy(() -> ConnectToken.parse(bytes))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void impossibleRequestsAreRefused() {
        assertThatThrownBy(() -> mint(List.of(), UserData.NONE, Duration.ofSeconds(5)))
                .hasMessageContaining("1 to 32");
        assertThatThrownBy(() -> mint(SERVERS, UserData.NONE, Duration.ZERO)).hasMessageContaining("timeout");
        assertThatThrownBy(() -> ConnectToken.parse(new byte[5])).hasMessageContaining("2048 bytes");
        assertThatThrownBy(() -> new UserData("é".repeat(17), "")).hasMessageContaining("room name has at most 32");
        assertThatThrownBy(() -> new UserData("", "a\nb")).hasMessageContaining("control characters");
    }

    @Test
    void noUserDataIsAllZeros() {
        assertThat(UserData.NONE.toBytes()).isEqualTo(new byte[256]);
    }

    @Property(tries = 100)
    void anotherMatchmakersUserDataNamesNothingAndIsAllTheGames(@ForAll long seed) {
        byte[] bytes = new byte[256];
        new SplittableRandom(seed).nextBytes(bytes);
        assertThat(UserData.read(ByteBuffer.wrap(bytes)))
                .isEqualTo(new UserData("", "", "", false, ByteBuffer.wrap(bytes)));
    }

    @Test
    void userDataIsWrittenAsVersionTwo() {
        UserData full =
                new UserData("r".repeat(32), "n".repeat(32), "m".repeat(32), true, UserData.gameData(new byte[151]));

        assertThat(new UserData("room", "name").toBytes()[3]).isEqualTo((byte) 2);
        assertThat(UserData.read(ByteBuffer.wrap(full.toBytes()))).isEqualTo(full);
    }
}
