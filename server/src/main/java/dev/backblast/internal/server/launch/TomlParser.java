package dev.backblast.internal.server.launch;

import dev.backblast.internal.text.ConfigTree;
import dev.backblast.internal.text.ConfigValue;
import dev.backblast.internal.text.UsageException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

/** Turns TOML into a tree of values, each with its line in the file. */
public final class TomlParser {
    private static final Pattern LINE_IN_MESSAGE = Pattern.compile("(?<=at line )\\d{1,9}");

    /** A comment, or a string of one of four kinds. Possessive loops keep a long string from filling the stack. */
    private static final Pattern COMMENT_OR_STRING = Pattern.compile(String.join(
            "|",
            "#[^\\n]*+",
            "\"{3}(?:[^\"\\\\]|\\\\(?s:.)|\"(?!\"\"))*+\"{3,5}",
            "'{3}(?:[^']|'(?!''))*+'{3,5}",
            "\"(?:[^\"\\\\\\n]|\\\\.)*+\"?",
            "'[^'\\n]*+'?"));

    private final String file;
    private final List<String> lines;

    /** Those of the lines that the library is given. */
    private final int[] lineNumbers;

    private TomlParser(String file, String text) {
        this.file = file;
        lines = text.lines().toList();
        lineNumbers = meaningful(lines);
    }

    /** Parses a document, or throws {@link UsageException}; {@code file} is its name in messages. */
    public static ConfigTree parse(String file, String text) {
        // A blank text spares start-up the loading of the library.
        return new ConfigTree(file, text.isBlank() ? Map.of() : new TomlParser(file, text).top(), text.hashCode());
    }

    /**
     * The numbers of the lines that say something, counted from 1. The library's time grows with the square of a run of
     * comments or blank lines, so it is given none, except inside a string.
     */
    static int[] meaningful(List<String> lines) {
        String[] masked = COMMENT_OR_STRING
                .matcher(String.join("\n", lines))
                .replaceAll(found ->
                        found.group().startsWith("#") ? "" : found.group().replaceAll("[^\\n]*+", "text"))
                .split("\n", -1);
        return IntStream.rangeClosed(1, masked.length)
                .filter(number -> !masked[number - 1].matches("[ \\t]*"))
                .toArray();
    }

    private Map<String, ConfigValue> top() {
        TomlParseResult result = Toml.parse(IntStream.of(lineNumbers)
                .mapToObj(number -> lines.get(number - 1))
                .collect(Collectors.joining("\n")));
        if (result.hasErrors()) {
            TomlParseError first = result.errors().get(0);
            int at = fileLine(first.position().line());
            String source = lines.get(at - 1);
            int equals = source.indexOf('=');
            String key = equals > 0 ? source.substring(0, equals).strip() + ": " : "";
            String problem = LINE_IN_MESSAGE
                    .matcher(String.valueOf(first.getMessage()))
                    .replaceAll(match -> String.valueOf(fileLine(Integer.parseInt(match.group()))));
            throw new UsageException(file + ":" + at + ": " + key + "not valid TOML: " + problem);
        }
        return entries(result, 1, 1);
    }

    private Map<String, ConfigValue> entries(TomlTable table, int line, int depth) {
        Map<String, ConfigValue> entries = new LinkedHashMap<>();
        for (String key : table.keySet()) {
            List<String> path = List.of(key);
            entries.put(key, value(Objects.requireNonNull(table.get(path)), table.inputPositionOf(path), line, depth));
        }
        return entries;
    }

    private ConfigValue value(Object parsed, @Nullable TomlPosition position, int outerLine, int depth) {
        int line = position == null ? outerLine : fileLine(position.line());
        if (depth > ConfigValue.MAX_DEPTH) {
            throw new UsageException(
                    file + ":" + line + ": tables and lists are nested over " + ConfigValue.MAX_DEPTH + " deep");
        }
        if (parsed instanceof TomlTable table) {
            return new ConfigValue.Table(line, entries(table, line, depth + 1));
        }
        if (parsed instanceof TomlArray array) {
            return new ConfigValue.Array(
                    line,
                    IntStream.range(0, array.size())
                            .mapToObj(i -> value(array.get(i), array.inputPositionOf(i), line, depth + 1))
                            .toList());
        }
        return new ConfigValue.Scalar(line, parsed.toString());
    }

    private int fileLine(int parsedLine) {
        return lineNumbers[Math.min(parsedLine, lineNumbers.length) - 1];
    }
}
