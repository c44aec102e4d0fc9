package dev.backblast.internal.web.bridge;

import dev.backblast.client.ClientListener;
import dev.backblast.client.ClientState;
import dev.backblast.client.Controls;
import dev.backblast.game.Action;
import dev.backblast.game.Field;
import dev.backblast.game.Kind;
import dev.backblast.game.MutableValues;
import dev.backblast.game.Schema;
import dev.backblast.internal.client.ClientCore;
import dev.backblast.internal.sim.Tuple;
import dev.backblast.internal.text.Names;
import dev.backblast.internal.text.UsageException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSExport;
import org.teavm.jso.JSObject;
import org.teavm.jso.core.JSMapLike;

/** {@code client.controls}. Keys come when they like, so until the client plays, it keeps what is set and starts nothing. */
public final class ControlsBridge {
    private final ClientCore core;
    private final Map<String, Double> early = new LinkedHashMap<>();

    /** Keys that are down at a change of mode stay down. The next mode may lack their fields, or narrow them. */
    private final Map<String, Integer> held = new HashMap<>();

    final ClientListener ears = new ClientListener() {
        @Override
        public void modeChanging(String mode) {
            if (core.hasSession()) {
                schema().input()
                        .fields()
                        .forEach(field -> held.put(field.name(), controls().get(field)));
            }
        }
    };

    ControlsBridge(ClientCore core) {
        this.core = core;
    }

    @JSExport
    public void set(String field, JSObject value) {
        set(field, number(value));
    }

    @JSExport
    public double get(String field) {
        return core.hasSession()
                ? controls().get(JsValues.field(schema().input(), field))
                : early.getOrDefault(field, (double) held.getOrDefault(field, 0));
    }

    /** Gives every field that is not sticky its initial value. */
    @JSExport
    public void release() {
        early.clear();
        held.clear();
        if (core.hasSession()) {
            schema().input().fields().stream()
                    .filter(field -> !field.isSticky())
                    .forEach(field -> controls().set(field, field.initial()));
        }
    }

    @JSExport
    public boolean trigger(String action) {
        return core.hasSession() && controls().trigger(action(action));
    }

    @JSExport
    public boolean ready(String action) {
        return core.hasSession() && controls().ready(action(action));
    }

    @JSExport
    public double readyIn(String action) {
        return core.hasSession() ? JsValues.millis(controls().readyIn(action(action))) : 0;
    }

    @JSExport
    public boolean canSend(String command) {
        return core.state() == ClientState.PLAYING && controls().canSend(command(command));
    }

    /** Sends the whole command, or else throws and sends nothing. */
    @JSExport
    public void send(String command, JSMapLike<JSObject> values) {
        if (core.state() != ClientState.PLAYING) {
            throw new UsageException("cannot send '" + command + "', since the client is not playing");
        }
        Kind kind = command(command);
        fill(new Tuple(kind), kind, values);
        fill(controls().send(kind), kind, values);
    }

    /** A bad one throws, and leaves the rest for the next turn. */
    void setEarlyValues() {
        if (!held.isEmpty() && core.hasSession()) {
            schema().input()
                    .fields()
                    .forEach(field ->
                            controls().set(field, field.confine(held.getOrDefault(field.name(), field.initial()))));
            held.clear();
        }
        while (!early.isEmpty() && core.hasSession()) {
            Map.Entry<String, Double> next = early.entrySet().iterator().next();
            set(next.getKey(), next.getValue());
        }
    }

    private void set(String name, double value) {
        if (core.hasSession()) {
            early.remove(name);
            Field field = JsValues.field(schema().input(), name);
            int whole = JsValues.whole(field, value);
            controls().set(field, field.interpolation() == Field.Interpolation.ANGLE ? field.confine(whole) : whole);
        } else {
            early.put(name, value);
        }
    }

    private static void fill(MutableValues command, Kind kind, JSMapLike<JSObject> values) {
        for (String name : namesIn(values)) {
            Field field = JsValues.field(kind, name);
            if (field.isText()) {
                command.set(field, text(values.get(name)));
            } else {
                command.set(field, JsValues.whole(field, number(values.get(name))));
            }
        }
    }

    private Action action(String name) {
        return Names.find("action", name, schema().actions(), Action::name);
    }

    private Kind command(String name) {
        return Names.find("command", name, schema().commands(), Kind::name);
    }

    private Schema schema() {
        return core.session().game().schema();
    }

    private Controls controls() {
        return core.session().controls();
    }

    @JSBody(params = "value", script = "return Number(value);")
    private static native double number(JSObject value);

    @JSBody(params = "value", script = "return String(value);")
    private static native String text(JSObject value);

    @JSBody(params = "values", script = "return Object.keys(values || {}).filter(name => values[name] != null);")
    private static native String[] namesIn(JSObject values);
}
