package dev.backblast.internal.server.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.backblast.arena.ArenaFactory;
import dev.backblast.game.EntityView;
import dev.backblast.internal.server.launch.Games;
import dev.backblast.internal.server.replay.Decoded;
import dev.backblast.internal.server.replay.RecordingFile;
import dev.backblast.internal.server.replay.ReplayPage;
import dev.backblast.internal.sim.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;

class ChunkWriterTest {
    private static final RecordedRoom ROOM =
            new RecordedRoom("lobby", "match", "", Games.load(new ArenaFactory(), 60, null));
    private static final Layout LAYOUT = ROOM.game().layout();

    private final List<String> problems = new CopyOnWriteArrayList<>();

    @TempDir
    Path folder;

    /** Does something before each block that it writes to a file. */
    private record HinderedOutput(FileOutput file, Hindrance hindrance) implements RecordingOutput {
        interface Hindrance {
            void meet() throws IOException;
        }

        @Override
        public Path path() {
            return file.path();
        }

        @Override
        public void append(byte[] preamble, byte[] block) throws IOException {
            hindrance.meet();
            file.append(preamble, block);
        }

        @Override
        public void close(byte[] end) throws IOException {
            file.close(end);
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void anyRowsComeBackAsTheyWere(long seed) throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        Path file = folder.resolve("random.bbrec");
        Recording recording = start(new ChunkWriter(false, problems::add), new FileOutput(file));
        Map<Long, List<Decoded.Row>> written = new HashMap<>();
        int[] rows = new int[8 * LAYOUT.width()];
        for (long tick = 0; tick < 2000; tick += 1 + random.nextInt(100) / 97 * random.nextInt(200)) {
            int slots = 8 - random.nextInt(30) / 28 * random.nextInt(9);
            List<Decoded.Row> frame = new ArrayList<>();
            for (int at = 0; at < slots * LAYOUT.width(); at += LAYOUT.width()) {
                change(rows, at, random);
                if (rows[at] != Layout.EMPTY) {
                    int end = at + Layout.FIELDS + LAYOUT.fields(rows[at]).length;
                    frame.add(new Decoded.Row(
                            rows[at],
                            rows[at + 1],
                            Arrays.stream(rows, at + 2, end).boxed().toList()));
                }
            }
            recording.server().frame(tick, (double) tick, rows, slots, List::of);
            written.put(tick, frame);
        }
        recording.close();

        Map<Long, List<Decoded.Row>> read = new HashMap<>();
        new Decoded(file).frames(0).forEach((tick, frame) -> read.put(tick, frame.rows()));
        assertThat(read).isEqualTo(written);
    }

