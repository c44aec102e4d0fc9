package dev.backblast.internal.server.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.backblast.internal.server.http.HttpServer;
import dev.backblast.internal.server.record.Block;
import dev.backblast.internal.server.record.Mark;
import dev.backblast.internal.text.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reads a file that version 1 wrote. It stands for those that users have stored, so it is never made anew. */
class RecordingFileTest {
    @TempDir
    Path folder;

    private byte[] golden;

    @BeforeEach
    void load() throws IOException {
        golden = Files.readAllBytes(golden(folder));
    }

    /** Six seconds of three gunners on a bad link, two of them filmed. */
    static Path golden(Path folder) throws IOException {
        try (InputStream in = RecordingFileTest.class.getResourceAsStream("version-1.bbrec")) {
            return Files.write(folder.resolve("golden.bbrec"), in.readAllBytes());
        }
    }

    @Test
    void version1ReadsAsItAlwaysHas() throws IOException {
        Decoded decoded = new Decoded(golden(folder));
        CRC32 everything = new CRC32();
        Stream.concat(
                        decoded.tracks().stream().map(decoded::frames),
                        Stream.of(Mark.Type.values()).map(decoded::marks))
                .forEach(part -> everything.update(part.toString().getBytes(StandardCharsets.UTF_8)));

        assertThat(decoded.cutShort()).isFalse();
        assertThat(decoded.tracks()).containsExactly(0, 1, 2);
        assertThat(decoded.frames(0).get(65_600L).rows().get(0).columns())
                .containsExactly(0, 28808, 25380, 620, 450, 0, 9223, 100, 0, 0, 0, 0, -1, 0, 1, 146);
        assertThat(everything.getValue()).isEqualTo(1_392_948_077L);
    }

    @Test
    void aFileCutAnywhereOpensUpToItsLastWholeChunk() throws IOException {
        NavigableMap<Long, Decoded.Frame> whole = new Decoded(golden(folder)).frames(0);
        Set<Integer> lengths = new TreeSet<>();
        for (int cut = 1; cut < golden.length; cut += cut < 64 || cut > golden.length - 128 ? 1 : 61) {
            for (int zerosAfter : new int[] {0, 100_000}) {
                byte[] start = Arrays.copyOf(golden, cut);
                Path file = write(cut < 10 ? start : Arrays.copyOf(start, cut + zerosAfter));
                try {
                    Decoded decoded = new Decoded(file);
                    assertThat(decoded.cutShort()).isTrue();
                    assertThat(decoded.frames(0))
                            .isEqualTo(whole.headMap(decoded.frames(0).lastKey(), true));
                    lengths.add(decoded.frames(0).size());
                } catch (UsageException e) {
                    assertThat(lengths).isEmpty();
                    assertThat(e).hasMessage(file + " was cut short before its first frame");
                }
            }
        }
        assertThat(lengths).containsExactly(120, 240, 360, whole.size());
    }

    @Test
    void aChangeOfAnyByteIsNoticed() throws IOException {
        for (int at = 10; at < golden.length; at += at < 64 || at > golden.length - 64 ? 1 : 13) {
            byte[] changed = golden.clone();
            changed[at] ^= (byte) (1 << at % 8);
            Path file = write(changed);

            assertThatThrownBy(() -> RecordingFile.open(file), "byte %d", at)
                    .isInstanceOf(UsageException.class)
                    .hasMessageStartingWith(file + " is damaged at byte ");
        }
    }

    @Test
    void theAdviceToCopyWhatIsBeforeTheDamageWorks() throws IOException {
        Set<Integer> advised = new TreeSet<>();
        for (int at = 10; at < golden.length; at += 97) {
            byte[] changed = golden.clone();
            changed[at] ^= 1;
            Path file = write(changed);
            String message = catchThrowable(() -> RecordingFile.open(file)).getMessage();
            if (message.endsWith("opens as a shorter recording")) {
                advised.add(Integer.valueOf(message.replaceFirst(".* at byte (\\d+) .*", "$1")));
            }
        }

        assertThat(advised)
                .isNotEmpty()
                .allSatisfy(length -> assertThat(new Decoded(write(Arrays.copyOf(golden, length))).frames(0))
                        .isNotEmpty());
    }

