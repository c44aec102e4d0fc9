package dev.backblast.internal.play;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import com.google.gson.Strictness;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * A message from a page. Which parts it has depends on its type.
 *
 * <pre>
 * frame    time (ms), keys, bearing?    run the client, and answer with the picture
 * release                               let go of the keys now
 * link     text
 * switch   name, on
 * command  name, values                 each field's value as it was typed
 * join                                  connect again
 * </pre>
 */
record PageRequest(
        @Nullable String type,
        double time,
        @Nullable List<String> keys,
        @Nullable Double bearing,
        @Nullable String text,
        @Nullable String name,
        boolean on,
        @Nullable Map<String, String> values) {

    private static final Gson STRICT =
            new GsonBuilder().setStrictness(Strictness.STRICT).create();
    /** Over thirty years, and far from overflowing as nanoseconds. */
    private static final double MAX_TIME_MILLIS = 1e12;

    /** Empty if it is malformed. */
    static Optional<PageRequest> parse(String json) {
        try {
            return Optional.ofNullable(STRICT.fromJson(json, PageRequest.class))
                    .filter(request -> request.time >= 0 && request.time <= MAX_TIME_MILLIS);
        } catch (JsonParseException | NumberFormatException malformed) {
            return Optional.empty();
        }
    }

    long timeNanos() {
        return Math.round(time * 1e6);
    }

    Hands hands() {
        return new Hands(
                keys == null
                        ? List.of()
                        : keys.stream().filter(Objects::nonNull).distinct().toList(),
                bearing == null ? OptionalDouble.empty() : OptionalDouble.of(bearing));
    }
}
