package dev.backblast.internal.server.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.server.web.WebCounters.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WebRoutesTest {
    private Path site;
    private Doorstep door;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        site = Files.createDirectories(folder.resolve("site"));
        Files.createDirectories(site.resolve("level 1"));
        Files.createDirectories(site.resolve(".git"));
        Files.writeString(site.resolve("index.html"), "the page");
        Files.writeString(site.resolve("game.js"), "the module");
        Files.writeString(site.resolve("level 1/index.html"), "a level");
        Files.writeString(site.resolve(".git/config"), "secret");
        Files.writeString(folder.resolve("key"), "secret");
        Files.writeString(folder.resolve("site-key"), "secret");
        Files.createSymbolicLink(site.resolve("link"), folder.resolve("key"));
        Files.createSymbolicLink(site.resolve("up"), folder);
        door = new Doorstep(site);
    }

    @AfterEach
    void close() {
        door.close();
    }

    @Test
    void aSiteIsServedWithItsTypesAndItsFolders() {
        assertThat(door.get("/?name=Ada")).contains("200 OK", "text/html").endsWith("the page");
        assertThat(door.get("/game.js")).contains("text/javascript", "no-cache").endsWith("the module");
        assertThat(door.get("/level%201/")).endsWith("a level");
        assertThat(door.get("/level%201?room=den")).contains("302", "location: ./level%201/?room=den");
        assertThat(door.dial("127.0.0.2").ask("HEAD /game.js"))
                .contains("content-length: 10")
                .endsWith("\r\n\r\n");
        assertThat(door.dial("127.0.0.2").ask("POST /game.js")).contains("405");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/../key",
                "/%2e%2e/key",
                "/..%2fkey",
                "/..%5ckey",
                "/level%201/../../key",
                "/../site-key",
                "../key",
                "-key",
                "/link",
                "/up/key",
                "/.git/config",
                "/%2egit/config",
                "/game.js%00",
                "/%zz",
                "//../key",
                "*",
                "file:///etc/hostname"
            })
    void nothingOutsideTheFolderOrHiddenInItIsServed(String target) {
        assertThat(door.get(target)).startsWith("HTTP/1.1 404").doesNotContain("secret");
    }

    @Test
    void aPackedCopyIsServedToThoseWhoTakeItUnlessItIsStale() throws IOException {
        Path packed = Files.writeString(site.resolve("game.js.gz"), "packed");
        assertThat(door.get("/game.js", "Accept-Encoding: br, gzip"))
                .contains("content-encoding: gzip")
                .endsWith("packed");
        assertThat(door.get("/game.js")).endsWith("the module");

        Files.setLastModifiedTime(packed, FileTime.from(Instant.EPOCH));
        assertThat(door.get("/game.js", "Accept-Encoding: gzip")).endsWith("the module");
    }

    @Test
    void aFileIsSentAgainOnlyOnceItHasChanged() throws IOException {
        String held = "If-None-Match: " + door.get("/game.js").replaceFirst("(?s).*etag: (\\S+).*", "$1");
        assertThat(door.get("/game.js", held)).startsWith("HTTP/1.1 304").endsWith("\r\n\r\n");

        Files.writeString(site.resolve("game.js"), "the new module");
        assertThat(door.get("/game.js", held)).endsWith("the new module");
    }

    @Test
    void oneConnectionFetchesManyFilesOfAnySize() throws IOException {
        Files.writeString(site.resolve("map"), "x".repeat(1_000_000) + "!");
        Files.writeString(site.resolve("empty"), "");
        Doorstep.Caller browser = door.dial("127.0.0.2");

        assertThat(browser.ask("GET /map").replaceFirst("(?s).*\r\n\r\n", ""))
                .hasSize(1_000_001)
                .endsWith("!");
        assertThat(IntStream.range(0, 100).mapToObj(i -> browser.ask("GET /empty", "Cookie: " + "c".repeat(1000))))
                .allMatch(response -> response.startsWith("HTTP/1.1 200"));
    }

    @ParameterizedTest
    @CsvSource({
        "127.0.0.1:8080, 127.0.0.1:8080",
        "localhost:8080, 127.0.0.1:8080",
        "LOCALHOST:9000, 127.0.0.1:9000",
        "[::1]:8080, [::1]:8080",
        "play.example.com, play.example.com:80"
    })
    void aTicketNamesTheAddressByWhichItsGuestCame(String host, String web) {
        String response = door.get("/ticket", "Host: " + host);

        JsonObject ticket = JsonParser.parseString(response.substring(response.indexOf('{')))
                .getAsJsonObject();
        assertThat(response).contains("no-store");
        assertThat(ticket.get("web").getAsString()).isEqualTo(web);
        assertThat(ticket.getAsJsonArray("hashes")).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource({
        "0.0.0.0:8080, false, http://localhost:8080/",
        "[::]:8080, true, https://localhost:8080/",
        "127.0.0.2:8080, false, http://127.0.0.2:8080/"
    })
    void theUrlThatIsShownIsOneThatABrowserOpens(String bound, boolean hasTls, String url) {
        assertThat(WebEndpoint.url(Addresses.parse(bound), hasTls)).isEqualTo(url);
    }

    @Test
    void aBadNameOrHostIsRefusedInWords() {
        assertThat(door.get("/ticket?name=" + "x".repeat(33))).contains("400", "at most 32 bytes");
        assertThat(door.get("/ticket?room=a%0Ab")).contains("400", "control characters");
        assertThat(door.get("/ticket?name=%zz")).contains("400");
        assertThat(door.get("/ticket", "Host: a\",\"web\":\"b:1")).contains("400", "HOST:PORT");
        assertThat(door.counters.tickets()).isZero();
    }

    @Test
    void ticketsComeAtABoundedRateAndNotDuringADrain() {
        IntStream.range(0, 150).forEach(i -> door.get("/ticket"));
        assertThat(door.counters.tickets()).isEqualTo(100);
        assertThat(door.get("/ticket")).contains("429", "retry-after");

        door.pass(Duration.ofSeconds(1));
        IntStream.range(0, 50).forEach(i -> door.get("/ticket"));
        assertThat(door.counters.tickets()).isEqualTo(110);

        IntStream.range(0, 1000)
                .forEach(i -> door.dial("127.1." + i / 200 + "." + i % 200).ask("GET /ticket"));
        assertThat(door.counters.tickets()).isEqualTo(100 + 400);

        door.guests.close();
        assertThat(door.get("/ticket")).contains("503", "shutting down");
    }

    @Test
    void aPageOfAnotherOriginGetsNoSocketAndNoTicketButMayReadWhy() {
        String stranger = "Origin: https://stranger.example";
        assertThat(door.get("/connect", Doorstep.UPGRADE, stranger)).startsWith("HTTP/1.1 403");
        assertThat(door.get("/ticket", stranger)).startsWith("HTTP/1.1 403").doesNotContain("access-control");
        assertThat(door.get("/game.js", stranger)).doesNotContain("access-control");
        assertThat(door.get("/connect", stranger)).contains("access-control-allow-origin", "--web-origin");
        assertThat(door.counters.refused(Refusal.ORIGIN)).isEqualTo(3);

        String friend = "Origin: https://friend.example";
        assertThat(door.get("/connect", Doorstep.UPGRADE, friend)).startsWith("HTTP/1.1 101");
        assertThat(door.get("/ticket", friend)).contains("200 OK", "access-control-allow-origin");
    }

    @ParameterizedTest
    @CsvSource({
        // origin, authority, whether the server has TLS, whether it is on loopback, and the verdict
        "http://127.0.0.1:80, 127.0.0.1, false, true, true",
        "http://localhost:8080, 127.0.0.1:8080, false, true, true",
        "http://localhost:8080, [::1]:8080, false, true, true",
        "http://localhost:5173, 127.0.0.1:8080, false, true, false",
        "http://rebound.example:8080, rebound.example:8080, false, true, false",
        "http://play.example:8080, play.example:8080, false, false, true",
        "https://play.example, Play.Example:443, false, false, true",
        "https://play.example, play.example:443, true, true, true",
        "http://play.example:443, play.example:443, true, false, false",
        "https://play.example.evil.example, play.example:443, true, false, false",
        "https://play.example, play.example:4433, true, false, false",
        "null, play.example:443, true, false, false",
        "https://friend.example:443, play.example:443, true, false, true",
        "http://friend.example, play.example:443, true, false, false",
        ", play.example:443, true, false, true"
    })
    void anOriginIsTheServersOwnOrNamed(
            String origin, String authority, boolean secure, boolean onLoopback, boolean allowed) {
        assertThat(new Origins(List.of("https://friend.example"), secure, onLoopback).allow(origin, authority))
                .isEqualTo(allowed);
    }
}
