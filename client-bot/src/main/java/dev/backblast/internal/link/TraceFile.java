package dev.backblast.internal.link;

import dev.backblast.internal.io.Library;
import dev.backblast.internal.server.launch.TextFiles;
import dev.backblast.internal.text.OutOfMemory;
import dev.backblast.internal.text.UsageException;
import java.io.UncheckedIOException;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Tells a trace's form from its content, since people name these files anything. */
final class TraceFile {
    private static final int MAX_BYTES = 32 << 20;
    /** How far down a header or ping's first line is looked for. */
    private static final int MAX_TITLE_LINES = 1000;

    private TraceFile() {}

    /** @throws UsageException naming the file, the line and the cause */
    static Trace read(Path file) {
        Library.COMMONS_CSV.require();
        try {
            // Windows saves ping's words in its own code page, and only the figures between them matter.
            return read(new TraceText(file, TextFiles.read(file, "trace", MAX_BYTES, CodingErrorAction.REPLACE)));
        } catch (UncheckedIOException e) {
            String where = Objects.requireNonNull(e.getCause()).getMessage();
            throw new UsageException(file + " has a quote that is not closed at the end of its cell: " + where, e);
        } catch (OutOfMemoryError e) {
            // All that the reading took is garbage by now, so it is safe to go on.
            throw new UsageException(
                    "trace " + file + " does not fit in memory; shorten it, or " + OutOfMemory.REMEDY, e);
        }
    }

    /** The two forms of time_ms,delay_ms come first, so that no title or comment can change what they mean. */
    private static Trace read(TraceText text) {
        Optional<CsvHeader> plain =
                text.lines().map(CsvHeader::plain).flatMap(Optional::stream).findFirst();
        if (plain.isPresent()) {
            return new CsvTrace(text, plain.get()).read();
        }
        TraceLine first = text.firstRow();
        List<String> cells = first.cells();
        boolean startsWithNumber = !Double.isNaN(TraceLine.parseNanos(cells.get(0), 1));
        if (startsWithNumber && cells.size() > 1 && TraceLine.width(cells) <= 2) {
            return new CsvTrace(text, CsvHeader.implied(first)).read();
        }
        List<TraceLine> top = text.lines().limit(MAX_TITLE_LINES).toList();
        for (TraceLine line : top) {
            if (PingTrace.isProbe(line) || WindowsPing.isEnglish(line)) {
                return text.lines().anyMatch(PingTrace::isProbe) ? PingTrace.read(text) : WindowsPing.read(text);
            }
            Optional<CsvHeader> named = CsvHeader.parse(line);
            if (named.isPresent()) {
                return new CsvTrace(text, named.get()).read();
            }
        }
        if (startsWithNumber && cells.size() == 1) {
            return SlotTrace.read(text);
        } else if (top.stream().anyMatch(WindowsPing::isReply)) {
            return WindowsPing.read(text);
        }
        throw first.mistake(TraceLine.quote(first.text()) + " starts no known form of trace; give a CSV with a header"
                + " such as time_ms,delay_ms or time_s,rtt_ms, ping's output, or a Mahimahi trace");
    }
}
