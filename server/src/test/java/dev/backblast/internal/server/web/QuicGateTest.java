package dev.backblast.internal.server.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.server.web.WebCounters.Drop;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.channel.socket.DatagramPacket;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class QuicGateTest {
    private static final InetSocketAddress CLIENT = Addresses.parse("127.0.0.2:5000");
    private static final byte[] CONNECTION_ID = {1, 2, 3, 4, 5, 6, 7, 8};

    private final WebCounters counters = new WebCounters();
    private boolean hasRoom = true;
    private long nowNanos = -5;
    private final QuicGate gate = new QuicGate(counters, from -> hasRoom, () -> nowNanos);
    private final EmbeddedChannel socket = new EmbeddedChannel(gate);

    @Test
    void aRetryTokenIsGoodUnchangedFromItsAddressAndForTenSeconds() {
        byte[] token = tokenFor(CLIENT);
        int offset = validate(token, Addresses.parse("127.0.0.2:5001"));
        assertThat(Arrays.copyOfRange(token, offset, token.length)).isEqualTo(CONNECTION_ID);

        assertThat(validate(token, Addresses.parse("127.0.0.3:5000"))).isNegative();
        for (int i = 0; i < token.length; i++) {
            byte[] changed = token.clone();
            changed[i] ^= 1;
            assertThat(validate(changed, CLIENT)).isNegative();
            assertThat(validate(Arrays.copyOf(token, i), CLIENT)).isNegative();
        }
        nowNanos += 10_000_000_001L;
        assertThat(validate(token, CLIENT)).isNegative();
        assertThat(counters.dropped(Drop.FORGED)).isEqualTo(2 + 2L * token.length);
    }

    @Test
    void aHandshakeWaitsForRoom() {
        byte[] token = tokenFor(CLIENT);
        hasRoom = false;
        assertThat(validate(token, CLIENT)).isNegative();
        hasRoom = true;
        assertThat(validate(token, CLIENT)).isPositive();
    }

    @Test
    void oneAddressGetsHalfOfTheHandshakesAtMost() {
        byte[] token = tokenFor(CLIENT);
        assertThat(IntStream.range(0, 1000).filter(i -> validate(token, CLIENT) > 0))
                .hasSize(250);

        assertThat(IntStream.range(0, 1000)
                        .mapToObj(i -> Addresses.parse("127.1." + i / 200 + "." + i % 200 + ":1"))
                        .filter(other -> validate(tokenFor(other), other) > 0))
                .hasSize(250);
    }

    @Test
    void aShortOpeningDrawsNoReplyAndOpeningsAreBoundedWhileSessionsAreNot() {
        assertThat(passes(0xC0, 1, 1199)).as("an Initial").isFalse();
        assertThat(passes(0xE0, 7, 1199)).as("another version").isFalse();
        assertThat(passes(0xE0, 1, 50)).as("a Handshake").isTrue();

        assertThat(IntStream.range(0, 3000).filter(i -> passes(0xC0, 1, 1200))).hasSize(1000);
        assertThat(IntStream.range(0, 3000).filter(i -> passes(0x40, 0, 30))).hasSize(3000);
    }

    private boolean passes(int firstByte, int version, int length) {
        ByteBuf content =
                Unpooled.wrappedBuffer(new byte[length]).setByte(0, firstByte).setInt(1, version);
        socket.writeInbound(new DatagramPacket(content, Doorstep.ADDRESS, CLIENT));
        return socket.releaseInbound();
    }

    private byte[] tokenFor(InetSocketAddress client) {
        ByteBuf token = Unpooled.wrappedBuffer(new byte[gate.maxTokenLength()]).clear();
        gate.writeToken(token, Unpooled.wrappedBuffer(CONNECTION_ID), client);
        return ByteBufUtil.getBytes(token);
    }

    private int validate(byte[] token, InetSocketAddress from) {
        return gate.validateToken(Unpooled.wrappedBuffer(token), from);
    }
}
