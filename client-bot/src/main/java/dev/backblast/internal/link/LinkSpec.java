package dev.backblast.internal.link;

import dev.backblast.internal.text.Durations;
import dev.backblast.internal.text.Names;
import dev.backblast.internal.text.UsageException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How one direction of a link misbehaves. Immutable, and shared by any number of {@link Link}s. */
public final class LinkSpec {
    private static final Map<String, String> PRESETS = new TreeMap<>(Map.of(
            "none", "delay=0ms",
            "lan", "delay=1ms,jitter=1ms",
            "broadband", "delay=15ms,jitter=4ms,loss=0.2%",
            "wifi", "delay=15ms,jitter=10ms,loss=1%,burst=2,stall=100ms/5s",
            "lte", "delay=45ms,jitter=20ms,loss=4%,burst=2",
            "congested", "delay=60ms,jitter=150ms,loss=10%,burst=2"));
    public static final List<String> KEYS =
            List.of("delay", "jitter", "loss", "burst", "stall", "outage", "duplicate", "reorder", "trace");
    private static final String NUMBER = "\\d{1,9}(\\.\\d{0,9})?|\\.\\d{1,9}";

    /** A link that delivers everything at once. */
    public static final LinkSpec NONE = parse("none");

    /** A length of time, and when it comes: the period of a stall, or the start of an outage. */
    record Span(long lengthNanos, long timeNanos) {}

    private final String text;
    final long delayNanos;
    final long jitterNanos;
    final double loss;
    /** The mean length of a run of losses, or zero when each loss is independent of the last. */
    final double burst;

    final double duplicate;
    final double reorder;
    final @Nullable Span stall;
    final @Nullable Span outage;
    final @Nullable Trace trace;

    private LinkSpec(String text, Map<String, String> pairs) {
        this.text = text;
        delayNanos = read(pairs, "delay", LinkSpec::nanos).orElse(0L);
        jitterNanos = read(pairs, "jitter", LinkSpec::nanos).orElse(0L);
        loss = read(pairs, "loss", value -> share(value, 100)).orElse(0.0);
        burst = read(pairs, "burst", LinkSpec::burst).orElse(0.0);
        duplicate = read(pairs, "duplicate", value -> share(value, 100)).orElse(0.0);
        // A packet changes places with the next, so at most every second one can be late.
        reorder = read(pairs, "reorder", value -> share(value, 50)).orElse(0.0);
        stall = read(pairs, "stall", LinkSpec::stall).orElse(null);
        outage = read(pairs, "outage", value -> span(value, "@", "500ms@20s")).orElse(null);
        trace = read(pairs, "trace", file -> Trace.read(Path.of(file))).orElse(null);
    }

    /**
     * Reads a preset, {@code key=value} pairs, or a preset followed by pairs: {@code lte,loss=10%}.
     *
     * @throws UsageException naming the key at fault, or the line of a trace file
     */
    public static LinkSpec parse(String text) {
        return parse(text, Path.of(""));
    }

    /** As {@link #parse(String)}, with the folder from which the relative path of a trace counts. */
    public static LinkSpec parse(String text, Path folder) {
        Map<String, String> pairs = pairs(text);
        pairs.computeIfPresent("trace", (key, file) -> folder.resolve(file).toString());
        return new LinkSpec(text.strip(), pairs);
    }

    /** The spec as it was written. */
    @Override
    public String toString() {
        return text;
    }

    private static Map<String, String> pairs(String text) {
        Map<String, String> pairs = new HashMap<>();
        Set<String> written = new HashSet<>();
        String[] parts = text.split(",", -1);
        for (int i = 0; i < parts.length; i++) {
            String[] pair = parts[i].split("=", 2);
            String key = pair[0].strip().toLowerCase(Locale.ROOT);
            if (key.isEmpty()) {
                throw new UsageException("link '" + text + "' lacks a key or preset; write one as lte,loss=10%");
            } else if (pair.length == 1 && !KEYS.contains(key)) {
                pairs.putAll(preset(key, i == 0));
            } else if (!KEYS.contains(key)) {
                throw new UsageException(Names.unknown("link key", key, KEYS));
            } else if (pair.length == 1 || pair[1].isBlank()) {
                throw new UsageException("link key '" + key + "' needs a value");
            } else if (!written.add(key)) {
                throw new UsageException("link key '" + key + "' is given twice");
            } else {
                pairs.put(key, pair[1].strip());
            }
        }
        return pairs;
    }

    private static Map<String, String> preset(String name, boolean first) {
        if (!first) {
            throw new UsageException("'" + name + "' in a link is not key=value; only the first part may be a preset");
        }
        String spec = PRESETS.get(name);
        if (spec == null) {
            throw new UsageException(Names.unknown("link preset", name, PRESETS.keySet()));
        }
        return pairs(spec);
    }

    private static <T> Optional<T> read(Map<String, String> pairs, String key, Function<String, T> parser) {
        try {
            return Optional.ofNullable(pairs.get(key)).map(parser);
        } catch (IllegalArgumentException e) {
            throw new UsageException("link key '" + key + "': " + e.getMessage(), e);
        }
    }

    private static long nanos(String text) {
        return Durations.parse(text).toNanos();
    }

    private static double share(String text, int maxPercent) {
        String number = text.replaceFirst("\\s*%$", "");
        boolean hasUnit = text.endsWith("%") || text.equals("0");
        if (!hasUnit || !number.matches(NUMBER) || Double.parseDouble(number) > maxPercent) {
            throw new UsageException("'" + text + "' is not a percentage from 0% to " + maxPercent + "%");
        }
        return Double.parseDouble(number) / 100;
    }

    private static double burst(String text) {
        if (!text.matches(NUMBER) || Double.parseDouble(text) < 1) {
            throw new UsageException("'" + text + "' is not a number of packets, 1 or more");
        }
        return Double.parseDouble(text);
    }

    private static Span stall(String text) {
        Span stall = span(text, "/", "200ms/2s");
        if (stall.lengthNanos() >= stall.timeNanos() || stall.timeNanos() < 1_000_000) {
            throw new UsageException("in '" + text + "', the period must be at least 1ms, and longer than the stall");
        }
        return stall;
    }

    private static Span span(String text, String separator, String example) {
        String[] parts = text.split(separator, -1);
        if (parts.length != 2) {
            throw new UsageException("'" + text + "' must be two durations, as in " + example);
        }
        return new Span(nanos(parts[0]), nanos(parts[1]));
    }
}
