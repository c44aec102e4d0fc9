package dev.backblast.internal.report.format;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Locale;
import java.util.Map;

/** Holds JSON against the records that it will be read into. Gson would take a missing field for zero or null. */
final class JsonShape {
    private JsonShape() {}

    /** Throws an {@link IllegalArgumentException} that names the first field that is missing or of the wrong kind. */
    static void require(JsonElement json, Type type, String path) {
        if (type instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            Type element = arguments[arguments.length - 1];
            if (generic.getRawType().equals(Map.class)) {
                expect(json.isJsonObject(), path, "an object");
                json.getAsJsonObject().asMap().forEach((key, value) -> require(value, element, path + "." + key));
            } else {
                expect(json.isJsonArray(), path, "a list");
                for (int i = 0; i < json.getAsJsonArray().size(); i++) {
                    require(json.getAsJsonArray().get(i), element, path + "[" + i + "]");
                }
            }
        } else if (type instanceof Class<?> kind && kind.isRecord()) {
            expect(json.isJsonObject(), path, "an object");
            requireFields(json.getAsJsonObject(), kind, path.isEmpty() ? "" : path + ".");
        } else if (type.equals(String.class)) {
            expect(json instanceof JsonPrimitive value && value.isString(), path, "text");
        } else if (type.equals(boolean.class)) {
            expect(json instanceof JsonPrimitive value && value.isBoolean(), path, "true or false");
        } else {
            expect(
                    json instanceof JsonPrimitive value && value.isNumber() && Double.isFinite(value.getAsDouble()),
                    path,
                    "a number");
        }
    }

    static IllegalArgumentException missing(String path) {
        return new IllegalArgumentException("it lacks the field '" + path + "'");
    }

    static void expect(boolean holds, String path, String what) {
        if (!holds) {
            throw new IllegalArgumentException("the field '" + path + "' must be " + what);
        }
    }

    private static void requireFields(JsonObject json, Class<?> record, String prefix) {
        for (RecordComponent component : record.getRecordComponents()) {
            String name = component.getName().replaceAll("([A-Z])", "_$1").toLowerCase(Locale.ROOT);
            JsonElement value = json.get(name);
            if (value != null && !value.isJsonNull()) {
                require(value, component.getGenericType(), prefix + name);
            } else if (!StoredReport.OPTIONAL.contains(name)) {
                throw missing(prefix + name);
            }
        }
    }
}
