package dev.backblast.internal.web.bridge;

import dev.backblast.client.Scene;
import dev.backblast.game.Kind;
import dev.backblast.game.Schema;
import dev.backblast.internal.client.ClientCore;
import dev.backblast.internal.server.view.GameJson;
import dev.backblast.internal.server.view.Json;
import dev.backblast.internal.text.Names;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSExport;
import org.teavm.jso.JSObject;
import org.teavm.jso.JSProperty;
import org.teavm.jso.core.JSArray;
import org.teavm.jso.core.JSMap;
import org.teavm.jso.core.JSNumber;
import org.teavm.jso.core.JSString;

/** {@code client.scene}. It is empty until the client plays, so that a game may draw it on any frame. */
public final class SceneBridge {
    private final ClientCore core;
    private final Map<Kind, EntityBridge> bridges = new HashMap<>();
    private @Nullable Schema bridged;

    SceneBridge(ClientCore core) {
        this.core = core;
    }

    @JSExport
    @JSProperty
    public JSObject getSelf() {
        return core.hasSession() ? views(schema().player()).of(scene().self()) : EntityBridge.nobody();
    }

    @JSExport
    @JSProperty
    public JSObject getOthers() {
        return core.hasSession() ? views(schema().player()).of(scene().others()) : new JSArray<>();
    }

    @JSExport
    public JSObject entities(String name) {
        if (!core.hasSession()) {
            return new JSArray<>();
        }
        Kind kind = Names.find("kind", name, schema().entities(), Kind::name);
        return views(kind).of(scene().entities(kind));
    }

    @JSExport
    @JSProperty
    public JSObject getState() {
        Kind room = core.hasSession() ? schema().room().orElse(null) : null;
        return JsValues.of(room == null ? new Json() : GameJson.values(room, scene().state()));
    }

    @JSExport
    @JSProperty
    public JSObject getPlayers() {
        JSMap<JSNumber, JSString> players = new JSMap<>();
        if (core.hasSession()) {
            scene().players().forEach((id, name) -> players.set(JSNumber.valueOf(id), JSString.valueOf(name)));
        }
        return players;
    }

    @JSExport
    public String name(int playerId) {
        return core.hasSession() ? scene().name(playerId) : "";
    }

    @JSExport
    @JSProperty
    public boolean isSpectating() {
        return core.hasSession() && scene().spectating();
    }

    @JSExport
    @JSProperty
    public double getTick() {
        return core.hasSession() ? scene().tick() : 0;
    }

    @JSExport
    @JSProperty
    public double getSelfTick() {
        return core.hasSession() ? scene().selfTick() : 0;
    }

    @JSExport
    public int drawnId(int id) {
        return core.hasSession() ? scene().drawnId(id) : id;
    }

    private EntityBridge views(Kind kind) {
        if (bridged != schema()) { // Another mode may have another input.
            bridged = schema();
            bridges.clear();
        }
        return bridges.computeIfAbsent(kind, unused -> new EntityBridge(schema(), kind));
    }

    private Scene scene() {
        return core.session().scene();
    }

    private Schema schema() {
        return core.session().game().schema();
    }
}
