package dev.backblast.internal.text;

/** A person's mistake. The message is one line that names the cause, and is shown without a stack trace. */
public final class UsageException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    public UsageException(String message) {
        super(message);
    }

    public UsageException(String message, Throwable cause) {
        super(message, cause);
    }
}
