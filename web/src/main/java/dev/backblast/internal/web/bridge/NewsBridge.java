package dev.backblast.internal.web.bridge;

import dev.backblast.client.ClientListener;
import dev.backblast.client.Outcome;
import dev.backblast.game.Action;
import dev.backblast.game.Kind;
import dev.backblast.game.Values;
import dev.backblast.internal.server.view.GameJson;
import dev.backblast.internal.server.view.Json;
import java.time.Duration;

/** Makes a plain object of each thing that a listener hears. */
final class NewsBridge implements ClientListener {
    private final CoreExports.Emitter emitter;

    NewsBridge(CoreExports.Emitter emitter) {
        this.emitter = emitter;
    }

    @Override
    public void playerJoined(int id, String name) {
        emit("playerJoined", new Json().put("id", id).put("name", name));
    }

    @Override
    public void playerLeft(int id) {
        emit("playerLeft", new Json().put("id", id));
    }

    @Override
    public void actionSettled(Action action, Outcome outcome) {
        emit("actionSettled", new Json().put("action", action.name()).put("outcome", outcome));
    }

    @Override
    public void acted(int playerId, Action action, long tick) {
        emit(
                "acted",
                new Json().put("id", playerId).put("action", action.name()).put("tick", tick));
    }

    @Override
    public void event(Kind kind, Values values, long tick) {
        emit("event", message(kind, values).put("tick", tick));
    }

    @Override
    public void commandLost(Kind kind, Values values) {
        emit("commandLost", message(kind, values));
    }

    @Override
    public void modeChanging(String mode) {
        emit("modeChanging", new Json().put("mode", mode));
    }

    @Override
    public void serverClosing(Duration timeLeft) {
        emit("serverClosing", new Json().put("timeLeft", JsValues.millis(timeLeft)));
    }

    private static Json message(Kind kind, Values values) {
        return new Json().put("kind", kind.name()).put("values", GameJson.values(kind, values));
    }

    private void emit(String type, Json detail) {
        emitter.emit(type, JsValues.of(detail));
    }
}
