package dev.backblast.internal.link;

import dev.backblast.internal.text.UsageException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** A line of a trace file, and how its cells are spelt. Each pattern takes linear time, however long the cell. */
record TraceLine(Path file, int number, String text) {
    private static final Pattern NUMBER = Pattern.compile("\\+?(\\d++\\.?\\d*+|\\.\\d++)(e[+-]?\\d{1,2})?");
    private static final Pattern THOUSANDS = Pattern.compile("[1-9]\\d{0,2},\\d{3}");
    /** Not a spreadsheet's error, such as #N/A or #VALUE!. */
    private static final Pattern COMMENT = Pattern.compile("#(?!n/a|[\\w/]++[!?]).*");

    private static final int MAX_QUOTED_CHARS = 40;

    char separator() {
        return text.contains(";") ? ';' : text.strip().contains("\t") ? '\t' : ',';
    }

    List<String> cells() {
        return cells(separator());
    }

    /** The cells, unquoted, stripped and in lower case. There is at least one. */
    List<String> cells(char separator) {
        List<String> cells = new ArrayList<>();
        StringBuilder cell = new StringBuilder();
        boolean quoted = false;
        for (int i = 0; i <= text.length(); i++) {
            if (i == text.length() || (text.charAt(i) == separator && !quoted)) {
                String value = cell.toString().replace('\u00a0', ' ').strip().toLowerCase(Locale.ROOT);
                // Where commas do not part the cells, they are decimal marks; but 1,234 could be either kind.
                boolean decimalComma = separator != ','
                        && value.contains(",")
                        && !THOUSANDS.matcher(value).matches();
                cells.add(decimalComma ? value.replace(',', '.') : value);
                cell.setLength(0);
            } else if (text.charAt(i) == '"') {
                quoted = !quoted;
            } else {
                cell.append(text.charAt(i));
            }
        }
        return cells;
    }

    UsageException mistake(String cause) {
        return new UsageException(file + ":" + number + ": " + cause);
    }

    /** Whether the cells are neither empty nor a comment. */
    static boolean isRow(List<String> cells) {
        return width(cells) > 0 && !COMMENT.matcher(cells.get(0)).matches();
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
