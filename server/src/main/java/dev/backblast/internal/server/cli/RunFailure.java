package dev.backblast.internal.server.cli;

/** A run that failed for a reason outside the command line. The message is one line, and the exit code is 1. */
public final class RunFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    public RunFailure(String message) {
        super(message);
    }

    RunFailure(String message, Throwable cause) {
        super(message, cause);
    }
}
