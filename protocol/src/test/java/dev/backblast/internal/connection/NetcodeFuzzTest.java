package dev.backblast.internal.connection;

import static dev.backblast.internal.connection.TestNetwork.SERVER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.internal.connection.TestNetwork.Player;
import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.io.DatagramSink;
import dev.backblast.internal.text.UsageException;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Reads its input as a script of hostile acts against the connection layer, while a bystander plays. */
public class NetcodeFuzzTest {
    @Property(tries = 300, seed = "1")
    void nothingThrowsAndTheBystanderPlaysOn(@ForAll long seed) throws IOException {
        byte[] input = new byte[1000];
        new SplittableRandom(seed).nextBytes(input);
        fuzzerTestOneInput(input);
    }

    /** Jazzer's entry point. */
    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        Attack attack = new Attack(input);
        try {
            for (int acts = 0; acts < 100; acts++) {
                attack.act();
            }
        } catch (EOFException endOfScript) {
            // The script is over.
        }
        assertThat(attack.net.runUntilEchoed(attack.bystander)).isEqualTo(10);
        assertThat(attack.net.events).noneMatch(event -> event.startsWith("-0"));
    }

    private static final class Attack {
        private static final InetSocketAddress STRANGER = TestNetwork.address(66, 666);

        private final TestNetwork net = new TestNetwork(1, 4);
        private final Player bystander = net.connect();
        private final ConnectToken token = net.token();
        private final Player insider = net.connect(token);
        private final DataInputStream script;

        Attack(byte[] input) {
            script = new DataInputStream(new ByteArrayInputStream(input));
        }

        void act() throws IOException {
            switch (choose(9)) {
                case 0 -> toServer(anyAddress(), patch(new byte[choose(2) == 0 ? choose(64) : 1000 + choose(256)]));
                case 1 -> toServer(anyAddress(), patch(recorded()));
                case 2 -> toClient(bystander, patch(recorded()));
                case 3 -> toServer(anyAddress(), sealed(token.terms().upKey()));
                case 4 -> toClient(insider, sealed(token.terms().downKey()));
                case 5 -> toServer(STRANGER, requestWithDamagedSecret());
                case 6 -> useDamagedToken();
                case 7 -> readDamagedUserData();
                default -> net.run(10L * choose(8));
            }
        }

        private void toServer(InetSocketAddress from, byte[] datagram) {
            int before = net.sentTo(STRANGER).size();
            net.inject(from, datagram);
            assertThat(net.sentTo(STRANGER).stream().skip(before).mapToInt(reply -> reply.bytes().length))
                    .allMatch(length -> length <= datagram.length);
        }

        private void toClient(Player player, byte[] datagram) {
            player.client.receive(Addresses.inToken(SERVER), datagram, datagram.length, net.nowNanos);
        }

        /** An authentic packet of any type, sequence and size. Nothing seals the very last number, so that is forged. */
        private byte[] sealed(byte[] key) throws IOException {
            PacketType type = PacketType.of(1 + choose(8));
            long wanted = script.readLong() >>> choose(64);
            long sequence = wanted == -1 ? -2 : wanted;
            byte[] body = patch(new byte[choose(4) == 0 ? choose(256) : type.bodyBytes]);
            List<byte[]> out = new ArrayList<>();
            DatagramSink sink = (to, data, length) -> out.add(Arrays.copyOf(data, length));
            var writer = new PacketWriter<>(TestNetwork.PROTOCOL_ID, new PacketCipher(), sink, new NetcodeCounters());
            if (type == PacketType.PATH_CLAIM) {
                writer.sendClaim(SERVER, key, sequence, script.readLong(), choose(8) - 2);
            } else {
                writer.send(SERVER, key, type, sequence, body, body.length);
            }
            out.get(0)[1] = (byte) wanted; // The low byte of the sequence.
            return out.get(0);
        }

        /** What a faulty matchmaker might seal with the real key. */
        private byte[] requestWithDamagedSecret() throws IOException {
            byte[] request = net.token().request().bytes();
            PrivateToken.open(new ConnectionRequest(request), List.of(net.key));
            byte[] head = patch(Arrays.copyOfRange(request, ConnectionRequest.TOKEN_AT, 220));
            System.arraycopy(head, 0, request, ConnectionRequest.TOKEN_AT, head.length);
            byte[] nonce = Arrays.copyOfRange(request, ConnectionRequest.NONCE_AT, ConnectionRequest.TOKEN_AT);
            byte[] associated = Arrays.copyOfRange(request, 1, ConnectionRequest.NONCE_AT);
            new TokenCipher(net.key, nonce, associated)
                    .seal(request, ConnectionRequest.TOKEN_AT, PrivateToken.PLAIN_BYTES);
            return request;
        }

        private void useDamagedToken() throws IOException {
            try {
                net.add(ConnectToken.parse(patch(net.token().toBytes())));
            } catch (UsageException refusal) {
                assertThat(refusal).hasMessageContaining("connect token");
            }
        }

        private void readDamagedUserData() throws IOException {
            UserData read = UserData.read(ByteBuffer.wrap(patch(new UserData("room", "né").toBytes())));
            assertThat(UserData.read(ByteBuffer.wrap(read.toBytes()))).isEqualTo(read);
        }

        /** An eavesdropper's copy of a datagram that has already been delivered. */
        private byte[] recorded() throws IOException {
            return net.tape.get(choose(12)).bytes().clone();
        }

        private InetSocketAddress anyAddress() throws IOException {
            return List.of(STRANGER, bystander.sendsFrom, insider.sendsFrom).get(choose(3));
        }

        private byte[] patch(byte[] bytes) throws IOException {
            for (int patches = choose(5); patches > 0 && bytes.length > 0; patches--) {
                bytes[choose(3) == 0 ? 0 : script.readUnsignedShort() % bytes.length] = script.readByte();
            }
            return bytes;
        }

        private int choose(int options) throws IOException {
            return script.readUnsignedByte() % options;
        }
    }
}
