import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** The TCP half of a {@link Flood} of the web endpoint: 500 connections a second, of which none ever reads or hangs up. */
final class Callers {
    private static final long GAP_NANOS = 2_000_000;

    /** More than the server keeps, so that it is the server which closes each. */
    private static final int KEPT = 3000;

    private static final String UPGRADE =
            "GET /connect HTTP/1.1\r\nHost: a\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                    + "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";

    /** Silence, junk, half a request, a file, a ticket, and a WebSocket. */
    private static final List<String> OPENINGS = List.of(
            "",
            "\u0016\u0003junk\r\n\r\n",
            "GET / HTTP/1.1\r\nHos",
            "GET /game.js HTTP/1.1\r\nHost: a\r\n\r\n",
            "GET /ticket HTTP/1.1\r\nHost: a\r\n\r\n",
            UPGRADE);

    /** Binary messages of 20 zeros each, and more of them than a stranger may send. */
    private static final String MESSAGES = ("\u0082\u0094" + "\0".repeat(24)).repeat(100);

    private Callers() {}

    /** One of 40 loopback addresses, so that the bounds for each address and in all are both met. */
    static InetAddress someAddress(int number) throws IOException {
        return InetAddress.getByAddress(new byte[] {127, 0, 1, (byte) (1 + number % 40)});
    }

    /** It ends with the process. */
    static void start(InetSocketAddress server) {
        Thread thread = new Thread(() -> call(server));
        thread.setDaemon(true);
        thread.start();
    }

    private static void call(InetSocketAddress server) {
        Socket[] kept = new Socket[KEPT];
        long startNanos = System.nanoTime();
        for (int call = 0; ; call++) {
            LockSupport.parkNanos(startNanos + call * GAP_NANOS - System.nanoTime());
            try (Socket oldest = kept[call % KEPT]) {
                Socket socket =
                        new Socket(server.getAddress(), server.getPort(), someAddress(call / OPENINGS.size()), 0);
                kept[call % KEPT] = socket;
                say(socket, OPENINGS.get(call % OPENINGS.size()));
                int earlier = call - 10 * OPENINGS.size();
                if (earlier >= 0 && OPENINGS.get(earlier % OPENINGS.size()).equals(UPGRADE)) {
                    say(kept[earlier % KEPT], MESSAGES);
                }
            } catch (IOException shownOut) {
                // The server has closed it already.
            }
        }
    }

    private static void say(Socket socket, String bytes) throws IOException {
        socket.getOutputStream().write(bytes.getBytes(StandardCharsets.ISO_8859_1));
    }
}