    @Test
    @Timeout(120)
    void aDiskThatHangsEndsTheRecordingAndDelaysNobody() throws IOException {
        Path file = folder.resolve("slow.bbrec");
        CompletableFuture<Void> diskWakes = new CompletableFuture<>();
        long ticks;
        try (ChunkWriter writer = new ChunkWriter(true, problems::add)) {
            Recording recording = start(writer, new HinderedOutput(new FileOutput(file), diskWakes::join));
            ticks = playUntilEnded(recording, 200);
            assertThat(writer.open(ROOM, new FileOutput(folder.resolve("next"))))
                    .isEmpty();
            recording.close();
            diskWakes.complete(null);
        }

        assertThat(ticks * 200 * LAYOUT.width() * Integer.BYTES).isLessThan(ChunkWriter.MAX_WAITING_BYTES + (4 << 20));
        assertThat(problems)
                .containsExactly(
                        "the recording of room 'lobby' has ended early: the disk is too slow",
                        "room 'lobby' is not recorded: the disk is too slow");
        try (RecordingFile kept = RecordingFile.open(file)) {
            assertThat(kept.isCutShort()).isTrue();
            assertThat(kept.span().length()).isGreaterThan(ticks - 200);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    @Timeout(120)
    void aFullDiskEndsTheRecordingAndKeepsWhatWasWritten(boolean realTime) throws IOException {
        Path file = folder.resolve("full.bbrec");
        AtomicInteger blocks = new AtomicInteger();
        CompletableFuture<String> problem = new CompletableFuture<>();
        try (ChunkWriter writer = new ChunkWriter(realTime, problem::complete)) {
            Recording recording = start(writer, new HinderedOutput(new FileOutput(file), () -> {
                if (blocks.incrementAndGet() == 3) {
                    throw new IOException("No space left on device");
                }
            }));
            play(recording, 0, 600, 2);
            assertThat(problem.join()).endsWith("ended early: cannot write " + file + ": No space left on device");
            play(recording, 600, 900, 2);
            assertThat(recording.server().ended()).isTrue();
            recording.close();
        }

        assertThat(new Decoded(file).frames(0)).hasSize(240);
        assertThat(new Decoded(file).cutShort()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anUnexpectedFailureEndsTheRecordingAndLeavesNoGapInIt(boolean realTime) throws IOException {
        Path file = folder.resolve("failed.bbrec");
        AtomicInteger blocks = new AtomicInteger();
        try (ChunkWriter writer = new ChunkWriter(realTime, problems::add)) {
            Recording recording = start(writer, new HinderedOutput(new FileOutput(file), () -> {
                if (blocks.incrementAndGet() == 3) {
                    throw new IllegalStateException("a bug");
                }
            }));
            play(recording, 0, 900, 2);
            recording.close();
        }

        assertThat(problems).singleElement().asString().contains("ended early", "IllegalStateException: a bug");
        assertThat(new Decoded(file).frames(0)).hasSize(240);
        assertThat(new Decoded(file).cutShort()).isTrue();
    }

    @Test
    void aRoomThatNeverEndsKeepsItsNewestFilesWithinTheLimit() throws IOException {
        Path earlier = Files.write(folder.resolve("20200101T000000Z-000001-old.bbrec"), new byte[30_000]);
        Path renamed = Files.write(folder.resolve("keep-me.bbrec"), new byte[100_000]);
        RecordingFolder bounded = new RecordingFolder(folder, 65_536);
        Recording recording = start(new ChunkWriter(false, problems::add), bounded.outputFor("lobby"));
        for (long tick = 0; tick < 216_000; tick += 3600) {
            play(recording, tick, tick + 3600, 2);
            assertThat(bytesOf(files())).isLessThanOrEqualTo(100_000 + 65_536);
        }
        recording.close();

        assertThat(problems).isEmpty();
        assertThat(earlier).doesNotExist();
        assertThat(files()).contains(renamed);
        assertThat(bytesOf(files())).isGreaterThan(100_000 + 65_536 * 3 / 4);
        List<Long> ticks = new ArrayList<>();
        for (Path part : files().subList(0, files().size() - 1)) {
            ticks.addAll(new Decoded(part).frames(0).keySet());
        }
        assertThat(ticks)
                .isEqualTo(LongStream.range(ticks.get(0), 216_000).boxed().toList());
    }

    @Test
    void theLogSaysWhenTheLimitDeletesRecordings() throws IOException {
        Files.write(folder.resolve("20200101T000000Z-000001-old.bbrec"), new byte[30_000]);
        Files.write(folder.resolve("20200101T000000Z-000002-old.bbrec"), new byte[65_000]);
        RecordingOutput output = new RecordingFolder(folder, 65_536).outputFor("lobby");
        Logger logger = (Logger) LoggerFactory.getLogger(RecordingFolder.class);
        ListAppender<ILoggingEvent> log = new ListAppender<>();
        log.start();
        logger.addAppender(log);
        logger.setLevel(Level.INFO);
        try {
            output.append(new byte[10], new byte[1000]);
            output.append(new byte[10], new byte[1000]);
            output.close(Block.end());
        } finally {
            logger.detachAppender(log);
            logger.setLevel(null);
        }

        assertThat(log.list)
                .singleElement()
                .extracting(ILoggingEvent::getFormattedMessage)
                .asString()
                .contains("deleted 2 ", "000002-old.bbrec", "--record-limit");
    }

    @Test
    void recordingsAndTheirPagesAreForTheirOwnerAlone() throws IOException {
        Path file = folder.resolve("run.bbrec");
        for (RecordingOutput output :
                List.of(new FileOutput(file), new RecordingFolder(folder, 65_536).outputFor("a"))) {
            Recording recording = start(new ChunkWriter(false, problems::add), output);
            play(recording, 0, 10, 1);
            recording.close();
        }
        new Clip(ROOM, Duration.ofSeconds(1)).save(folder.resolve("clip.bbrec"));
        try (RecordingFile recording = RecordingFile.open(file)) {
            ReplayPage.write(recording, recording.span(), Optional.empty(), folder.resolve("page.html"));
        }

        assertThat(files())
                .hasSize(4)
                .allSatisfy(each -> assertThat(Files.getPosixFilePermissions(each))
                        .isEqualTo(PosixFilePermissions.fromString("rw-------")));
    }

    @Test
    void whenTheOpenRoomsFillTheLimitOneOfThemEnds() throws IOException {
        RecordingFolder bounded = new RecordingFolder(folder, 65_536);
        ChunkWriter writer = new ChunkWriter(false, problems::add);
        for (int room = 0; problems.isEmpty() && room < 100; room++) {
            play(start(writer, bounded.outputFor("room")), 0, 121, 2);
        }

        assertThat(problems).singleElement().asString().endsWith("the open rooms' recordings fill --record-limit");
        assertThat(bytesOf(files())).isLessThanOrEqualTo(65_536);
    }

    @Test
    void aChunkThatCouldNeverFitDeletesNothing() throws IOException {
        Path earlier = Files.write(folder.resolve("20200101T000000Z-000001-old.bbrec"), new byte[1000]);
        RecordingOutput output = new RecordingFolder(folder, 65_536).outputFor("crowd");

        assertThatThrownBy(() -> output.append(new byte[10], new byte[70_000])).hasMessageContaining("--record-limit");
        output.close(null);
        assertThat(files()).containsExactly(earlier);
    }

    @Test
    void whateverARoomIsCalledItsFileIsItsOwnAndInTheFolder() throws IOException {
        List<String> names = List.of("../../up", "/root", "a\\b", "CON", "con", ".", "", "é\n", "日本", "x".repeat(300));
        RecordingFolder bounded = new RecordingFolder(folder, 1 << 20);
        for (String name : names) {
            Recording recording = start(new ChunkWriter(false, problems::add), bounded.outputFor(name));
            play(recording, 0, 1, 1);
            recording.close();
        }

        assertThat(problems).isEmpty();
        assertThat(files())
                .map(file -> file.getFileName().toString().replaceFirst("^\\d{8}T\\d{6}Z-\\d{6}-(.*)\\.bbrec$", "$1"))
                .containsExactly("_up", "_root", "a_b", "CON", "con", "_", "", "_", "_", "x".repeat(64));
    }

    private static void change(int[] rows, int at, SplittableRandom random) {
        if (random.nextInt(50) == 0) {
            rows[at + Layout.KIND] = random.nextInt(LAYOUT.kinds() + 1);
            rows[at + Layout.ID] = random.nextBoolean() ? 1 : EntityView.MAX_ID;
        }
        for (int column = at + Layout.LIFE; column < at + LAYOUT.width(); column++) {
            rows[column] = switch (random.nextInt(40)) {
                case 0 -> random.nextInt();
                case 1 -> random.nextBoolean() ? Integer.MIN_VALUE : Integer.MAX_VALUE;
                case 2 -> 0;
                default -> rows[column] + column % 3;
            };
        }
    }

    private static Recording start(ChunkWriter writer, RecordingOutput output) {
        return new Recording(ROOM, 0, writer.open(ROOM, output).orElseThrow());
    }

    private static long playUntilEnded(Recording recording, int players) {
        long tick = 0;
        for (; !recording.server().ended() && tick < 10_000; tick++) {
            play(recording, tick, tick + 1, players);
        }
        return tick;
    }

    private static void play(Recording recording, long fromTick, long untilTick, int players) {
        int[] rows = new int[players * LAYOUT.width()];
        for (long tick = fromTick; tick < untilTick; tick++) {
            for (int player = 0; player < players; player++) {
                rows[player * LAYOUT.width() + Layout.KIND] = Layout.PLAYER;
                rows[player * LAYOUT.width() + Layout.X] = (int) (tick * tick % 1000);
            }
            recording.server().frame(tick, (double) tick, rows, players, List::of);
        }
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        }
    }

    private static long bytesOf(List<Path> files) {
        return files.stream().mapToLong(file -> file.toFile().length()).sum();
    }
}
