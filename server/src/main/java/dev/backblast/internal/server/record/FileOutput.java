package dev.backblast.internal.server.record;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.backblast.internal.server.launch.WholeFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A recording in one file, which is not touched until there is something to write. */
final class FileOutput implements RecordingOutput {
    private final Path path;
    private @Nullable OutputStream out;

    FileOutput(Path path) {
        this.path = path;
    }

    /** A new file is for its owner alone, since a recording holds team chat and server-only fields. */
    static OutputStream open(Path path) throws IOException {
        if (!Files.exists(path)) {
            // A channel can set the mode, but is not written to, since an interrupt would close it.
            Files.newByteChannel(path, Set.of(CREATE, WRITE), WholeFiles.ownerOnly(path))
                    .close();
        }
        return Files.newOutputStream(path);
    }

    @Override
    public Path path() {
        return path;
    }

    @Override
    public void append(byte[] preamble, byte[] block) throws IOException {
        if (out == null) {
            out = open(path);
            out.write(preamble);
        }
        out.write(block);
    }

    @Override
    public void close(byte @Nullable [] end) throws IOException {
        try (OutputStream closing = out) {
            if (closing != null && end != null) {
                closing.write(end);
            }
        }
    }
}
