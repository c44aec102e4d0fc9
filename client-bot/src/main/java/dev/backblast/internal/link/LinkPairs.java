package dev.backblast.internal.link;

import dev.backblast.internal.text.Names;
import dev.backblast.internal.text.UsageException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a link as it is written into its keys and values, with those of its preset filled in. */
final class LinkPairs {
    static final Map<String, String> PRESETS = new TreeMap<>(Map.of(
            "none", "delay=0ms",
            "lan", "delay=1ms,jitter=1ms",
            "broadband", "delay=15ms,jitter=4ms,loss=0.2%",
            "wifi", "delay=15ms,jitter=10ms,loss=1%,burst=2,stall=100ms/5s",
            "lte", "delay=45ms,jitter=20ms,loss=4%,burst=2",
            "congested", "delay=60ms,jitter=150ms,loss=10%,burst=2"));
    private static final Pattern TRACE = Pattern.compile("\\s*+trace\\s*+=", Pattern.CASE_INSENSITIVE);
    private static final Pattern QUOTED = Pattern.compile("\\s*+(?:\"([^\"]*+)\"|'([^']*+)')\\s*+(?=,|$)");

    private LinkPairs() {}

    static Map<String, String> parse(String text) {
        Map<String, String> pairs = new HashMap<>();
        Set<String> written = new HashSet<>();
        List<String> parts = split(text);
        for (int i = 0; i < parts.size(); i++) {
            String[] pair = parts.get(i).split("=", 2);
            String key = pair[0].strip().toLowerCase(Locale.ROOT);
            if (key.isEmpty()) {
                throw new UsageException("link '" + text + "' lacks a key or preset; write one as lte,loss=10%");
            } else if (pair.length == 1 && !LinkSpec.KEYS.contains(key)) {
                pairs.putAll(preset(key, i == 0));
            } else if (!LinkSpec.KEYS.contains(key)) {
                String hint = written.contains("trace") ? " If it is part of the path, write trace=\"a, b.csv\"" : "";
                throw new UsageException(Names.unknown("link key", key, LinkSpec.KEYS) + hint);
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

    /** Splits at each comma that is not in a trace's path. */
    private static List<String> split(String text) {
        List<String> parts = new ArrayList<>();
        for (int start = 0, end; start <= text.length(); start = end + 1) {
            end = nextComma(text, start);
            Matcher trace = TRACE.matcher(text).region(start, end);
            if (trace.lookingAt()) {
                Matcher quoted = QUOTED.matcher(text).region(trace.end(), text.length());
                if (quoted.lookingAt()) {
                    parts.add(trace.group() + Objects.requireNonNullElse(quoted.group(1), quoted.group(2)));
                    end = quoted.end();
                    continue;
                }
                // A shell takes the quotes off, so a path also runs on over whatever can be nothing else.
                while (end < text.length() && isPath(text.substring(end + 1, nextComma(text, end + 1)))) {
                    end = nextComma(text, end + 1);
                }
            }
            parts.add(text.substring(start, end));
        }
        return parts;
    }

    private static int nextComma(String text, int from) {
        int comma = text.indexOf(',', from);
        return comma < 0 ? text.length() : comma;
    }

    private static boolean isPath(String part) {
        String word = part.strip().toLowerCase(Locale.ROOT);
        return !word.isEmpty() && !word.contains("=") && !LinkSpec.KEYS.contains(word) && !PRESETS.containsKey(word);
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
