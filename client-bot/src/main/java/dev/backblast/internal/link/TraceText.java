package dev.backblast.internal.link;

import dev.backblast.internal.text.UsageException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVParser;

/** The text of a trace file. Its lines are made anew on each pass, since a list of them would be ten times as large. */
record TraceText(Path file, String text) {
    record Row(Path file, long line, List<String> cells) {
        UsageException mistake(String cause) {
            return new UsageException(file + ":" + line + ": " + cause);
        }
    }

    Stream<TraceLine> lines() {
        int[] number = {0};
        return text.lines().map(line -> new TraceLine(file, ++number[0], line));
    }

    /** The first line that is neither empty nor a comment. */
    TraceLine firstRow() {
        return lines().filter(line -> TraceLine.isRow(line.cells()))
                .findFirst()
                .orElseThrow(() -> mistake("has no rows"));
    }

    /**
     * The table that starts at a line, without empty rows and comments.
     *
     * @throws java.io.UncheckedIOException from the stream, at a quote that is out of place
     */
    Stream<Row> rows(TraceLine top, boolean isHeader) {
        // Titles and comments may hold any quotes, so the parser gets empty lines for them, which it still counts.
        int first = top.number() + (isHeader ? 1 : 0);
        StringBuilder table = new StringBuilder(text.length() + 1);
        lines().forEach(line -> table.append(line.number() < first || line.isComment() ? "" : line.text())
                .append('\n'));
        CSVParser parser = TraceLine.parse(table.toString(), top.format().get());
        return parser.stream()
                .map(row -> new Row(file, parser.getCurrentLineNumber(), top.cellsOf(row)))
                .filter(row -> TraceLine.isRow(row.cells()));
    }

    UsageException mistake(String cause) {
        return new UsageException(file + " " + cause);
    }
}
