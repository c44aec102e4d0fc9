package dev.backblast.internal.server.cli;

import dev.backblast.internal.server.launch.TextFiles;
import java.io.IOException;
import java.nio.file.Path;

/** A run that failed for a reason outside the command line. The message is one line, and the exit code is 1. */
public final class RunFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    public RunFailure(String message) {
        super(message);
    }

    public RunFailure(String message, Throwable cause) {
        super(message, cause);
    }

    public static RunFailure cannotWrite(Path file, IOException cause) {
        return new RunFailure("cannot write " + file + ": " + TextFiles.reason(cause), cause);
    }
}
