package dev.backblast.internal.client;

import dev.backblast.client.ClientListener;
import dev.backblast.client.Outcome;
import dev.backblast.game.Action;
import dev.backblast.game.Kind;
import dev.backblast.game.Values;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Holds back what a game's listener throws until the client is between calls. Thrown in the middle of a snapshot, it
 * would lose or repeat the events after it.
 */
final class GuardedListener implements ClientListener {
    private final ClientListener listener;
    private @Nullable RuntimeException thrown;

    GuardedListener(ClientListener listener) {
        this.listener = listener;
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
    public void playerJoined(int id, String name) {
        guard(() -> listener.playerJoined(id, name));
    }

    @Override
    public void playerLeft(int id) {
        guard(() -> listener.playerLeft(id));
    }

    @Override
    public void actionSettled(Action action, Outcome outcome) {
        guard(() -> listener.actionSettled(action, outcome));
    }

    @Override
    public void event(Kind kind, Values values, long tick) {
        guard(() -> listener.event(kind, values, tick));
    }

    @Override
    public void acted(int playerId, Action action, long tick) {
        guard(() -> listener.acted(playerId, action, tick));
    }

    @Override
    public void serverClosing(Duration timeLeft) {
        guard(() -> listener.serverClosing(timeLeft));
    }

    private void guard(Runnable call) {
        try {
            call.run();
        } catch (RuntimeException e) {
            thrown = thrown == null ? e : thrown;
        }
    }
}
