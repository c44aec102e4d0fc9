package dev.backblast.internal.server.service;

import dev.backblast.internal.server.launch.TextFiles;
import dev.backblast.internal.server.launch.WholeFiles;
import dev.backblast.internal.text.UsageException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;

/** Appends lines to a file, each whole or not at all. It is opened for each, so a backend may move it away at any time. */
final class ResultFile {
    private static final long MAX_BYTES = 1L << 30;

    private ResultFile() {}

    /** Makes sure that the file can be written, and returns what writes to it. */
    static ResultCourier.Sink open(Path file) {
        try {
            channel(file).close();
        } catch (IOException e) {
            throw new UsageException("cannot write results to " + file + ": " + TextFiles.reason(e), e);
        }
        return line -> append(file, line.json() + "\n");
    }

    private static void append(Path file, String line) throws IOException {
        try (FileChannel out = channel(file)) {
            // Unlike a writer, getBytes does not refuse a text that was cut in the middle of a character.
            byte[] bytes = (endsInMidLine(file) ? "\n" + line : line).getBytes(StandardCharsets.UTF_8);
            if (!Files.isRegularFile(file)) {
                Channels.newOutputStream(out).write(bytes);
                return;
            }
            long size = out.size();
            if (size >= MAX_BYTES) {
                throw new IOException("it has reached 1 GiB");
            }
            try {
                Channels.newOutputStream(out).write(bytes);
                out.force(false); // Some file systems tell of a full disk only now.
            } catch (IOException e) {
                out.truncate(size);
                throw e;
            }
        }
    }

    private static FileChannel channel(Path file) throws IOException {
        return FileChannel.open(
                file, Set.of(StandardOpenOption.CREATE, StandardOpenOption.APPEND), WholeFiles.ownerOnly(file));
    }

    /** A crash can leave half a line, which must not spoil the next. */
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
