package dev.backblast.internal.server.http;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.netty.channel.ChannelHandler;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.websocketx.WebSocketServerProtocolHandler;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HttpServerTest {
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private final AtomicInteger largeAnswers = new AtomicInteger();
    private final List<Socket> sockets = new ArrayList<>();
    private final HttpServer server = new HttpServer("test", ANY_PORT, thread -> this::route);

    HttpServerTest() throws IOException {}

    @AfterEach
    void close() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
        server.close();
    }

    @Test
    void clientsThatNeverFinishARequestMakeWayForAProbe() throws IOException {
        for (int i = 0; i < HttpServer.MAX_CONNECTIONS + 10; i++) {
            send(i % 2 == 0 ? "" : "GET / HTTP/1.1\r\nHost: loc");
        }

        assertThat(readAll(send("GET /healthz HTTP/1.0\r\n\r\n"))).contains("200 OK");
        assertThat(sockets.get(0).getInputStream().read()).as("the oldest").isEqualTo(-1);
    }

    @Test
    void aClientThatAsksWithoutReadingQueuesOneAnswer() throws IOException {
        Socket greedy = send("GET /large HTTP/1.1\r\n\r\n".repeat(20));
        assertThat(greedy.getInputStream().read()).isEqualTo('H');

        assertThat(readAll(send("GET /healthz HTTP/1.0\r\n\r\n"))).contains("200 OK");
        assertThat(largeAnswers).hasValue(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Expect: x\r\n\r\n",
                "Expect: 100-continue\r\nContent-Length: 1\r\n\r\nBYTE",
                "Expect: 100-continue\r\nContent-Length: 2000\r\n\r\n",
                "Content-Length: 2000\r\n\r\nBODY"
            })
    void aClientThatLeavesNettysOwnRepliesUnreadIsDropped(String rest) throws IOException {
        String request = "POST / HTTP/1.1\r\n" + rest.replace("BYTE", "x").replace("BODY", "x".repeat(2000));
        try (HttpServer patient = new HttpServer("test", ANY_PORT, Duration.ofHours(1), thread -> this::route)) {
            assertIsDroppedForRepeating(send(patient, ""), request.getBytes(US_ASCII));
        }
    }

    @Test
    void aWebSocketThatLeavesItsPongsUnreadIsDropped() throws IOException {
        HttpServer.Responder upgrading = new HttpServer.Responder() {
            @Override
            public CompletableFuture<FullHttpResponse> answer(FullHttpRequest request) {
                return route(request);
            }

            @Override
            public List<ChannelHandler> upgrade(FullHttpRequest request) {
                return List.of(new WebSocketServerProtocolHandler("/"));
            }
        };
        try (HttpServer page = HttpServer.forPage(ANY_PORT, upgrading)) {
            Socket socket = send(page, """
                    GET / HTTP/1.1\r
                    Host: localhost\r
                    Connection: Upgrade\r
                    Upgrade: websocket\r
                    Sec-WebSocket-Version: 13\r
                    Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r
                    \r
                    """);
            assertThat(socket.getInputStream().readNBytes(12))
                    .asString(US_ASCII)
                    .isEqualTo("HTTP/1.1 101");
            byte[] maskedPing = Arrays.copyOf(new byte[] {(byte) 0x89, (byte) (0x80 | 125)}, 2 + 4 + 125);
            assertIsDroppedForRepeating(socket, maskedPing);
        }
    }

    @Test
    void aLargeAnswerArrivesWholeThoughReadingItTakesLongerThanTheIdleLimit() throws Exception {
        try (HttpServer impatient = new HttpServer("test", ANY_PORT, Duration.ofMillis(1500), thread -> this::route)) {
            InputStream in = send(impatient, "GET /large HTTP/1.0\r\n\r\n").getInputStream();
            ByteArrayOutputStream answer = new ByteArrayOutputStream();
            for (byte[] part = in.readNBytes(1); part.length > 0; part = in.readNBytes(256 << 10)) {
                answer.write(part);
                Thread.sleep(60);
            }
            int bodyStart = answer.toString(US_ASCII).indexOf("\r\n\r\n") + 4;
            assertThat(answer.size() - bodyStart).isEqualTo(16 << 20);
        }
    }

    @Test
    void theHeadOfALargeAnswerHasNoBody() throws IOException {
        Socket socket = send("HEAD /large HTTP/1.1\r\n\r\n");
        socket.shutdownOutput();
        assertThat(readAll(socket)).contains("content-length: 16777216").endsWith("\r\n\r\n");
    }

    @Test
    void answersAClientThatHasClosedItsOwnHalf() throws IOException {
        Socket socket = send("GET /healthz HTTP/1.1\r\n\r\n");
        socket.shutdownOutput();
        assertThat(readAll(socket)).contains("200 OK");
    }

    @Test
    void whatIsNotHttpGetsABadRequest() throws IOException {
        assertThat(readAll(send("hello\r\n\r\n"))).contains("400 Bad Request");
    }

    @Test
    void aClientIsIdleOnlyOnceItHasItsAnswer() throws IOException {
        CompletableFuture<FullHttpResponse> slow = new CompletableFuture<>();
        try (HttpServer impatient =
                new HttpServer("test", ANY_PORT, Duration.ofMillis(900), thread -> request -> slow)) {
            Socket waiting = send(impatient, "GET / HTTP/1.1\r\n\r\n");
            assertThat(readAll(send(impatient, "")))
                    .as("a later one that is idle")
                    .isEmpty();

            slow.complete(Reply.text(HttpResponseStatus.OK, "at last"));

            assertThat(readAll(waiting)).contains("at last");
        }
    }

    private CompletableFuture<FullHttpResponse> route(HttpRequest request) {
        if (request.uri().equals("/large")) {
            largeAnswers.incrementAndGet();
            return CompletableFuture.completedFuture(Reply.ok("text/plain", new byte[16 << 20]));
        }
        return CompletableFuture.completedFuture(Reply.text(HttpResponseStatus.OK, "ok"));
    }

    private Socket send(String text) throws IOException {
        return send(server, text);
    }

    private Socket send(HttpServer to, String text) throws IOException {
        Socket socket = new Socket(
                InetAddress.getLoopbackAddress(), URI.create(to.url()).getPort());
        sockets.add(socket);
        socket.setSoTimeout(20_000);
        socket.getOutputStream().write(text.getBytes(US_ASCII));
        return socket;
    }

    /** The replies to so many are several times what the kernel's buffers hold. */
    private static void assertIsDroppedForRepeating(Socket socket, byte[] request) {
        assertThatExceptionOfType(SocketException.class).isThrownBy(() -> {
            for (int i = 0; i < 200_000; i++) {
                socket.getOutputStream().write(request);
            }
        });
    }

    private static String readAll(Socket socket) throws IOException {
        return new String(socket.getInputStream().readAllBytes(), US_ASCII);
    }
}
