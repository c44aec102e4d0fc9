package dev.backblast.internal.server.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.internal.server.web.Doorstep.Caller;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.channel.socket.DatagramPacket;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Turns its input into strangers' requests, frames, datagrams and retry tokens, while a bystander plays. */
public class WebFuzzTest {
    private static final String SECRET = "not for the web";
    private static final Path SITE = site();

    /** What a target or a header is made of, so that a script gets past the first check. */
    private static final List<String> PIECES = List.of(
            "/",
            "/",
            "/ticket",
            "/connect",
            "index.html",
            "..",
            "key",
            "%2e",
            "%2f",
            "%5c",
            "%00",
            "%",
            "?",
            "&",
            "name=",
            "room=",
            "\\",
            ":",
            "#",
            "[",
            "]",
            "::1",
            "localhost",
            "127.0.0.1",
            ":8080",
            "http://",
            "https://",
            "\"",
            "$1",
            "é",
            "gzip",
            "//");

    private static final List<String> HEADERS = List.of(
            "Host",
            "Origin",
            "Accept-Encoding",
            "If-None-Match",
            "X-Forwarded-Proto",
            "Content-Length",
            "Expect",
            "Upgrade");

    @Property(tries = 300, seed = "1")
    void strangersReadNothingSecretBreakNothingAndLeaveNothingBehind(@ForAll long seed) {
        play(script(seed));
    }

    @Test
    void theScriptsReachFilesTicketsSocketsAndTheCore() {
        String answers = String.join(
                "",
                LongStream.range(0, 100).mapToObj(seed -> play(script(seed))).toList());

        assertThat(answers)
                .contains("the page", "\"token\"", "HTTP/1.1 101", "HTTP/1.1 400", "HTTP/1.1 403", "HTTP/1.1 404");
    }

    /** Jazzer's entry point. */
    public static void fuzzerTestOneInput(byte[] input) {
        play(input);
    }

    private static String play(byte[] input) {
        ByteBuffer script = ByteBuffer.wrap(input);
        StringBuilder answers = new StringBuilder();
        try (Doorstep door = new Doorstep(SITE)) {
            Caller bystander = door.seat("127.0.0.2");
            QuicGate gate = new QuicGate(door.counters, from -> true, () -> 0);
            EmbeddedChannel quic = new EmbeddedChannel(gate);
            List<Caller> strangers = new ArrayList<>(List.of(door.dial("127.0.0.3")));
            while (script.hasRemaining()) {
                Caller stranger = strangers.get(strangers.size() - 1);
                switch (next(script) % 8) {
                    case 0, 1 -> strangers.add(door.dial("127.0.0.3"));
                    case 2, 3 ->
                        stranger.write(Doorstep.request("GET " + words(script), header(script), header(script)));
                    case 4 ->
                        stranger.write(Doorstep.request("GET /" + words(script), header(script), Doorstep.UPGRADE));
                    case 5 ->
                        stranger.write(Doorstep.frame(
                                next(script) & 0x8B, Arrays.copyOf(bytes(script), 3 + 6 * next(script))));
                    case 6 -> stranger.write(bytes(script));
                    default -> {
                        byte[] datagram = Arrays.copyOf(bytes(script), 6 * next(script));
                        quic.writeInbound(new DatagramPacket(
                                Unpooled.wrappedBuffer(datagram), Doorstep.ADDRESS, Doorstep.ADDRESS));
                        assertThat(gate.validateToken(Unpooled.wrappedBuffer(datagram), Doorstep.ADDRESS))
                                .isNegative();
                        WebTransportWire.skipQuarter(Unpooled.wrappedBuffer(datagram), 0);
                    }
                }
                door.step(10);
                answers.append(new String(stranger.read(), StandardCharsets.ISO_8859_1));
            }
            quic.finishAndReleaseAll();
            door.clients.retainAll(List.of(door.clients.iterator().next()));
            door.pass(Duration.ofSeconds(7));

            assertThat(answers).doesNotContain(SECRET, "HTTP/1.1 500");
            assertThat(strangers).noneMatch(Caller::isOpen);
            assertThat(bystander.isOpen()).isTrue();
            assertThat(door.counters.strangers(Carrier.WEBSOCKET)).isZero();
        }
        return answers.toString();
    }

    private static String header(ByteBuffer script) {
        int choice = next(script) % (2 * HEADERS.size());
        return (choice < HEADERS.size() ? HEADERS.get(choice) : "X-Other") + ": " + words(script);
    }

    private static String words(ByteBuffer script) {
        StringBuilder words = new StringBuilder();
        for (int left = 1 + Integer.numberOfTrailingZeros(next(script) | 0x100); left > 0; left--) {
            int choice = next(script);
            words.append(choice < 240 ? PIECES.get(choice % PIECES.size()) : String.valueOf((char) next(script)));
        }
        return words.toString();
    }

    private static byte[] bytes(ByteBuffer script) {
        byte[] bytes = new byte[Math.min(next(script) % 16, script.remaining())];
        script.get(bytes);
        return bytes;
    }

    private static int next(ByteBuffer script) {
        return script.hasRemaining() ? script.get() & 0xFF : 0;
    }

    private static byte[] script(long seed) {
        byte[] bytes = new byte[600];
        new SplittableRandom(seed).nextBytes(bytes);
        return bytes;
    }

    /** A site, with a secret beside it. */
    private static Path site() {
        try {
            Path classes = Path.of(WebFuzzTest.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            Path site = Files.createDirectories(classes.resolveSibling("fuzzed/site"));
            Files.writeString(site.resolve("index.html"), "the page");
            Files.writeString(site.resolveSibling("key"), SECRET);
            return site;
        } catch (IOException | URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
