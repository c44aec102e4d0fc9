package dev.backblast.internal.server.service;

import com.google.gson.JsonObject;
import dev.backblast.internal.server.launch.TextFiles;
import dev.backblast.internal.text.UsageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.Objects;
import java.util.function.BiConsumer;

/** Appends each result to a file as a line of JSON. It is opened for each, so a backend may move it away at any time. */
final class ResultFile {
    private static final int FORMAT = 1;
    private static final long MAX_BYTES = 1L << 30;

    private ResultFile() {}

    /** Makes sure that the file can be written, and returns what writes to it. */
    static BiConsumer<String, String> open(Path file) {
        try {
            append(file, "");
        } catch (UncheckedIOException e) {
            throw new UsageException(
                    "cannot write results to " + file + ": " + TextFiles.reason(Objects.requireNonNull(e.getCause())),
                    e);
        }
        return (room, result) -> {
            JsonObject line = new JsonObject();
            line.addProperty("format", FORMAT);
            line.addProperty("time", Instant.now().toString());
            line.addProperty("room", room);
            line.addProperty("result", result);
            append(file, line + "\n");
        };
    }

    private static void append(Path file, String text) {
        try {
            if (Files.isRegularFile(file) && Files.size(file) >= MAX_BYTES) {
                throw new IOException("it has reached 1 GiB");
            }
            // Unlike writeString, getBytes does not refuse a text that was cut in the middle of a character.
            Files.write(
                    file,
                    (endsInMidLine(file) ? "\n" + text : text).getBytes(StandardCharsets.UTF_8),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A full disk or a crash can leave half a line, which must not spoil the next. */
    private static boolean endsInMidLine(Path file) throws IOException {
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            return false;
        }
        try (SeekableByteChannel in = Files.newByteChannel(file)) {
            ByteBuffer last = ByteBuffer.allocate(1);
            return in.position(Math.max(0, in.size() - 1)).read(last) == 1 && last.get(0) != '\n';
        } catch (NoSuchFileException movedAway) {
            return false;
        }
    }
}
