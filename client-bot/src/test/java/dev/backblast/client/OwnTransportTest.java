package dev.backblast.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backblast.arena.Arena;
import dev.backblast.arena.ArenaFactory;
import dev.backblast.internal.io.Addresses;
import dev.backblast.server.GameServer;
import dev.backblast.token.TokenBuilder;
import dev.backblast.token.TokenIssuer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A game's own {@link Transport}. Nothing listens at the addresses in the tokens, so only it can reach the server. */
@Timeout(60)
class OwnTransportTest {
    private static final String KEY = TokenIssuer.newKey();
    private static final String UNREACHABLE = "[::1]:1";
    private static final String BROKEN = "127.0.0.2:2";
    private static final String LIVE = "127.0.0.2:3";
    private static final ClientListener DEAF = new ClientListener() {};

    private final List<String> calls = new ArrayList<>();

    @Test
    void aGamePlaysThroughItAfterTwoServersThatItCouldNotReach() throws Exception {
        try (GameServer server = GameServer.builder()
                .game(new ArenaFactory())
                .bind("127.0.0.1:0")
                .set("public-address", LIVE)
                .key(KEY)
                .start()) {
            Transport relay = address -> {
                calls.add("dial " + address);
                return switch (address) {
                    case LIVE -> new Tunnel(server.address());
                    case BROKEN -> new Broken();
                    default -> throw new IOException("no route");
                };
            };
            try (GameClient client =
                    GameClient.connect(token(UNREACHABLE, BROKEN, LIVE), new ArenaFactory(), DEAF, relay)) {
                while (client.update() == ClientState.CONNECTING) {
                    Thread.sleep(5);
                }
                assertThat(client.state()).as(client.endReason()).isEqualTo(ClientState.PLAYING);
                int start = client.scene().self().x();
                client.controls().set(Arena.RUN, 1);
                while (client.scene().self().x() == start || client.roundTrip().isZero()) {
                    assertThat(client.update()).isEqualTo(ClientState.PLAYING);
                    Thread.sleep(5);
                }
            }
        }
        assertThat(calls)
                .containsExactly(
                        "dial " + UNREACHABLE, "dial " + BROKEN, "dial " + LIVE, "close broken", "close tunnel");
    }

    @Test
    void connectingFailsWhenItCanDialNoServer() {
        Transport offline = address -> {
            throw new IOException("no route to " + address);
        };
        assertThatThrownBy(() -> GameClient.connect(token(UNREACHABLE, LIVE), new ArenaFactory(), DEAF, offline))
                .isInstanceOf(IOException.class)
                .hasMessage("no route to " + LIVE);
    }

    @Test
    void aFloodCannotKeepTheGameFromItsFrameAndAClosedChannelIsLeftAlone() throws IOException {
        Transport flood = address -> new Broken() {
            @Override
            public int poll(byte[] buffer) {
                calls.add("poll");
                assertThat(calls).hasSizeLessThan(10_000);
                return buffer.length;
            }
        };
        GameClient client = GameClient.connect(token(LIVE), new ArenaFactory(), DEAF, flood);
        assertThat(client.update()).isEqualTo(ClientState.CONNECTING);
        client.close();
        client.update();
        client.close();
        assertThat(calls).startsWith("poll").endsWith("close broken").containsOnlyOnce("close broken");
    }

    private static byte[] token(String... servers) {
        TokenBuilder token = TokenIssuer.withKey(KEY).token().timeout(Duration.ofSeconds(2));
        Arrays.stream(servers).forEach(token::server);
        return token.issue();
    }

    private final class Tunnel implements Transport.Channel {
        private final DatagramChannel socket = DatagramChannel.open();

        Tunnel(String server) throws IOException {
            socket.bind(Addresses.parse("127.0.0.1:0"))
                    .connect(Addresses.parse(server))
                    .configureBlocking(false);
        }

        @Override
        public void send(byte[] data, int length) throws IOException {
            socket.write(ByteBuffer.wrap(data, 0, length));
        }

        @Override
        public int poll(byte[] buffer) throws IOException {
            ByteBuffer content = ByteBuffer.wrap(buffer);
            return socket.receive(content) == null ? -1 : content.position();
        }

        @Override
        public void close() throws IOException {
            calls.add("close tunnel");
            socket.close();
        }
    }

    private class Broken implements Transport.Channel {
        @Override
        public void send(byte[] data, int length) throws IOException {
            throw new IOException("down");
        }

        @Override
        public int poll(byte[] buffer) throws IOException {
            throw new IOException("down");
        }

        @Override
        public void close() throws IOException {
            calls.add("close broken");
            throw new IOException("down");
        }
    }
}
