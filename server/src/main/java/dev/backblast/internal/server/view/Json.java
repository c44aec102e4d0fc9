package dev.backblast.internal.server.view;

import com.google.gson.FieldNamingPolicy;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.Collection;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Builds an object for a page. A null value is left out, and a record's components get names in snake case. */
public final class Json {
    private static final Gson GSON = new GsonBuilder()
            .setFieldNamingPolicy(FieldNamingPolicy.LOWER_CASE_WITH_UNDERSCORES)
            .serializeSpecialFloatingPointValues()
            .create();

    private final JsonObject object;

    public Json() {
        object = new JsonObject();
    }

    /** Starts with a copy of a record's components, or of another object's members. */
    public Json(Object members) {
        object = tree(members).getAsJsonObject();
    }

    public Json put(String name, @Nullable Object value) {
        if (value != null) {
            object.add(name, tree(value));
        }
        return this;
    }

    /** Puts a list, with an element for each item. */
    public <T> Json put(String name, Collection<T> items, Function<? super T, ?> element) {
        JsonArray array = new JsonArray(items.size());
        items.forEach(item -> array.add(tree(element.apply(item))));
        object.add(name, array);
        return this;
    }

    public JsonObject object() {
        return object;
    }

    private static JsonElement tree(Object value) {
        if (value instanceof Enum<?> constant) {
            return new JsonPrimitive(constant.name().toLowerCase(Locale.ROOT));
        }
        return value instanceof Json json ? json.object : GSON.toJsonTree(value);
    }
}
