package dev.backblast.internal.server.record;

import dev.backblast.internal.server.launch.TextFiles;
import dev.backblast.internal.server.launch.WholeFiles;
import dev.backblast.internal.text.UsageException;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayDeque;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Records every room of a real-time server into a folder, and logs what goes wrong. The folder stays within a limit,
 * since the oldest finished recordings are deleted. Only files that are named as it names them count, so renaming one
 * keeps it. After it is made, only the writer's thread touches the files.
 */
public final class RecordingFolder extends RoomRecordings {
    static final int MAX_FILES = 10_000;

    /** A room goes on in a new file at this share of the limit, so that one that never ends has a past to delete. */
    private static final int PARTS = 8;

    private static final int MAX_ROOM_CHARACTERS = 64;
    private static final Pattern OURS = Pattern.compile("\\d{8}T\\d{6}Z-\\d{6,}-[\\w-]*\\.bbrec");
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final Logger LOG = LoggerFactory.getLogger(RecordingFolder.class);

    private record Finished(Path file, long bytes) {}

    private final Path path;
    private final long limitBytes;
    private final ChunkWriter writer = new ChunkWriter(true, LOG::error);

    /** Oldest first. */
    private final ArrayDeque<Finished> finished = new ArrayDeque<>();

    private long finishedBytes;
    private long openBytes;
    private long filesOpened;

    /** Makes the folder if it is missing, or throws {@link UsageException} if it cannot be written to. */
    public RecordingFolder(Path path, long limitBytes) {
        this.path = path;
        this.limitBytes = limitBytes;
        try (Stream<Path> files = Files.list(Files.createDirectories(path))) {
            Files.delete(Files.createTempFile(path, "probe", ".tmp"));
            for (Path file : files.filter(RecordingFolder::isOurs).sorted().toList()) {
                keep(file, Files.size(file));
            }
        } catch (IOException e) {
            String why = e instanceof FileAlreadyExistsException ? "it is a file, not a folder" : TextFiles.reason(e);
            throw new UsageException("cannot write recordings to " + path + ": " + why, e);
        }
    }

    @Override
    public void close() {
        super.close();
        writer.close();
    }

    @Override
    Optional<ChunkSink> sinkFor(RecordedRoom room) {
        return writer.open(room, outputFor(room.name()));
    }

    RecordingOutput outputFor(String room) {
        return new Parts(room);
    }

    private static boolean isOurs(Path file) {
        return OURS.matcher(file.getFileName().toString()).matches()
                && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS);
    }

    private void keep(Path file, long bytes) {
        finished.addLast(new Finished(file, bytes));
        finishedBytes += bytes;
    }

    private void reserve(long bytes) throws IOException {
        if (openBytes + bytes > limitBytes) {
            throw new IOException("the open rooms' recordings fill --record-limit");
        }
        int deleted = 0;
        Path last = null;
        while (finishedBytes + openBytes + bytes > limitBytes || finished.size() >= MAX_FILES) {
            Finished oldest = finished.removeFirst();
            finishedBytes -= oldest.bytes;
            if (Files.deleteIfExists(oldest.file)) {
                deleted++;
                last = oldest.file;
            }
        }
        if (deleted > 0) {
            LOG.info(
                    "deleted {} of the oldest recordings, up to {}, to stay within --record-limit and {} files",
                    deleted,
                    last,
                    MAX_FILES);
        }
        openBytes += bytes;
    }

    private Path createFile(String room) throws IOException {
        String name = FileNames.safe(room, MAX_ROOM_CHARACTERS);
        Path file;
        do { // The name is taken only if the server was restarted within a second, or its clock set back.
            file = path.resolve(
                    String.format(Locale.ROOT, "%s-%06d-%s.bbrec", STAMP.format(Instant.now()), ++filesOpened, name));
        } while (Files.exists(file, LinkOption.NOFOLLOW_LINKS));
        return Files.createFile(file, WholeFiles.ownerOnly(file));
    }

    /** One room's files, each of which is a recording of its own. */
    private final class Parts implements RecordingOutput {
        private final String room;
        private @Nullable FileOutput part;
        private long partBytes;
        private boolean partHasAChunk;

        Parts(String room) {
            this.room = room;
        }

        @Override
        public Path path() {
            return part == null ? path : part.path();
        }

        @Override
        public void append(byte[] preamble, byte[] block) throws IOException {
            if (partBytes + block.length > limitBytes / PARTS) {
                close(Block.end());
            }
            long bytes = (long) block.length + (part == null ? preamble.length + Block.HEADER_BYTES : 0);
            reserve(bytes);
            partBytes += bytes;
            part = part != null ? part : new FileOutput(createFile(room));
            part.append(preamble, block);
            partHasAChunk = true;
        }

        @Override
        public void close(byte @Nullable [] end) throws IOException {
            try {
                if (part != null) {
                    part.close(end);
                }
            } finally {
                retirePart();
            }
        }

        private void retirePart() throws IOException {
            Path file = part == null ? null : part.path();
            boolean worthKeeping = partHasAChunk;
            long bytes = partBytes;
            part = null;
            partHasAChunk = false;
            partBytes = 0;
            openBytes -= bytes;
            if (file != null && worthKeeping) {
                keep(file, bytes);
            } else if (file != null) {
                Files.deleteIfExists(file); // On a full disk, each new room's stump would push out a real recording.
            }
        }
    }
}
