package dev.backblast.internal.link;

import dev.backblast.internal.text.UsageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** A line of a trace file, and how its cells are spelt. Each pattern takes linear time, however long the cell. */
record TraceLine(Path file, int number, String text) {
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

    /** A piece of a file, made fit for a message of one line. */
    static String quote(String text) {
        String shown = text.length() > MAX_QUOTED_CHARS ? text.substring(0, MAX_QUOTED_CHARS) + "..." : text;
        return "'" + shown.replaceAll("\\p{Cc}", "?") + "'";
    }
}
