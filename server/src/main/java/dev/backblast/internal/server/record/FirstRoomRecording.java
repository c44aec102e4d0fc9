package dev.backblast.internal.server.record;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Records the first room that a server opens into a file. A file describes one game, so each change of mode begins another:
 * {@code match.bbrec} is followed by {@code match.part2.bbrec}.
 */
public final class FirstRoomRecording extends RoomRecordings {
    private static final int MAX_FILES = 1000;

    private final Path file;
    private final Consumer<Path> onSequel;
    private final Consumer<String> onProblem;
    private final ChunkWriter writer;
    private volatile @Nullable String series;
    private int files;

    /**
     * Makes a recording. On any thread, it tells {@code onSequel} of each file after the first, and gives {@code onProblem} a
     * line if the files do not get all of it.
     */
    public FirstRoomRecording(Path file, boolean realTime, Consumer<Path> onSequel, Consumer<String> onProblem) {
        this.file = file;
        this.onSequel = onSequel;
        this.onProblem = onProblem;
        this.writer = new ChunkWriter(realTime, onProblem);
    }

    /** Whether writing a recording to a path would destroy what is not one. */
    public static boolean holdsSomethingElse(Path path) {
        if (!Files.isRegularFile(path)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(path)) {
            byte[] start = in.readNBytes(Block.signature().length);
            return start.length > 0 && !Arrays.equals(start, Block.signature());
        } catch (IOException unreadable) {
            return true;
        }
    }

    @Override
    Optional<ChunkSink> sinkFor(RecordedRoom room) {
        if (series == null) {
            series = room.series();
            files = 1;
            return writer.open(room, new FileOutput(file));
        } else if (!room.series().equals(series) || files > MAX_FILES) {
            return Optional.empty();
        }
        Path sequel = file.resolveSibling(
                file.getFileName().toString().replaceFirst("(\\.[^.]*)?$", ".part" + ++files + "$1"));
        if (files > MAX_FILES || holdsSomethingElse(sequel)) {
            onProblem.accept(sequel + " was not written: "
                    + (files > MAX_FILES
                            ? "a recording has " + MAX_FILES + " files at most"
                            : "it is not a recording"));
            return Optional.empty();
        }
        onSequel.accept(sequel);
        return writer.open(room, new FileOutput(sequel));
    }

    @Override
    public void close() {
        super.close();
        writer.close();
        if (series == null) {
            series = "";
            onProblem.accept("no room opened, so " + file + " was not written");
        }
    }
}
