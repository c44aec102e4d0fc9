package dev.backblast.internal.link;

import dev.backblast.internal.text.UsageException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How one direction of a link misbehaves. Immutable, and shared by any number of {@link Link}s. */
public final class LinkSpec {
    public static final List<String> KEYS = LinkPairs.KEYS;
    private static final long DEFAULT_QUEUE_BYTES = 64 << 10;

    /** A link that delivers everything at once. */
    public static final LinkSpec NONE = parse("none");

    /** A length of time, which starts some time into the run. */
    record Span(long lengthNanos, long startNanos) {
        boolean holds(long runNanos) {
            return runNanos >= startNanos && runNanos - startNanos < lengthNanos;
        }
    }

    /** An even change of the delay, which starts some time into the run and then stays. */
    record Ramp(long changeNanos, long lengthNanos, long startNanos) {
        long addedNanos(long runNanos) {
            double done = (double) (runNanos - startNanos) / Math.max(1, lengthNanos);
            return Math.round(changeNanos * Math.max(0, Math.min(1, done)));
        }
    }

    private final String text;
    final long delayNanos;
    final long jitterNanos;
    final double loss;
    /** The mean length of a run of losses, or zero when each loss is independent of the last. */
    final double burst;

    final double duplicate;
    final double reorder;
    /** Zero when there is no {@code rate}. */
    final double bitsPerSecond;

    final long queueBytes;
    /** The largest datagram that passes, with its headers. */
    final int mtuBytes;

    final Stalls.@Nullable Spec stall;
    final @Nullable Ramp ramp;
    final @Nullable Span outage;
    final @Nullable Trace trace;

    private LinkSpec(String text, Map<String, String> pairs, Path folder) {
        this.text = text;
        delayNanos = read(pairs, "delay", LinkValues::nanos).orElse(0L);
        jitterNanos = read(pairs, "jitter", LinkValues::nanos).orElse(0L);
        loss = read(pairs, "loss", value -> LinkValues.share(value, 100)).orElse(0.0);
        burst = read(pairs, "burst", LinkValues::burst).orElse(0.0);
        duplicate =
                read(pairs, "duplicate", value -> LinkValues.share(value, 100)).orElse(0.0);
        // A packet changes places with the next, so at most every second one can be late.
        reorder = read(pairs, "reorder", value -> LinkValues.share(value, 50)).orElse(0.0);
        stall = read(pairs, "stall", LinkValues::stall).orElse(null);
        outage = read(pairs, "outage", LinkValues::outage).orElse(null);
        trace = read(pairs, "trace", file -> TraceFile.read(folder.resolve(file)))
                .orElse(null);
        ramp = read(pairs, "ramp", LinkValues::ramp).orElse(null);
        bitsPerSecond = read(pairs, "rate", LinkValues::bitsPerSecond).orElse(0.0);
        queueBytes = read(pairs, "queue", LinkValues::bytes).orElse(DEFAULT_QUEUE_BYTES);
        mtuBytes = read(pairs, "mtu", LinkValues::mtu).orElse(Integer.MAX_VALUE);
        if (pairs.containsKey("queue") && !hasBottleneck()) {
            throw new UsageException(
                    "link key 'queue' needs a bottleneck: a rate, such as rate=96kbit, or a Mahimahi trace");
        }
        if (bitsPerSecond > 0 && trace instanceof SlotTrace) {
            throw new UsageException("link key 'rate' cannot go with a Mahimahi trace, which sets the rate itself");
        }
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
        return new LinkSpec(text.strip(), LinkPairs.parse(text), folder);
    }

    /** What each preset stands for, by name. */
    public static Map<String, String> presets() {
        return Collections.unmodifiableMap(LinkPairs.PRESETS);
    }

    boolean hasBottleneck() {
        return bitsPerSecond > 0 || trace instanceof SlotTrace;
    }

    /** The spec as it was written. */
    @Override
    public String toString() {
        return text;
    }

    private static <T> Optional<T> read(Map<String, String> pairs, String key, Function<String, T> parser) {
        try {
            return Optional.ofNullable(pairs.get(key)).map(parser);
        } catch (IllegalArgumentException e) {
            throw new UsageException("link key '" + key + "': " + e.getMessage(), e);
        }
    }
}
