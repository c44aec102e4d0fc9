package dev.backblast.internal.server.record;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A recording in one file, which is not touched until there is something to write. */
final class FileOutput implements RecordingOutput {
    private final Path path;
    private @Nullable OutputStream out;

    FileOutput(Path path) {
        this.path = path;
    }

    @Override
    public Path path() {
        return path;
    }

    @Override
    public void append(byte[] preamble, byte[] block) throws IOException {
        if (out == null) {
            out = Files.newOutputStream(path);
            out.write(preamble);
        }
        out.write(block);
    }

    @Override
    public void close(boolean whole) throws IOException {
        try (OutputStream closing = out) {
            if (closing != null && whole) {
                closing.write(Block.end());
            }
        }
    }
}
