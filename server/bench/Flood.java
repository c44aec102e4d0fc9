import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.DatagramChannel;
import java.nio.charset.StandardCharsets;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;

/**
 * Sends junk and forged datagrams to a server on this machine, for the benchmark in {@code flood}. It takes no host:
 * it only ever sends to loopback, and it stops by itself, at the latest when the server has gone.
 */
public final class Flood {
    private static final String USAGE = "usage: java Flood.java PORT PER_SECOND(1-500000) SECONDS(1-600) game|web";

    /** The default, so that forged requests pass every check short of the key. */
    private static final long PROTOCOL_ID = 0x424B_424C_4153_5431L;

    private static final int SOCKETS = 32;
    private static final int SAMPLES = 4099;
    private static final long SECOND = 1_000_000_000;

    private final SplittableRandom random = new SplittableRandom(1);

    public static void main(String[] args) {
        if (args.length != 4 || !args[3].matches("game|web")) {
            exit(2, USAGE);
        }
        try {
            new Flood()
                    .run(
                            number(args[0], 65_535),
                            number(args[1], 500_000),
                            number(args[2], 600),
                            args[3].equals("web"));
        } catch (IOException e) {
            exit(1, "flood: the server is not taking datagrams: " + e);
        }
    }

    private void run(int port, int perSecond, int seconds, boolean web) throws IOException {
        DatagramChannel[] sockets = new DatagramChannel[SOCKETS];
        InetAddress loopback = InetAddress.getLoopbackAddress();
        InetSocketAddress server = new InetSocketAddress(loopback, port);
        for (int i = 0; i < SOCKETS; i++) {
            sockets[i] = DatagramChannel.open()
                    .bind(new InetSocketAddress(web ? Callers.someAddress(i) : loopback, 0))
                    .connect(server);
        }
        // A connected channel, which notices that the server has gone, sends nothing at all for an empty buffer.
        DatagramChannel forEmpties = DatagramChannel.open().bind(new InetSocketAddress(loopback, 0));
        ByteBuffer[] samples = new ByteBuffer[SAMPLES];
        for (int i = 0; i < SAMPLES; i++) {
            samples[i] = web ? quicSample(i) : sample(i);
        }
        if (web) {
            Callers.start(server);
        }

        long start = System.nanoTime();
        long sent = 0;
        for (long elapsed = 0; elapsed < seconds * SECOND; elapsed = System.nanoTime() - start) {
            if (sent < elapsed * perSecond / SECOND) {
                ByteBuffer sample = samples[(int) (sent % SAMPLES)].clear();
                DatagramChannel socket = sample.hasRemaining() ? sockets[(int) (sent % SOCKETS)] : forEmpties;
                socket.send(sample, server);
                sent++;
            } else {
                LockSupport.parkNanos(SECOND / 2000);
            }
        }
        System.out.println(sent / seconds);
    }

    /** A fifth each of noise, forged connection requests, forged payloads, forged address claims and empty datagrams. */
    private ByteBuffer sample(int index) {
        return switch (index % 5) {
            case 0 -> noise(1 + random.nextInt(1400));
            case 1 ->
                noise(1078)
                        .put((byte) 0)
                        .put("NETCODE 1.02\0".getBytes(StandardCharsets.US_ASCII))
                        .putLong(PROTOCOL_ID)
                        .putLong(Long.MAX_VALUE);
            case 2 -> noise(21 + random.nextInt(100)).put((byte) 0x35);
            case 3 -> noise(37).put((byte) 0x88).putInt(33, random.nextInt(64));
            default -> noise(0);
        };
    }

    /** A fifth each of noise, QUIC openings, openings with forged retry tokens, forged session packets and empty datagrams. */
    private ByteBuffer quicSample(int index) {
        return switch (index % 5) {
            case 0 -> noise(1 + random.nextInt(1400));
            case 1, 2 ->
                noise(1200)
                        .put(new byte[] {(byte) 0xC0, 0, 0, 0, 1, 20})
                        .put(26, (byte) 0)
                        .put(27, (byte) (index % 5 == 1 ? 0 : 48));
            case 3 -> noise(30 + random.nextInt(100)).put((byte) 0x40);
            default -> noise(0);
        };
    }

    private ByteBuffer noise(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return ByteBuffer.allocateDirect(length).order(ByteOrder.LITTLE_ENDIAN).put(0, bytes);
    }

    private static int number(String text, int max) {
        int value = text.matches("[0-9]{1,6}") ? Integer.parseInt(text) : 0;
        if (value < 1 || value > max) {
            exit(2, USAGE);
        }
        return value;
    }

    private static void exit(int code, String message) {
        System.err.println(message);
        System.exit(code);
    }
}
