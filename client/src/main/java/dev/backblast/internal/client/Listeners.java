package dev.backblast.internal.client;

import dev.backblast.client.ClientListener;
import java.util.function.Consumer;

/** Those who hear a client's events: a game has one listener, and a bot has its behaviour's as well. */
@FunctionalInterface
public interface Listeners {
    /** Makes a call on each listener. */
    void tell(Consumer<ClientListener> news);
}
