package dev.backblast.internal.link;

import dev.backblast.internal.text.UsageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** A line of a trace file, and how its cells are spelt. Each pattern takes linear time, however long the cell. */
record TraceLine(Path file, int number, String text) {
    /** Either letter, or what is left of one that was not saved as UTF-8. */
    static final String MU = "[\u00b5\u03bc\ufffd]";

    private static final Pattern UNIT = Pattern.compile("(?<=[\\d.]) ?(?:[mnu]|" + MU + ")?s(?:ec)?$");
    private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]{0,20}[mK]");
    private static final Pattern NUMBER = Pattern.compile("\\+?(\\d++\\.?\\d*+|\\.\\d++)(e[+-]?\\d{1,2})?");
    private static final Pattern THOUSANDS = Pattern.compile("[1-9]\\d{0,2},\\d{3}");
    /** Not a spreadsheet's error, such as #N/A or #VALUE!. */
    private static final Pattern COMMENT = Pattern.compile("(?i)\\s*+#(?!n/a|[\\w/]++[!?])");

    private static final int MAX_QUOTED_CHARS = 40;

    private char separator() {
        return text.contains(";") ? ';' : text.strip().contains("\t") ? '\t' : ',';
    }

    /** The cells of this line alone, which may be a title with any quotes in it. There is at least one. */
    List<String> cells() {
        CSVFormat lenient = format().setTrailingData(true).setLenientEof(true).get();
        return parse(text, lenient).stream().findFirst().map(this::cellsOf).orElse(List.of(""));
    }

    /** How a table that starts with this line is written. */
    CSVFormat.Builder format() {
        return CSVFormat.DEFAULT.builder().setDelimiter(separator()).setIgnoreSurroundingSpaces(true);
    }

    /** The cells of a row in that table, stripped and in lower case. */
    List<String> cellsOf(CSVRecord row) {
        // Where commas do not part the cells, they are decimal marks; but 1,234 could be either kind.
        boolean decimalCommas = separator() != ',';
        return row.stream()
                .map(cell -> cell.replace('\u00a0', ' ').strip().toLowerCase(Locale.ROOT))
                .map(cell -> decimalCommas && !THOUSANDS.matcher(cell).matches() ? cell.replace(',', '.') : cell)
                .toList();
    }

    boolean isComment() {
        return COMMENT.matcher(text).lookingAt();
    }

    static CSVParser parse(String table, CSVFormat format) {
        try {
            return CSVParser.parse(table, format);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    UsageException mistake(String cause) {
        return new UsageException(file + ":" + number + ": " + cause);
    }

    /** Whether the cells are neither empty nor a comment. */
    static boolean isRow(List<String> cells) {
        return width(cells) > 0 && !COMMENT.matcher(cells.get(0)).lookingAt();
    }

    /** The number of cells, without the empty ones that a spreadsheet leaves at the end. */
    static int width(List<String> cells) {
        int width = cells.size();
        while (width > 0 && cells.get(width - 1).isEmpty()) {
            width--;
        }
        return width;
    }

    /** A cell's number, which is never negative, or else NaN. */
    static double parseNumber(String cell) {
        return NUMBER.matcher(cell).matches() ? Double.parseDouble(cell) : Double.NaN;
    }

    /** A number that may end in a unit of its own, such as "0 ms", or else NaN. */
    static double parseNanos(String cell, long bareUnitNanos) {
        Matcher unit = UNIT.matcher(cell);
        if (!unit.find()) {
            return bareUnitNanos == CsvHeader.NO_UNIT ? Double.NaN : parseNumber(cell) * bareUnitNanos;
        }
        double unitNanos = switch (unit.group().strip().charAt(0)) {
            case 's' -> 1e9;
            case 'm' -> 1e6;
            case 'n' -> 1;
            default -> 1e3;
        };
        return parseNumber(cell.substring(0, unit.start())) * unitNanos;
    }

    /** The line as ping's readers want it: in lower case, and without the colours of a recorded terminal. */
    String plain() {
        return COLOUR.matcher(text)
                .replaceAll("")
                .replace('\u00a0', ' ')
                .strip()
                .toLowerCase(Locale.ROOT);
    }

    /** A piece of a file, made fit for a message of one line. */
    static String quote(String text) {
        String shown = text.length() > MAX_QUOTED_CHARS ? text.substring(0, MAX_QUOTED_CHARS) + "..." : text;
        return "'" + shown.replaceAll("\\p{Cc}", "?") + "'";
    }
}
