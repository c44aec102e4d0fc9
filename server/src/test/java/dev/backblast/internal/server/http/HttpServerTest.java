package dev.backblast.internal.server.http;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class HttpServerTest {
    private final AtomicInteger largeAnswers = new AtomicInteger();
    private final List<Socket> sockets = new ArrayList<>();
    private final HttpServer server =
            new HttpServer("test", new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), thread -> this::route);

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
        InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        try (HttpServer impatient =
                new HttpServer("test", anyPort, Duration.ofMillis(900), thread -> request -> slow)) {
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

    private static String readAll(Socket socket) throws IOException {
        return new String(socket.getInputStream().readAllBytes(), US_ASCII);
    }
}