    @Test
    void whatIsNoRecordingOfThisReleaseIsCalledWhatItIs() throws IOException {
        byte[] newer = golden.clone();
        newer[9] = 2;

        assertRefused(write(newer), "has format version 2, and this release reads version 1");
        assertRefused(write(new byte[0]), "is empty");
        assertRefused(write("{\"format\": 1}".getBytes(StandardCharsets.UTF_8)), "is not a recording");
        assertRefused(write(new byte[] {'x'}), "is not a recording");
        assertRefused(folder, "it is a folder");
        assertRefused(folder.resolve("absent"), "no such file");
    }

    @Test
    void aSeekReadsJustTheChunksOfItsTicks() throws IOException {
        try (RecordingFile file = RecordingFile.open(golden(folder))) {
            List<Block> all = new ArrayList<>();
            file.forEachChunk(file.span(), chunk -> all.add(chunk.block()));
            for (long tick = file.span().first() - 2; tick <= file.span().last() + 2; tick++) {
                TickSpan wanted = new TickSpan(tick, tick);
                List<Block> found = new ArrayList<>();
                file.forEachChunk(wanted, chunk -> found.add(chunk.block()));

                assertThat(found)
                        .isEqualTo(all.stream()
                                .filter(block -> block.overlaps(wanted.first(), wanted.last()))
                                .toList());
            }
        }
    }

    @Test
    void theServerAnswersOnlyItsOwnPage() throws IOException {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (RecordingFile file = RecordingFile.open(golden(folder));
                HttpServer server = ReplayServer.start(file, file.span(), new InetSocketAddress(loopback, 0))) {
            int port = URI.create(server.url()).getPort();
            String own = "Host: localhost:" + port;
            Map<String, Integer> statuses = Map.of(
                    "GET /overview HTTP/1.1\r\n" + own, 200,
                    "GET /chunks/0-99999 HTTP/1.1\r\n" + own + "\r\nOrigin: http://localhost:" + port, 200,
                    "GET /overview HTTP/1.1\r\nHost: rebound.example:" + port, 403,
                    "GET /overview HTTP/1.1\r\n" + own + "\r\nOrigin: http://localhost:1", 403,
                    "GET /overview HTTP/1.1\r\n" + own + "\r\nOrigin: null", 403,
                    "POST /overview HTTP/1.1\r\n" + own, 405,
                    "GET /../Overview.class HTTP/1.1\r\n" + own, 404);
            for (Map.Entry<String, Integer> request : statuses.entrySet()) {
                try (Socket socket = new Socket(loopback, port)) {
                    socket.getOutputStream().write((request.getKey() + "\r\n\r\n").getBytes(StandardCharsets.UTF_8));

                    assertThat(new String(socket.getInputStream().readNBytes(12), StandardCharsets.UTF_8))
                            .as(request.getKey())
                            .isEqualTo("HTTP/1.1 " + request.getValue());
                }
            }
        }
    }

    @Test
    void aFileThatShrinksUnderTheServerIsExplainedToThePage() throws IOException {
        Path path = golden(folder);
        try (RecordingFile file = RecordingFile.open(path)) {
            Files.write(path, new byte[0]);
            try (HttpServer server =
                    ReplayServer.start(file, file.span(), new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
                HttpURLConnection overview = (HttpURLConnection)
                        URI.create(server.url() + "overview").toURL().openConnection();

                assertThat(overview.getResponseCode()).isEqualTo(409);
                assertThat(overview.getErrorStream())
                        .hasContent("cannot read the recording: it has become shorter since it was opened");
            }
        }
    }

    private static void assertRefused(Path file, String cause) {
        assertThatThrownBy(() -> RecordingFile.open(file))
                .isInstanceOf(UsageException.class)
                .hasMessageContainingAll(file.toString(), cause);
    }

    private Path write(byte[] bytes) throws IOException {
        return Files.write(folder.resolve("changed.bbrec"), bytes);
    }
}
