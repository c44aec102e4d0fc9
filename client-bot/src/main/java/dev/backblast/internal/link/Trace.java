package dev.backblast.internal.link;

import dev.backblast.internal.server.launch.TextFiles;
import dev.backblast.internal.text.UsageException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Recorded one-way delays, which loop. */
final class Trace {
    static final long LOST = -1;

    private static final int MAX_BYTES = 32 << 20;
    private static final List<String> COLUMNS = List.of("time_ms", "delay_ms");
    private static final Pattern NUMBER = Pattern.compile("\\+?(\\d+\\.?\\d*|\\.\\d+)(e[+-]?\\d{1,2})?");
    /** Not a spreadsheet's error, such as #N/A or #VALUE!. */
    private static final Pattern COMMENT = Pattern.compile("#(?!n/a|[\\w/]+[!?]).*");
    /** Leaves room for times counted from 1970. */
    private static final double MAX_MILLIS = 4e12;

    private final long[] timesNanos;
    private final long[] delaysNanos;
    private final long lengthNanos;

    private Trace(long[] timesNanos, long[] delaysNanos) {
        this.timesNanos = timesNanos;
        this.delaysNanos = delaysNanos;
        long span = timesNanos[timesNanos.length - 1] - timesNanos[0];
        // The last row lasts as long as the mean row.
        lengthNanos = Math.max(1, span + span / Math.max(1, timesNanos.length - 1));
    }

    /** Reads a CSV of {@code time_ms,delay_ms}. Whatever stands above the header is a title. */
    static Trace read(Path file) {
        List<String> lines = TextFiles.read(file, "trace", MAX_BYTES).lines().toList();
        int header = IntStream.range(0, lines.size())
                .filter(i -> headings(lines.get(i)).containsAll(COLUMNS))
                .findFirst()
                .orElse(-1);
        List<String> columns = header < 0 ? COLUMNS : headings(lines.get(header));
        long[] times = new long[lines.size()];
        long[] delays = new long[lines.size()];
        int rows = 0;
        for (int i = header + 1; i < lines.size(); i++) {
            List<String> cells = cells(lines.get(i), separator(lines.get(header < 0 ? i : header)));
            if (String.join("", cells).isEmpty()
                    || COMMENT.matcher(cells.get(0)).matches()) {
                continue;
            }
            String place = file + ":" + (i + 1) + ": ";
            if (cells.stream().skip(columns.size()).anyMatch(cell -> !cell.isEmpty())) {
                throw new UsageException(place + "more cells than the columns " + String.join(",", columns));
            }
            String delay = cell(cells, columns.indexOf("delay_ms"));
            times[rows] = nanos(cell(cells, columns.indexOf("time_ms")), place + "time_ms");
            delays[rows] = delay.equals("lost") ? LOST : nanos(delay, place + "delay_ms");
            if (rows > 0 && times[rows] < times[rows - 1]) {
                throw new UsageException(place + "time_ms goes backwards; sort the rows by time");
            }
            rows++;
        }
        if (rows == 0) {
            throw new UsageException(file + " has no rows of time_ms,delay_ms");
        }
        return new Trace(Arrays.copyOf(times, rows), Arrays.copyOf(delays, rows));
    }

    /**
     * The delay of the last row at or before a time, or {@link #LOST}.
     *
     * @param offset where in the trace the time starts, from 0 to 1
     */
    long delayNanos(double offset, long elapsedNanos) {
        long time = timesNanos[0] + Math.floorMod((long) (offset * lengthNanos) + elapsedNanos, lengthNanos);
        int found = Arrays.binarySearch(timesNanos, time);
        int row = found >= 0 ? found : -found - 2;
        while (row + 1 < timesNanos.length && timesNanos[row + 1] == time) {
            row++;
        }
        return delaysNanos[row];
    }

    /** Reads "Time (ms)" as time_ms. */
    private static List<String> headings(String line) {
        return cells(line, separator(line)).stream()
                .map(cell -> cell.replaceAll("\\W+", " ").strip().replace(' ', '_'))
                .toList();
    }

    private static char separator(String line) {
        return line.contains(";") ? ';' : line.strip().contains("\t") ? '\t' : ',';
    }

    private static List<String> cells(String line, char separator) {
        List<String> cells = new ArrayList<>();
        StringBuilder cell = new StringBuilder();
        boolean quoted = false;
        for (int i = 0; i <= line.length(); i++) {
            if (i == line.length() || (line.charAt(i) == separator && !quoted)) {
                String text = cell.toString().replace('\u00a0', ' ').strip().toLowerCase(Locale.ROOT);
                // Where commas do not part the cells, they are decimal marks; but 1,234 could be either kind.
                boolean decimalComma = separator != ',' && text.contains(",") && !text.matches("[1-9]\\d{0,2},\\d{3}");
                cells.add(decimalComma ? text.replace(',', '.') : text);
                cell.setLength(0);
            } else if (line.charAt(i) == '"') {
                quoted = !quoted;
            } else {
                cell.append(line.charAt(i));
            }
        }
        return cells;
    }

    private static String cell(List<String> cells, int index) {
        return index < cells.size() ? cells.get(index) : "";
    }

    private static long nanos(String cell, String place) {
        if (!NUMBER.matcher(cell).matches() || Double.parseDouble(cell) > MAX_MILLIS) {
            String shown = cell.substring(0, Math.min(cell.length(), 40)).replaceAll("\\p{Cc}", "?");
            throw new UsageException(
                    place + ": '" + shown + "' is not a number of milliseconds; a row reads 1500,12.5 or 1500,lost");
        }
        return Math.round(Double.parseDouble(cell) * 1e6);
    }
}
