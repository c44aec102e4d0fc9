package dev.backblast.internal.client;

import dev.backblast.client.ClientListener;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Holds back what a game's listener throws until the client is between calls. Thrown in the middle of a snapshot, it
 * would lose or repeat the events after it.
 */
final class GuardedListeners implements Listeners {
    private final Listeners listeners;
    private @Nullable Throwable thrown;

    GuardedListeners(Listeners listeners) {
        this.listeners = listeners;
    }

    /** Throws the first exception since the last call, if there was one. */
    void rethrow() {
        Throwable first = thrown;
        thrown = null;
        if (first instanceof RuntimeException unchecked) {
            throw unchecked;
        } else if (first instanceof Error error) {
            throw error;
        } else if (first != null) { // Kotlin and Scala throw checked exceptions without declaring them.
            throw new UndeclaredThrowableException(first);
        }
    }

    @Override
    public void tell(Consumer<ClientListener> news) {
        try {
            listeners.tell(news);
        } catch (Throwable e) {
            thrown = thrown == null ? e : thrown;
        }
    }
}
