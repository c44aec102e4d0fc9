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
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/**
 * One table of a TOML file, read so that every mistake names its file, line and key.
 *
 * <p>Keys match in any letter case, and with {@code -} for {@code _}. Read all that you know, then call
 * {@link #refuseUnknownKeys} on the root.
 */
public final class TomlSection {
    private static final Pattern LINE_IN_MESSAGE = Pattern.compile("(?<=at line )\\d{1,9}");

    private final String file;
    private final int[] lineNumbers;
    private final String prefix;
    private final int line;
    private final @Nullable TomlTable table;
    private final Map<String, String> writtenKeys = new LinkedHashMap<>();
    private final Set<String> knownKeys = new LinkedHashSet<>();
    private final Map<String, List<TomlSection>> children = new LinkedHashMap<>();

    private TomlSection(String file, int[] lineNumbers, String prefix, int line, @Nullable TomlTable table) {
        this.file = file;
        this.lineNumbers = lineNumbers;
        this.prefix = prefix;
        this.line = line;
        this.table = table;
        for (String written : table == null ? Set.<String>of() : table.keySet()) {
            if (writtenKeys.put(canonical(written), written) != null) {
                throw error(written, "is given twice");
            }
        }
    }

    /** Parses a document; {@code file} is its name in messages. */
    public static TomlSection parse(String file, String text) {
        if (text.isBlank()) {
            return new TomlSection(file, new int[0], "", 1, null); // Spares start-up the loading of the parser.
        }
        List<String> lines = text.lines().toList();
        int[] numbers = TomlLines.meaningful(lines);
        TomlParseResult result = Toml.parse(
                IntStream.of(numbers).mapToObj(number -> lines.get(number - 1)).collect(Collectors.joining("\n")));
        if (result.hasErrors()) {
            TomlParseError first = result.errors().get(0);
            int at = fileLine(numbers, first.position().line());
            String source = lines.get(at - 1);
            int equals = source.indexOf('=');
            String key = equals > 0 ? source.substring(0, equals).strip() + ": " : "";
            String problem = LINE_IN_MESSAGE
                    .matcher(String.valueOf(first.getMessage()))
                    .replaceAll(match -> String.valueOf(fileLine(numbers, Integer.parseInt(match.group()))));
            throw new UsageException(file + ":" + at + ": " + key + "not valid TOML: " + problem);
        }
        return new TomlSection(file, numbers, "", 1, result);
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

    /** Parses a key's text, and gives any {@link IllegalArgumentException} of the parser the key's place. */
    public <T> Optional<T> parsed(String key, Function<String, T> parser) {
        return text(key).map(text -> parse(key, lineOf(key), text, parser));
    }

    /** Parses each element of a list. A lone value counts as a list of one. */
    public <T> List<T> list(String key, Function<String, T> parser) {
        List<Object> elements = elements(key);
        return IntStream.range(0, elements.size())
                .mapToObj(i -> parse(key, lineOfElement(key, i), scalar(key, elements.get(i)), parser))
                .toList();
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
        return parsed(key, Durations::parse);
    }

    /** The table under a key, which is empty when the file has none. */
    public TomlSection section(String key) {
        List<TomlSection> all = sections(key);
        if (all.size() > 1) {
            throw error(key, "must be one table, not a list of them");
        }
        return all.isEmpty() ? new TomlSection(file, lineNumbers, prefix + key + ".", line, null) : all.get(0);
    }

    /** The tables written as {@code [[key]]}, in order. */
    public List<TomlSection> sections(String key) {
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
                                knownKeys.stream().map(known -> prefix + known).toList()));
            }
        });
        children.values().forEach(sections -> sections.forEach(TomlSection::refuseUnknownKeys));
    }

    /** An error placed at a key, or at this table when the key is missing. */
    public UsageException error(String key, String problem) {
        return errorAt(lineOf(key), key, problem);
    }

    private UsageException errorAt(int at, String key, String problem) {
        return new UsageException(file + ":" + at + ": " + prefix + key + ": " + problem);
    }

    private List<TomlSection> readSections(String key) {
        List<TomlSection> sections = new ArrayList<>();
        for (Object element : elements(key)) {
            if (!(element instanceof TomlTable child)) {
                throw error(key, "must be a table");
            }
            int at = lineOfElement(key, sections.size());
            sections.add(new TomlSection(file, lineNumbers, prefix + key + ".", at, child));
        }
        return List.copyOf(sections);
    }

    private List<Object> elements(String key) {
        Object value = value(key);
        if (value == null) {
            return List.of();
        }
        return value instanceof TomlArray array ? array.toList() : List.of(value);
    }

    private @Nullable Object value(String key) {
        knownKeys.add(key);
        String written = writtenKeys.get(canonical(key));
        return table == null || written == null ? null : table.get(List.of(written));
    }

    private String scalar(String key, Object value) {
        if (value instanceof TomlTable || value instanceof TomlArray) {
            throw error(key, "must be a single value");
        }
        return value.toString();
    }

    private <T> T parse(String key, int at, String text, Function<String, T> parser) {
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException e) {
            throw errorAt(at, key, String.valueOf(e.getMessage()));
        }
    }

    private int lineOf(String key) {
        String written = writtenKeys.get(canonical(key));
        TomlPosition position = table == null || written == null ? null : table.inputPositionOf(List.of(written));
        return position == null ? line : fileLine(lineNumbers, position.line());
    }

    private int lineOfElement(String key, int index) {
        return value(key) instanceof TomlArray array
                ? fileLine(lineNumbers, array.inputPositionOf(index).line())
                : lineOf(key);
    }

    private static int fileLine(int[] lineNumbers, int parsedLine) {
        return lineNumbers[Math.min(parsedLine, lineNumbers.length) - 1];
    }

    private static String canonical(String key) {
        return key.toLowerCase(Locale.ROOT).replace('-', '_');
    }

    private static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}
