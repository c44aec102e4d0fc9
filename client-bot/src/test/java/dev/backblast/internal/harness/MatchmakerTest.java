package dev.backblast.internal.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backblast.internal.connection.ConnectToken;
import dev.backblast.internal.connection.UserData;
import dev.backblast.internal.text.UsageException;
import dev.backblast.token.TokenIssuer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The test plays the matchmaker, byte by byte, on a loopback socket. */
@Timeout(60)
class MatchmakerTest {
    private static final Duration AMPLE = Duration.ofSeconds(50);
    private static final byte[] TOKEN = TokenIssuer.withKey(TokenIssuer.newKey())
            .token()
            .server("127.0.0.1:7")
            .issue();
    private static final String BASE64 = Base64.getEncoder().encodeToString(TOKEN);

    @AutoClose
    private final ServerSocket listener = new ServerSocket(0, 8, InetAddress.getLoopbackAddress());

    private final String url = "http://127.0.0.1:" + listener.getLocalPort() + "/token";
    private final List<String> request = new ArrayList<>();

    MatchmakerTest() throws IOException {}

    @ParameterizedTest
    @ValueSource(
            strings = {
                "HTTP/1.1 200 OK|Slow: ",
                "HTTP/1.1 200 OK|Content-Length: 50000||",
                "HTTP/1.1 200 OK|Transfer-Encoding: chunked||1;"
            })
    void anAnswerThatDribblesOnIsCutOffAtTheDeadline(String start) throws Exception {
        CompletableFuture<ConnectToken> token = ask(Duration.ofSeconds(2));
        try (Socket client = accept()) {
            assertThatThrownBy(() -> {
                        write(client, start);
                        while (true) {
                            write(client, "x");
                            Thread.sleep(50);
                        }
                    })
                    .as("the client hangs up")
                    .isInstanceOf(IOException.class);
        }
        assertThatThrownBy(token::join).cause().hasMessage("no token from %s: no whole answer within 2s", url);
    }

    @Test
    void everyHeaderIsSentAsGiven() throws Exception {
        answer("HTTP/1.1 200 OK||TOKEN", "Host: match.test", "X-Tag: a", "x-tag: b", "Origin: c", "Accept: d")
                .join();
        assertThat(request).contains("Host: match.test", "X-Tag: a", "x-tag: b", "Origin: c", "Accept: d");
        assertThat(request)
                .filteredOn(line -> line.matches("(?i)(host|accept):.*"))
                .hasSize(2);
        assertThat(request).contains("Connection: close").noneMatch(line -> line.startsWith("Upgrade"));
    }

    @Test
    void anEndlessAnswerIsCutOffAtItsLimit() throws Exception {
        CompletableFuture<ConnectToken> token = ask(AMPLE);
        try (Socket client = accept()) {
            assertThatThrownBy(() -> {
                        write(client, "HTTP/1.1 200 OK||");
                        while (true) {
                            write(client, BASE64);
                        }
                    })
                    .isInstanceOf(IOException.class);
        }
        assertThatThrownBy(token::join).cause().hasMessage("no token from %s: its answer is over 64 KB", url);
    }

    @Test
    void aProxyIsAskedForATunnel() throws Exception {
        ProxySelector usual = ProxySelector.getDefault();
        ProxySelector.setDefault(ProxySelector.of((InetSocketAddress) listener.getLocalSocketAddress()));
        try {
            CompletableFuture<ConnectToken> token = ask(AMPLE, "Host: match.test");
            try (Socket client = accept()) {
                assertThat(request.get(0)).startsWith("CONNECT 127.0.0.1:" + listener.getLocalPort());
                write(client, "HTTP/1.1 200 OK||");
                readRequest(client);
                write(client, "HTTP/1.1 200 OK||" + BASE64);
            }
            assertThat(request).contains("GET /token?secret HTTP/1.1", "Host: match.test");
            assertThat(token.join().toBytes()).isEqualTo(TOKEN);
        } finally {
            ProxySelector.setDefault(usual);
        }
    }

    @ParameterizedTest
    @CsvSource({"Content-Length: 1, Content-Length", "transfer-encoding: chunked, transfer-encoding", "HOST: b, Host"})
    void aHeaderThatCannotBeSentIsRefusedByName(String line, String name) {
        assertThatThrownBy(() -> new Matchmaker(url, List.of("Host: a", line)))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(name);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ftp://a/",
                "http:///a",
                "http:a",
                "a_b:80",
                "http://a_b:x/",
                "http://a_b:70000",
                "http://u:p@a_b/",
                "http://u@v:p@a/"
            })
    void aUrlThatCannotWorkIsRefused(String bad) {
        assertThatThrownBy(() -> new Matchmaker(bad, List.of())).isInstanceOf(UsageException.class);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "HTTP/1.0 200 OK||\uFEFF{\"token\": \"TOKEN\"}",
                "HTTP/1.1 200 OK|Transfer-Encoding: chunked||aac|TOKEN|0||",
                "HTTP/1.1 103 Early Hints|Link: </a>||HTTP/1.1 201 Created|Content-Length: 2732||TOKEN"
            })
    void anAnswerMayBeFramedInAnyWay(String response) throws Exception {
        assertThat(answer(response).join().toBytes()).isEqualTo(TOKEN);
    }

    @ParameterizedTest
    @CsvSource({
        "'', it closed the connection without an HTTP answer",
        "SSH-2.0-OpenSSH||, it closed the connection without an HTTP answer",
        "HTTP/1.1 200 OK|Content-Le, its answer is not valid HTTP",
        "HTTP/1.1 200 OK|Content-Length: 2732||abc, its answer was cut short",
        "HTTP/1.1 200 OK|Transfer-Encoding: chunked||aac|abc, its answer was cut short",
        "HTTP/1.1 302 Found|Location: /elsewhere||, it answered HTTP 302"
    })
    void aBadAnswerIsNamed(String response, String reason) throws Exception {
        assertThatThrownBy(answer(response)::join).cause().hasMessage("no token from %s: %s", url, reason);
    }

    private CompletableFuture<ConnectToken> answer(String response, String... headers) throws IOException {
        CompletableFuture<ConnectToken> token = ask(AMPLE, headers);
        try (Socket client = accept()) {
            write(client, response.replace("TOKEN", BASE64));
        }
        return token;
    }

    private CompletableFuture<ConnectToken> ask(Duration deadline, String... headers) {
        return new Matchmaker(url + "?secret", List.of(headers), deadline)
                .issue(new TokenSource.Request(1, UserData.NONE, "", 0))
                .thenApply(Ticket::token);
    }

    private Socket accept() throws IOException {
        Socket client = listener.accept();
        readRequest(client);
        return client;
    }

    private void readRequest(Socket client) throws IOException {
        new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8))
                .lines()
                .takeWhile(line -> !line.isEmpty())
                .forEach(request::add);
    }

    /** A bar stands for the end of a line. */
    private static void write(Socket client, String text) throws IOException {
        client.getOutputStream().write(text.replace("|", "\r\n").getBytes(UTF_8));
    }
}
