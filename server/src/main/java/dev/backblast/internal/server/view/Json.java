package dev.backblast.internal.server.view;

import com.google.gson.FieldNamingPolicy;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Builds an object for a page. A null value is left out, and a record's components get names in snake case. Only the
 * constructor that copies and {@link #object} need Gson, so the rest also runs in a browser.
 */
public final class Json {
    private final Map<String, Object> members = new LinkedHashMap<>();

    public Json() {}

    /** Starts with a copy of a record's components, or of another object's members. */
    public Json(Object source) {
        members.putAll(Trees.of(source).getAsJsonObject().asMap());
    }

    public Json put(String name, @Nullable Object value) {
        if (value != null) {
            members.put(
                    name, value instanceof Enum<?> constant ? constant.name().toLowerCase(Locale.ROOT) : value);
        }
        return this;
    }

    /** Puts a list, with an element for each item. */
    public <T> Json put(String name, Collection<T> items, Function<? super T, ? extends @Nullable Object> element) {
        List<@Nullable Object> elements = new ArrayList<>(items.size());
        items.forEach(item -> elements.add(element.apply(item)));
        return put(name, elements);
    }

    public Map<String, Object> members() {
        return members;
    }

    public JsonObject object() {
        JsonObject object = new JsonObject();
        members.forEach((name, value) -> object.add(name, Trees.of(value)));
        return object;
    }

    private static final class Trees {
        private static final Gson GSON = new GsonBuilder()
                .setFieldNamingPolicy(FieldNamingPolicy.LOWER_CASE_WITH_UNDERSCORES)
                .serializeSpecialFloatingPointValues()
                .create();

        static JsonElement of(@Nullable Object value) {
            if (value instanceof List<?> list) {
                JsonArray array = new JsonArray(list.size());
                list.forEach(element -> array.add(of(element)));
                return array;
            }
            return value instanceof Json json ? json.object() : GSON.toJsonTree(value);
        }
    }
}
