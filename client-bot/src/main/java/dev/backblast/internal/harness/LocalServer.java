package dev.backblast.internal.harness;

import dev.backblast.internal.server.core.ServerCore;
import java.util.function.Function;

/** A server in the run's own process. */
public interface LocalServer extends AutoCloseable {
    TokenSource tokens();

    /** Asks the server's thread, between two ticks. */
    <T> T ask(Function<ServerCore, T> question);

    /** Stops the server's thread for a time, as a long collection or a migrating machine would. It replaces any pause under way. */
    void pause(long nanos);

    @Override
    default void close() {}
}
