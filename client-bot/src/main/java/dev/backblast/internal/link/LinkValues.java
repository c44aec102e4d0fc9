package dev.backblast.internal.link;

import dev.backblast.internal.text.Durations;
import dev.backblast.internal.text.UsageException;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the values of a link's keys. A mistake is a {@link UsageException}, to which the caller adds the key. */
final class LinkValues {
    private static final String NUMBER = "\\d{1,9}(\\.\\d{0,9})?|\\.\\d{1,9}";
    private static final Pattern AMOUNT = Pattern.compile("(?<number>" + NUMBER + ")\\s*(?<unit>[a-z]*)");
    private static final Pattern RAMP = Pattern.compile("([+-]?)([^/@]+)/([^/@]+)@([^/@]+)");
    private static final Map<String, Integer> BITS = Map.of("kbit", 1000, "mbit", 1_000_000);
    private static final Map<String, Integer> BYTES = Map.of("", 1, "k", 1 << 10, "m", 1 << 20);
    private static final double LEAST_BITS_PER_SECOND = 100;

    // What IPv4 allows.
    private static final int LEAST_MTU = 68;
    private static final int MOST_MTU = 65_535;

    private LinkValues() {}

    static long nanos(String text) {
        return Durations.parse(text).toNanos();
    }

    static double share(String text, int maxPercent) {
        String number = text.replaceFirst("%$", "").strip();
        boolean hasUnit = text.endsWith("%") || text.equals("0");
        if (!hasUnit || !number.matches(NUMBER) || Double.parseDouble(number) > maxPercent) {
            throw new UsageException("'" + text + "' is not a percentage from 0% to " + maxPercent + "%");
        }
        return Double.parseDouble(number) / 100;
    }

    static double burst(String text) {
        if (!text.matches(NUMBER) || Double.parseDouble(text) < 1) {
            throw new UsageException("'" + text + "' is not a number of packets, 1 or more");
        }
        return Double.parseDouble(text);
    }

    static double bitsPerSecond(String text) {
        return amount(text, BITS, LEAST_BITS_PER_SECOND, "a rate of 0.1kbit or more, such as 96kbit or 1.5mbit");
    }

    static long bytes(String text) {
        return (long) amount(text, BYTES, 1, "a number of bytes, such as 3000, 64k or 1m");
    }

    static int mtu(String text) {
        int bytes = text.matches("\\d{1,9}") ? Integer.parseInt(text) : 0;
        if (bytes < LEAST_MTU || bytes > MOST_MTU) {
            throw new UsageException("'" + text + "' is not a whole number of bytes from " + LEAST_MTU + " to "
                    + MOST_MTU + ", such as 1220");
        }
        return bytes;
    }

    static LinkSpec.Span outage(String text) {
        return span(text, "@", "500ms@20s");
    }

    static Stalls.Spec stall(String text) {
        boolean repeats = !text.contains("@");
        LinkSpec.Span span = span(text, repeats ? "/" : "@", "200ms/2s (every 2 s) or 1500ms@10s (once)");
        if (repeats && (span.lengthNanos() >= span.startNanos() || span.startNanos() < 1_000_000)) {
            throw new UsageException("in '" + text + "', the period must be at least 1ms, and longer than the stall");
        }
        return new Stalls.Spec(span.lengthNanos(), span.startNanos(), repeats);
    }

    static LinkSpec.Ramp ramp(String text) {
        Matcher match = RAMP.matcher(text);
        if (!match.matches()) {
            throw new UsageException(
                    "'" + text + "' must be a change of delay, its length and its start, as in 200ms/8s@10s");
        }
        long changeNanos = (match.group(1).equals("-") ? -1 : 1) * nanos(match.group(2));
        return new LinkSpec.Ramp(changeNanos, nanos(match.group(3)), nanos(match.group(4)));
    }

    private static double amount(String text, Map<String, Integer> units, double least, String expected) {
        Matcher match = AMOUNT.matcher(text.toLowerCase(Locale.ROOT));
        double amount = match.matches()
                ? Double.parseDouble(match.group("number")) * units.getOrDefault(match.group("unit"), 0)
                : 0;
        if (amount < least) {
            throw new UsageException("'" + text + "' is not " + expected);
        }
        return amount;
    }

    private static LinkSpec.Span span(String text, String separator, String example) {
        String[] parts = text.split(separator, -1);
        if (parts.length != 2) {
            throw new UsageException("'" + text + "' must be two durations, as in " + example);
        }
        return new LinkSpec.Span(nanos(parts[0]), nanos(parts[1]));
    }
}
