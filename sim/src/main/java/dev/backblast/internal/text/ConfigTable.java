package dev.backblast.internal.text;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One table of a config file, read so that every mistake names its file, line and key.
 *
 * <p>Keys match in any letter case, and with {@code -} for {@code _}. Read all that you know, then call
 * {@link #refuseUnknownKeys} on the root.
 */
public final class ConfigTable {
    private final String file;
    private final String prefix;
    private final ConfigValue.Table table;
    private final Map<String, String> writtenKeys = new LinkedHashMap<>();
    private final Set<String> knownKeys = new LinkedHashSet<>();
    private final Map<String, List<ConfigTable>> children = new LinkedHashMap<>();

    ConfigTable(String file, String prefix, ConfigValue.Table table) {
        this.file = file;
        this.prefix = prefix;
        this.table = table;
        for (String written : table.entries().keySet()) {
            if (writtenKeys.put(canonical(written), written) != null) {
                throw error(written, "is given twice");
            }
        }
    }

    /** Checks the optional {@code format} key, by which a file says which version of its format it uses. */
    public int format(int newest) {
        int format = integer("format", 1, Integer.MAX_VALUE).orElse(1);
        if (format > newest) {
            throw error("format", "is " + format + ", but this release reads formats up to " + newest);
        }
        return format;
    }

    public boolean has(String key) {
        return value(key) != null;
    }

    /** The value of a key as text, whether it was written as a string, a number or a boolean. */
    public Optional<String> text(String key) {
        return Optional.ofNullable(value(key)).map(value -> scalar(key, value));
    }

    /** Parses each element of a list. A lone value counts as a list of one. */
    public <T> List<T> list(String key, Function<String, T> parser) {
        return elements(key).stream()
                .map(element -> parse(key, element.line(), scalar(key, element), parser))
                .collect(Collectors.toList());
    }

    public Optional<Integer> integer(String key, int min, int max) {
        return decimal(key, min, max).map(number -> {
            if (number != Math.rint(number)) {
                throw error(key, "must be a whole number, not " + number);
            }
            return number.intValue();
        });
    }

    public Optional<Double> decimal(String key, double min, double max) {
        return text(key).map(text -> {
            double number;
            try {
                number = Decimals.parse(text).doubleValue();
            } catch (NumberFormatException e) {
                throw error(key, "must be a number, not '" + text + "'");
            }
            if (number < min || number > max) {
                throw error(key, "must be from " + plain(min) + " to " + plain(max) + ", not " + text);
            }
            return number;
        });
    }

    public Optional<Duration> duration(String key) {
        return text(key).map(text -> parse(key, lineOf(key), text, Durations::parse));
    }

    /** The table under a key, which is empty when the file has none. */
    public ConfigTable section(String key) {
        List<ConfigTable> all = sections(key);
        if (all.size() > 1) {
            throw error(key, "must be one table, not a list of them");
        }
        return all.isEmpty()
                ? new ConfigTable(file, prefix + key + ".", new ConfigValue.Table(table.line(), Map.of()))
                : all.get(0);
    }

    /** The tables written as {@code [[key]]}, in order. */
    public List<ConfigTable> sections(String key) {
        return children.computeIfAbsent(canonical(key), unused -> readSections(key));
    }

    /** Fails on the first key, here or in a table below, that nobody has asked for. */
    public void refuseUnknownKeys() {
        writtenKeys.forEach((key, written) -> {
            if (knownKeys.stream().noneMatch(known -> canonical(known).equals(key))) {
                throw new UsageException(file + ":" + lineOf(key) + ": "
                        + Names.unknown(
                                "key",
                                prefix + written,
                                knownKeys.stream().map(known -> prefix + known).collect(Collectors.toList())));
            }
        });
        children.values().forEach(sections -> sections.forEach(ConfigTable::refuseUnknownKeys));
    }

    /** An error placed at a key, or at this table when the key is missing. */
    public UsageException error(String key, String problem) {
        return errorAt(lineOf(key), key, problem);
    }

    private UsageException errorAt(int at, String key, String problem) {
        return new UsageException(file + ":" + at + ": " + prefix + key + ": " + problem);
    }

    private List<ConfigTable> readSections(String key) {
        List<ConfigTable> sections = new ArrayList<>();
        for (ConfigValue element : elements(key)) {
            if (!(element instanceof ConfigValue.Table child)) {
                throw error(key, "must be a table");
            }
            sections.add(new ConfigTable(file, prefix + key + ".", child));
        }
        return List.copyOf(sections);
    }

    private List<ConfigValue> elements(String key) {
        ConfigValue value = value(key);
        if (value == null) {
            return List.of();
        }
        return value instanceof ConfigValue.Array array ? array.elements() : List.of(value);
    }

    private @Nullable ConfigValue value(String key) {
        knownKeys.add(key);
        return written(key);
    }

    private @Nullable ConfigValue written(String key) {
        String written = writtenKeys.get(canonical(key));
        return written == null ? null : table.entries().get(written);
    }

    private String scalar(String key, ConfigValue value) {
        if (!(value instanceof ConfigValue.Scalar scalar)) {
            throw error(key, "must be a single value");
        }
        return scalar.text();
    }

    /** Gives any {@link IllegalArgumentException} of the parser the key's place. */
    private <T> T parse(String key, int at, String text, Function<String, T> parser) {
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException e) {
            throw errorAt(at, key, String.valueOf(e.getMessage()));
        }
    }

    private int lineOf(String key) {
        ConfigValue value = written(key);
        return value == null ? table.line() : value.line();
    }

    private static String canonical(String key) {
        return key.toLowerCase(Locale.ROOT).replace('-', '_');
    }

    private static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}
