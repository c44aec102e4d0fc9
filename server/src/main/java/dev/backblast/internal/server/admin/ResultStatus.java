package dev.backblast.internal.server.admin;

/** How a server's results are faring. Any thread may ask. */
public interface ResultStatus {
    /** How many have yet to be taken. One that waits for two sinks counts twice. */
    int waiting();

    /** How many a sink has not taken in time. */
    long fellBack();

    /** Whether a sink's last attempt has failed, or its present one hangs. */
    boolean isFailing();
}
