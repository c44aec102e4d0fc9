package dev.backblast.internal.server.record;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The file or files of one recording. Only the writer's thread uses it. */
interface RecordingOutput {
    /** The file that is being written, for messages. */
    Path path();

    /** Starts with the preamble, if this is the first block. */
    void append(byte[] preamble, byte[] block) throws IOException;

    /** Closes the file. With no {@code end} block, it is left as one that was cut short. */
    void close(byte @Nullable [] end) throws IOException;
}
