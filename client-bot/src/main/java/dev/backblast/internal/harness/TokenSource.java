package dev.backblast.internal.harness;

import dev.backblast.internal.connection.UserData;
import java.util.concurrent.CompletableFuture;

/** Gives each connection a fresh token. Any thread may ask. */
public interface TokenSource {
    /**
     * Who wants a token.
     *
     * @param turn spreads bots over the servers, if there are several
     */
    record Request(long clientId, UserData userData, String group, int turn) {}

    /** Never blocks. A failure's message is one line that names the cause. */
    CompletableFuture<Ticket> issue(Request request);
}
