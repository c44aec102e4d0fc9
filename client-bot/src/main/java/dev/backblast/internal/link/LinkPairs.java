package dev.backblast.internal.link;

import dev.backblast.internal.text.Names;
import dev.backblast.internal.text.UsageException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a link as it is written into its keys and values, with those of its preset filled in. */
final class LinkPairs {
    static final List<String> KEYS = List.of(
            "delay",
            "jitter",
            "loss",
            "burst",
            "stall",
            "outage",
            "duplicate",
            "reorder",
            "rate",
            "queue",
            "mtu",
            "ramp",
            "trace");
    static final Map<String, String> PRESETS = new TreeMap<>(Map.of(
            "none", "delay=0ms",
            "lan", "delay=1ms,jitter=1ms",
            "broadband", "delay=15ms,jitter=4ms,loss=0.2%",
            "wifi", "delay=15ms,jitter=10ms,loss=1%,burst=2,stall=100ms/5s",
            "lte", "delay=45ms,jitter=20ms,loss=4%,burst=2",
            "congested", "delay=60ms,jitter=150ms,loss=10%,burst=2"));

    private static final Set<String> ROUND_TRIPS = Set.of("ping", "rtt", "latency", "lag");
    private static final String WORD = String.join("|", KEYS) + "|" + String.join("|", PRESETS.keySet());
    private static final String PART_END = "\\s*+(?=,|$)";
    private static final String TRACE = "\\s*+trace\\s*+=\\s*+";
    private static final String QUOTED_PATH = "(?<quote>[\"'])(?<path>(?:(?!\\k<quote>).)*+)\\k<quote>" + PART_END;
    /** A shell takes the quotes off, so a path also runs on over whatever is no word of a link and has no "=". */
    private static final String BARE_PATH =
            "[^,]*+(?:,(?!\\s*+(?:" + WORD + ")?" + PART_END + ")[^,=]*+" + PART_END + ")*+";
    /** A comma and the part after it. Only a trace's path may hold more commas. */
    private static final Pattern PART =
            Pattern.compile("(?is),(?:" + TRACE + QUOTED_PATH + "|(?<part>" + TRACE + BARE_PATH + "|[^,]*+))");

    private LinkPairs() {}

    static Map<String, String> parse(String text) {
        Map<String, String> pairs = new HashMap<>();
        for (Matcher part = PART.matcher("," + text); part.find(); ) {
            String path = part.group("path");
            String[] pair = (path == null ? part.group("part") : "trace=" + path).split("=", 2);
            String key = pair[0].strip().toLowerCase(Locale.ROOT);
            if (key.isEmpty()) {
                throw new UsageException("link '" + text + "' lacks a key or preset; write one as lte,loss=10%");
            } else if (pair.length == 1 && key.matches("[\\d.]++ ?(?:m?s|%|[km]bit)?")) {
                throw new UsageException("'" + key + "' in a link needs a key, as in " + withKey(key));
            } else if (pair.length == 1 && !KEYS.contains(key)) {
                pairs.putAll(preset(key, part.start() == 0));
            } else if (ROUND_TRIPS.contains(key)) {
                throw new UsageException("a link has no key '" + key
                        + "'; write delay=, which counts each way, so that delay=50ms adds 100 ms to a round trip");
            } else if (!KEYS.contains(key)) {
                String hint = pairs.containsKey("trace") ? " If it is part of the path, write trace=\"a, b.csv\"" : "";
                throw new UsageException(Names.unknown("link key", key, KEYS) + hint);
            } else if (pair.length == 1 || pair[1].isBlank()) {
                throw new UsageException("link key '" + key + "' needs a value");
            } else if (isAtAMoment(key, pair[1]) && isAtAMoment(key, pairs.getOrDefault(key, ""))) {
                throw new UsageException("link key '" + key + "' is given for two moments, but a link has only one");
            } else {
                pairs.put(key, pair[1].strip());
            }
        }
        return pairs;
    }

    /** Whoever writes two of these wants both. Of any other key, the later value wins. */
    private static boolean isAtAMoment(String key, String value) {
        return !key.equals("trace") && value.contains("@");
    }

    private static String withKey(String value) {
        String key = value.endsWith("%") ? "loss" : value.endsWith("bit") ? "rate" : "delay";
        return key + "=" + value + (value.matches("[\\d.]+") ? "ms" : "");
    }

    private static Map<String, String> preset(String name, boolean first) {
        if (!first) {
            throw new UsageException("'" + name + "' in a link is not key=value; only the first part may be a preset");
        }
        String spec = PRESETS.get(name);
        if (spec == null) {
            throw new UsageException(Names.unknown("link preset", name, PRESETS.keySet()));
        }
        return parse(spec);
    }
}
