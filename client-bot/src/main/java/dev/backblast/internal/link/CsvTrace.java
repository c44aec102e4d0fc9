package dev.backblast.internal.link;

import dev.backblast.internal.link.CsvHeader.Column;
import dev.backblast.internal.link.TraceText.Row;
import dev.backblast.internal.text.UsageException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the rows of a table of times and delays. Whatever stands above the header is a title. */
record CsvTrace(TraceText text, CsvHeader header) {
    /** Leaves room for times counted from 1970. */
    private static final double MAX_NANOS = 4e18;

    private static final Pattern GROUPED =
            Pattern.compile("[1-9]\\d{0,2}(?:[,. '\u202f]\\d{3}){1,6}(?:[.,]\\d{1,9})?(?: ?\\p{L}?s)?");
    private static final int ROWS_TO_TELL_UNIT = 10_000;
    /** How measuring tools write a round trip that never ended. */
    private static final Set<String> NO_REPLY = Set.of("", "timeout", "nan", "na", "n/a", "null", "-", "-1", "-1.0");

    private static final DateTimeFormatter ISO_TIME = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendPattern("[uuuu-MM-dd['T'][ ]]")
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .appendPattern("[ ][XXX][X]['UTC']")
            .toFormatter(Locale.ROOT);

    private static final String A_TIME = "a time; write a number such as 1500, or 2025-01-31T18:00:00.250Z";

    DelayTrace read() {
        long timeUnitNanos = unitNanos(header.time(), CsvUnits::ofTimes);
        long delayUnitNanos = unitNanos(header.delay(), CsvUnits::ofDelays);
        // Counting first costs a pass, and saves the second copy that growing arrays would need.
        long[] times = new long[(int) rows().count()];
        long[] delays = new long[times.length];
        Iterator<Row> rows = rows().iterator();
        for (int i = 0; i < times.length; i++) {
            Row row = rows.next();
            if (TraceLine.width(row.cells()) > header.columns()) {
                throw row.mistake("more cells than the " + header.columns()
                        + " columns; a comma in a number, as in 1,000 or 12,5, makes two cells of it");
            }
            times[i] = timeNanos(row, timeUnitNanos);
            delays[i] = delayNanos(row, delayUnitNanos);
            if (i > 0 && times[i] < times[i - 1]) {
                String cell = header.time().cell(row.cells());
                boolean isGrouped = GROUPED.matcher(cell).matches() && times[i] * 1000.0 >= times[i - 1];
                throw row.mistake(
                        isGrouped ? grouped(cell) : header.time().name() + " goes backwards; sort the rows by time");
            }
        }
        checkLength(times);
        if (header.isRoundTrip() && Arrays.stream(delays).allMatch(delay -> delay == DelayTrace.LOST)) {
            throw text.mistake("has no number in its column " + header.delay().name());
        }
        return new DelayTrace(times, delays);
    }

    private void checkLength(long[] timesNanos) {
        if (timesNanos.length == 0) {
            throw text.mistake("has no rows of " + header.time().name() + ","
                    + header.delay().name());
        }
        double firstMillis = timesNanos[0] / 1e6;
        double lastMillis = timesNanos[timesNanos.length - 1] / 1e6;
        if (!header.isWritten() && CsvUnits.arePlainlySeconds(firstMillis, lastMillis, timesNanos.length)) {
            throw header.line()
                    .mistake(String.format(
                            Locale.ROOT,
                            "with no header, times are milliseconds, and these %d rows would last only %.1f ms; add the"
                                    + " header time_s,delay_ms if they are seconds, or else time_ms,delay_ms",
                            timesNanos.length,
                            lastMillis - firstMillis));
        }
    }

    private Stream<Row> rows() {
        return text.rows(header.line(), header.isWritten());
    }

    /** The unit that a column's heading names, or else the one that its numbers make plain. */
    private long unitNanos(Column column, ToLongFunction<double[]> tell) {
        long unitNanos =
                column.unitNanos() != CsvHeader.NO_UNIT ? column.unitNanos() : tell.applyAsLong(sample(column));
        if (unitNanos == CsvHeader.NO_UNIT) {
            String cause =
                    "the unit of '%1$s' is not plain from its numbers; name the column %1$s_s, %1$s_ms or %1$s_us";
            throw header.line().mistake(cause.formatted(column.name()));
        }
        return unitNanos;
    }

    private double[] sample(Column column) {
        return rows().mapToDouble(row -> TraceLine.parseNumber(column.cell(row.cells())))
                .filter(Double::isFinite)
                .limit(ROWS_TO_TELL_UNIT)
                .toArray();
    }

    private long timeNanos(Row row, long unitNanos) {
        // A spreadsheet's row of totals has a word for its timestamp, but a sum for its elapsed time.
        String stamp = header.stamp().cell(row.cells());
        if (stamp.chars().noneMatch(Character::isDigit)) {
            throw unreadable(row, header.stamp(), A_TIME);
        }
        String cell = header.time().cell(row.cells());
        double nanos = cell.contains(":") ? isoNanos(cell) : TraceLine.parseNanos(cell, unitNanos);
        return checked(nanos, row, header.time(), A_TIME);
    }

    private long delayNanos(Row row, long unitNanos) {
        String cell = header.delay().cell(row.cells());
        if (cell.equals("lost") || (header.isRoundTrip() && NO_REPLY.contains(cell))) {
            return DelayTrace.LOST;
        }
        double nanos = TraceLine.parseNanos(cell, unitNanos) / (header.isRoundTrip() ? 2 : 1);
        return checked(nanos, row, header.delay(), "a delay; write a number such as 12.5, or lost");
    }

    private static long checked(double nanos, Row row, Column column, String expected) {
        if (Double.isNaN(nanos) || Math.abs(nanos) > MAX_NANOS) {
            throw unreadable(row, column, expected);
        }
        return Math.round(nanos);
    }

    private static UsageException unreadable(Row row, Column column, String expected) {
        String cell = column.cell(row.cells());
        boolean isGrouped = GROUPED.matcher(cell).matches();
        return row.mistake(
                column.name() + ": " + (isGrouped ? grouped(cell) : TraceLine.quote(cell) + " is not " + expected));
    }

    /** Whether 1,234 is a thousand times 1.234 depends on the country, so it is never guessed. */
    private static String grouped(String cell) {
        return TraceLine.quote(cell)
                + " seems to have a thousands separator; write 1234 or 1.234, with no separator and a point for decimals";
    }

    /** NaN when it is no time. Only differences matter, so a missing date or zone may be any. */
    private static double isoNanos(String cell) {
        try {
            TemporalAccessor parsed = ISO_TIME.parse(cell);
            LocalDate date = Objects.requireNonNullElse(parsed.query(TemporalQueries.localDate()), LocalDate.EPOCH);
            ZoneOffset offset = Objects.requireNonNullElse(parsed.query(TemporalQueries.offset()), ZoneOffset.UTC);
            return date.toEpochSecond(LocalTime.MIDNIGHT, offset) * 1e9
                    + LocalTime.from(parsed).toNanoOfDay();
        } catch (DateTimeException e) {
            return Double.NaN;
        }
    }
}
