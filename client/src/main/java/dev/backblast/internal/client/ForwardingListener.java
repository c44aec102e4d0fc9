package dev.backblast.internal.client;

import dev.backblast.client.ClientListener;
import dev.backblast.client.Outcome;
import dev.backblast.game.Action;
import dev.backblast.game.Kind;
import dev.backblast.game.Values;
import java.time.Duration;
import java.util.function.Consumer;

/** Passes every call on to listeners of a subclass's choice. */
public abstract class ForwardingListener implements ClientListener {
    protected abstract void forward(Consumer<ClientListener> call);

    @Override
    public final void playerJoined(int id, String name) {
        forward(listener -> listener.playerJoined(id, name));
    }

    @Override
    public final void playerLeft(int id) {
        forward(listener -> listener.playerLeft(id));
    }

    @Override
    public final void actionSettled(Action action, Outcome outcome) {
        forward(listener -> listener.actionSettled(action, outcome));
    }

    @Override
    public final void event(Kind kind, Values values, long tick) {
        forward(listener -> listener.event(kind, values, tick));
    }

    @Override
    public final void acted(int playerId, Action action, long tick) {
        forward(listener -> listener.acted(playerId, action, tick));
    }

    @Override
    public final void serverClosing(Duration timeLeft) {
        forward(listener -> listener.serverClosing(timeLeft));
    }
}
