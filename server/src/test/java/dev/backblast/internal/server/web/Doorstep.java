package dev.backblast.internal.server.web;

import dev.backblast.internal.connection.Key;
import dev.backblast.internal.connection.Netcode;
import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.io.DatagramSink;
import dev.backblast.internal.io.DutyCycle;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.util.concurrent.MockTicker;
import io.netty.util.concurrent.Ticker;
import java.io.ByteArrayOutputStream;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** The web endpoint's TCP side in virtual time, before a core that answers only those who have sent it {@link #TOKEN}. */
final class Doorstep implements DutyCycle, AutoCloseable {
    static final InetSocketAddress ADDRESS = Addresses.parse("127.0.0.1:8080");
    static final int MAX_PLAYERS = 4;
    static final byte[] TOKEN = {0, 42};
    static final byte[] PAYLOAD = {0x15, 1, 2, 3};
    static final int BINARY = 0x82;
    static final int PING = 0x89;
    static final int PONG = 0x8A;
    static final String UPGRADE = "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            + "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==";

    private static final long STEP_MILLIS = 100;
    private static final Credentials CREDENTIALS =
            new Credentials(OwnCertificates.make(Instant.EPOCH), List.of("ab".repeat(32), "cd".repeat(32)), null, null);

    final WebCounters counters = new WebCounters();
    final Guests guests =
            new Guests(Key.DEVELOPMENT, Netcode.DEFAULT_PROTOCOL_ID, Addresses.parse("127.0.0.1:40000"), counters);

    /** Those whom the core sends a payload on each tick. */
    final Set<SocketAddress> clients = new LinkedHashSet<>();

    /** TLS's sums, which wait for a test to run them. */
    final List<Runnable> handshakes = new ArrayList<>();

    final DatagramSink sink;
    Credentials credentials = CREDENTIALS;
    int received;
    boolean ticking = true;

    private final MockTicker ticker = Ticker.newMockTicker();
    private final List<EmbeddedChannel> channels = new ArrayList<>();
    private final WebRoutes routes;
    private final DutyCycle tickThread;

    Doorstep(Path site) {
        Lane lane = new Lane(Carrier.WEBSOCKET, newChannel().eventLoop(), MAX_PLAYERS, counters);
        Origins origins = new Origins(List.of("https://friend.example"), false, true);
        routes = new WebRoutes(lane, origins, () -> credentials, handshakes::add, guests, new SiteFiles(site));
        Switchboard switchboard = new Switchboard(List.of(lane));
        tickThread = switchboard.around(this);
        sink = switchboard.around((DatagramSink) (to, data, length) -> {});
    }

    /** One connection, as its other end has it. */
    final class Caller {
        final EmbeddedChannel channel = newChannel();
        boolean pongs = true;
        int messages;

        private Caller(String host) {
            routes.serve(channel, Addresses.parse(host + ":5000"), ADDRESS);
        }

        void write(byte[] bytes) {
            if (channel.isOpen()) {
                channel.writeInbound(Unpooled.wrappedBuffer(bytes));
            }
        }

        /** The whole response, with a byte for each character. */
        String ask(String requestLine, String... headers) {
            write(request(requestLine, headers));
            channel.runPendingTasks();
            return new String(read(), StandardCharsets.ISO_8859_1);
        }

        void send(byte[] packet) {
            write(frame(BINARY, packet));
        }

        boolean isOpen() {
            return channel.isOpen();
        }

        byte[] read() {
            ByteArrayOutputStream all = new ByteArrayOutputStream();
            for (ByteBuf next = channel.readOutbound(); next != null; next = channel.readOutbound()) {
                all.writeBytes(ByteBufUtil.getBytes(next));
                next.release();
            }
            return all.toByteArray();
        }

        /** Reads the short frames that have come, and answers pings unless it is told not to. */
        private void listen() {
            byte[] bytes = read();
            for (int at = 0; at < bytes.length; at += 2 + bytes[at + 1]) {
                messages += (bytes[at] & 0xFF) == BINARY ? 1 : 0;
                if ((bytes[at] & 0xFF) == PING && pongs) {
                    write(frame(PONG, Arrays.copyOfRange(bytes, at + 2, at + 2 + bytes[at + 1])));
                }
            }
        }
    }

    private final List<Caller> sockets = new ArrayList<>();

    Caller dial(String host) {
        return new Caller(host);
    }

    String get(String target, String... headers) {
        Caller caller = dial("127.0.0.9");
        String response = caller.ask("GET " + target, headers);
        var unused = caller.channel.close();
        return response;
    }

    Caller openSocket(String host) {
        Caller caller = dial(host);
        caller.ask("GET /connect", UPGRADE);
        sockets.add(caller);
        return caller;
    }

    /** A socket that has shown a token, and been answered. */
    Caller seat(String host) {
        Caller player = openSocket(host);
        player.send(TOKEN);
        step(0);
        return player;
    }

    void pass(Duration time) {
        for (long millis = 0; millis < time.toMillis(); millis += STEP_MILLIS) {
            step(STEP_MILLIS);
        }
    }

    void step(long millis) {
        ticker.advance(millis, TimeUnit.MILLISECONDS);
        if (ticking) {
            tickThread.advance(ticker.nanoTime());
        }
        channels.forEach(EmbeddedChannel::runPendingTasks);
        sockets.forEach(Caller::listen);
    }

    static byte[] request(String requestLine, String... headers) {
        String given = String.join(
                "", Arrays.stream(headers).map(header -> header + "\r\n").toList());
        String host = given.contains("Host:") ? "" : "Host: 127.0.0.1:8080\r\n";
        return (requestLine + " HTTP/1.1\r\n" + host + given + "\r\n").getBytes(StandardCharsets.ISO_8859_1);
    }

    /** A client's frame, with a mask of zeros. */
    static byte[] frame(int firstByte, byte[] content) {
        ByteBuf frame =
                Unpooled.wrappedBuffer(new byte[content.length + 8]).clear().writeByte(firstByte);
        if (content.length < 126) {
            frame.writeByte(0x80 | content.length);
        } else {
            frame.writeByte(0xFE).writeShort(content.length);
        }
        return ByteBufUtil.getBytes(frame.writeInt(0).writeBytes(content));
    }

    @Override
    public void receive(SocketAddress from, byte[] data, int length, long nowNanos) {
        received++;
        if (Arrays.equals(data, 0, length, TOKEN, 0, TOKEN.length)) {
            clients.add(from);
        }
    }

    @Override
    public long nextTickNanos() {
        return 0;
    }

    @Override
    public void advance(long nowNanos) {
        clients.forEach(client -> sink.send(client, PAYLOAD, PAYLOAD.length));
    }

    @Override
    public void close() {
        channels.forEach(EmbeddedChannel::finishAndReleaseAll);
    }

    private EmbeddedChannel newChannel() {
        EmbeddedChannel channel = EmbeddedChannel.builder().ticker(ticker).build();
        channels.add(channel);
        return channel;
    }
}
