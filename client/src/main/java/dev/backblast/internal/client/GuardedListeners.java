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
    private @Nullable RuntimeException thrown;

    GuardedListeners(Listeners listeners) {
        this.listeners = listeners;
    }

    /** Throws the first exception since the last call, if there was one. */
    void rethrow() {
        RuntimeException first = thrown;
        if (first != null) {
            thrown = null;
            throw first;
        }
    }

    @Override
    public void tell(Consumer<ClientListener> news) {
        try {
            listeners.tell(news);
        } catch (RuntimeException e) {
            hold(e);
        } catch (Exception e) { // Kotlin and Scala throw checked exceptions without declaring them.
            hold(new UndeclaredThrowableException(e));
        }
    }

    private void hold(RuntimeException e) {
        thrown = thrown == null ? e : thrown;
    }
}
