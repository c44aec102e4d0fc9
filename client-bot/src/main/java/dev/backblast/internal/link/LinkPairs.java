package dev.backblast.internal.link;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import dev.backblast.internal.text.Names;
import java.util.Set;
import java.util.TreeMap;
import dev.backblast.internal.text.UsageException;

/** Splits a link as it is written into its keys and values, with those of its preset filled in. */
final class LinkPairs {
    private static final Map<String, String> PRESETS = new TreeMap<>(Map.of(
            "none", "delay=0ms",
            "lan", "delay=1ms,jitter=1ms",
            "broadband", "delay=15ms,jitter=4ms,loss=0.2%",
            "wifi", "delay=15ms,jitter=10ms,loss=1%,burst=2,stall=100ms/5s",
            "lte", "delay=45ms,jitter=20ms,loss=4%,burst=2",
            "congested", "delay=60ms,jitter=150ms,loss=10%,burst=2"));

    private LinkPairs() {}

    static Map<String, String> parse(String text) {
        Map<String, String> pairs = new HashMap<>();
        Set<String> written = new HashSet<>();
        String[] parts = text.split(",", -1);
        for (int i = 0; i < parts.length; i++) {
            String[] pair = parts[i].split("=", 2);
            String key = pair[0].strip().toLowerCase(Locale.ROOT);
            if (key.isEmpty()) {
                throw new UsageException("link '" + text + "' lacks a key or preset; write one as lte,loss=10%");
            } else if (pair.length == 1 && !LinkSpec.KEYS.contains(key)) {
                pairs.putAll(preset(key, i == 0));
            } else if (!LinkSpec.KEYS.contains(key)) {
                throw new UsageException(Names.unknown("link key", key, LinkSpec.KEYS));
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
        return parse(spec);
    }

}
