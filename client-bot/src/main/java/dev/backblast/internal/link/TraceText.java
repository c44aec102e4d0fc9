package dev.backblast.internal.link;

import dev.backblast.internal.text.UsageException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.stream.Stream;

/** The text of a trace file. Its lines are made anew on each pass, since a list of them would be ten times as large. */
record TraceText(Path file, String text) implements Iterable<TraceLine> {
    Stream<TraceLine> lines() {
        int[] number = {0};
        return text.lines().map(line -> new TraceLine(file, ++number[0], line));
    }

    @Override
    public Iterator<TraceLine> iterator() {
        return lines().iterator();
    }

    /** The first line that is neither empty nor a comment. */
    TraceLine firstRow() {
        return lines().filter(line -> TraceLine.isRow(line.cells()))
                .findFirst()
                .orElseThrow(() -> mistake("has no rows"));
    }

    UsageException mistake(String cause) {
        return new UsageException(file + " " + cause);
    }
}
