package dev.backblast.internal.web.bridge;

import dev.backblast.game.Field;
import dev.backblast.game.Kind;
import dev.backblast.internal.server.view.Json;
import dev.backblast.internal.text.Names;
import dev.backblast.internal.text.UsageException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSObject;
import org.teavm.jso.core.JSArray;
import org.teavm.jso.core.JSBoolean;
import org.teavm.jso.core.JSMapLike;
import org.teavm.jso.core.JSNumber;
import org.teavm.jso.core.JSObjects;
import org.teavm.jso.core.JSString;

/** Turns Java's values into JavaScript's, and names into the parts of a schema. */
final class JsValues {
    private JsValues() {}

    static JSObject of(Json json) {
        return of(json.members());
    }

    static JSObject of(Map<?, ?> members) {
        JSMapLike<@Nullable JSObject> object = JSObjects.create();
        members.forEach((name, value) -> object.set(name.toString(), plain(value)));
        return object;
    }

    static long nanos(double millis) {
        return (long) (millis * 1e6);
    }

    static double millis(Duration duration) {
        return duration.toNanos() / 1e6;
    }

    static Field field(Kind kind, String name) {
        return Names.find("field", name, kind.fields(), Field::name);
    }

    /** Fields hold integers, and JavaScript has none, so a number is rounded. */
    static int whole(Field field, double value) {
        if (!(Math.abs(value) < Integer.MAX_VALUE)) {
            throw new UsageException(field + " takes a number from " + field.min() + " to " + field.max());
        }
        return (int) Math.round(value);
    }

    private static @Nullable JSObject plain(@Nullable Object value) {
        if (value instanceof Number number) {
            return JSNumber.valueOf(number.doubleValue());
        } else if (value instanceof String text) {
            return JSString.valueOf(text);
        } else if (value instanceof Boolean flag) {
            return JSBoolean.valueOf(flag);
        } else if (value instanceof List<?> list) {
            JSArray<@Nullable JSObject> array = new JSArray<>();
            list.forEach(element -> array.push(plain(element)));
            return array;
        }
        return value instanceof Json json ? of(json) : value instanceof Map<?, ?> map ? of(map) : null;
    }
}
