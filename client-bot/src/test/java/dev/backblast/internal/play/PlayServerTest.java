package dev.backblast.internal.play;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PlayServerTest {
    private final LiveCorridor live = new LiveCorridor();
    private final int port = URI.create(live.url()).getPort();

    PlayServerTest() throws IOException {}

    @AfterEach
    void stop() {
        live.close();
    }

    @Test
    void onlyThePageFromTheSameOriginGetsASocket() throws IOException {
        String here = "127.0.0.1:" + port;
        assertThat(handshake(here, "Origin: http://" + here)).contains(" 101 ");
        assertThat(handshake("localhost:" + port, "Origin: http://localhost:" + port))
                .contains(" 101 ");

        for (String origin : List.of(
                "http://example.com",
                "null",
                "http://127.0.0.1:1",
                "https://" + here,
                "http://" + here + ".example.com")) {
            assertThat(handshake(here, "Origin: " + origin)).as(origin).contains(" 403 ");
        }
        assertThat(handshake(here, "Accept: */*")).as("no origin").contains(" 403 ");
    }

    @Test
    void aNameThatWasPointedAtLoopbackGetsNeitherPageNorSocket() throws IOException {
        for (String host : List.of("example.com:" + port, "127.0.0.1.example.com:" + port)) {
            assertThat(handshake(host, "Origin: http://" + host)).contains(" 403 ");
            assertThat(head("GET / HTTP/1.1", "Host: " + host)).contains(" 403 ");
        }
    }

    @Test
    void thePageCannotBeFramedAndNoOtherFileIsServed() throws IOException {
        assertThat(head("GET /?from=link HTTP/1.1", "Host: localhost")).contains(" 200 ", "frame-ancestors 'none'");
        assertThat(head("GET /../play/Pilot.class HTTP/1.1", "Host: localhost")).contains(" 404 ");
        assertThat(head("POST / HTTP/1.1", "Host: localhost")).contains(" 405 ");
    }

    @Test
    void aRefusedSocketDoesNotDisturbThePlayer() throws IOException {
        try (FakePage page = new FakePage(live.url())) {
            handshake("127.0.0.1:" + port, "Origin: http://example.com");

            page.frameWhere("'D'", frame -> live.get(Corridor.RUN) == 1);
        }
    }

    @Test
    void aSecondPageTakesOverAndTheFirstCanNoLongerSteer() {
        try (FakePage first = new FakePage(live.url())) {
            first.frameWhere("'D'", frame -> live.get(Corridor.RUN) == 1);
            try (FakePage second = new FakePage(live.url())) {
                first.next("replaced");
                assertThat(live.hasLetGo()).isTrue();
                first.send("{'type':'command','name':'buy','values':{'rounds':'10'}}");
                second.send("{'type':'command','name':'buy','values':{'rounds':'1'}}");
                live.await(Corridor.AMMO, 13);

                new FakePage(live.url()).close();
                PlayRun.await("the first is closed", first.closed::isDone);
                assertThat(live.get(Corridor.AMMO)).isEqualTo(13);
            }
        }
    }

    @Test
    void malformedMessagesAreDroppedAndAnOversizedOneEndsTheSocket() {
        try (FakePage page = new FakePage(live.url())) {
            Stream.of(
                            "",
                            "null",
                            "[]",
                            "{",
                            "{}",
                            "7",
                            "{'type':7}",
                            "{'type':'nonsense'}",
                            "{'type':'frame','time':1e999}",
                            "{'type':'frame','time':-1}",
                            "{'type':'frame','time':null}",
                            "{'type':'frame','keys':[null,'?',7],'bearing':1e300}",
                            "{'type':'frame','keys':{}}",
                            "{'type':'frame','bearing':'NaN'}",
                            "{'type':'link'}",
                            "{'type':'switch'}",
                            "{'type':'command','name':'buy'}",
                            "{'type':'command','name':'buy','values':{'rounds':null}}",
                            "{'x':" + "[".repeat(2000))
                    .forEach(page::send);
            page.frameWhere("'A'", frame -> live.get(Corridor.RUN) == -1);

            page.send(" ".repeat(PageSocket.MAX_MESSAGE_BYTES + 1));
            PlayRun.await("the socket is closed", page.closed::isDone);
            live.await(Corridor.RUN, 0);
        }
    }

    @Test
    void aPageThatNeverReadsIsDropped() {
        try (FakePage page = new FakePage(live.url())) {
            page.reading = false;

            Runnable burst =
                    () -> Collections.nCopies(1000, "{'type':'switch'}").forEach(page::send);
            PlayRun.await("the socket is closed", () -> catchThrowable(burst::run) != null);
        }
    }

    @Test
    void aBadCommandIsAnsweredInWordsAndNothingOfItIsSent() {
        try (FakePage page = new FakePage(live.url())) {
            page.send("{'type':'command','name':'buy','values':{'rounds':'31'}}");
            assertThat(page.next("answer").get("error").getAsString()).contains("rounds", "1 to 30");
            page.send("{'type':'command','name':'say','values':{'line':'" + "é".repeat(21) + "'}}");
            assertThat(page.next("answer").get("error").getAsString()).contains("40 bytes");

            page.send("{'type':'command','name':'buy','values':{'rounds':'5'}}");
            live.await(Corridor.AMMO, 17);
        }
    }

    private String handshake(String host, String header) throws IOException {
        return head(
                "GET /socket HTTP/1.1",
                "Host: " + host,
                header,
                "Upgrade: websocket",
                "Connection: Upgrade",
                "Sec-WebSocket-Version: 13",
                "Sec-WebSocket-Key: MDEyMzQ1Njc4OWFiY2RlZg==");
    }

    /** The status and headers of the answer to a request, which may have any Host. */
    private String head(String... lines) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.getOutputStream().write((String.join("\r\n", lines) + "\r\n\r\n").getBytes(StandardCharsets.UTF_8));
            return new BufferedReader(new InputStreamReader(socket.getInputStream(), StandardCharsets.UTF_8))
                    .lines()
                    .takeWhile(line -> !line.isEmpty())
                    .collect(Collectors.joining("\n"));
        }
    }
}
