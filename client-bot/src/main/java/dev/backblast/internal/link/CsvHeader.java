package dev.backblast.internal.link;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Which columns of a CSV hold the time and the delay.
 *
 * @param line the header, or the first row if none is written
 * @param stamp the timestamp beside an elapsed {@code time}, or else {@code time} itself
 */
record CsvHeader(
        TraceLine line, boolean isWritten, int columns, Column time, Column stamp, Column delay, boolean isRoundTrip) {
    /** @param unitNanos {@link #NO_UNIT} when the heading names none */
    record Column(int index, String name, long unitNanos) {
        String cell(List<String> cells) {
            return index < cells.size() ? cells.get(index) : "";
        }
    }

    static final long NO_UNIT = 0;
    static final long MICROS = 1_000;
    static final long MILLIS = 1_000_000;
    static final long SECONDS = 1_000_000_000;

    private static final List<String> PLAIN = List.of("time_ms", "delay_ms");

    private static final Pattern MENTIONS_DELAY = Pattern.compile("delay", Pattern.CASE_INSENSITIVE);
    private static final String UNIT = "(?:(?:_in)?_?(?<small>[mun]s|(?:[mun]|milli|micro|nano)sec(?:ond)?s?)"
            + "|(?:_in)?_(?<seconds>s|sec(?:ond)?s?))?";
    private static final Pattern ELAPSED = Pattern.compile("(?:relative|elapsed)(?:_?time)?" + UNIT);
    private static final Pattern TIME =
            Pattern.compile("(?:t|ts|time|time_?stamp|date_?time|epoch|unix_?time)(?:_utc)?" + UNIT);
    private static final Pattern ONE_WAY = Pattern.compile("(?:delay|owd|one_?way(?:_delay)?)" + UNIT);
    private static final Pattern ROUND_TRIP = Pattern.compile("(?:rtt|ping|round_?trip(?:_time)?)" + UNIT);
    private static final Pattern LATENCY = Pattern.compile("latency" + UNIT);

    /** The header, if the line has the headings time_ms and delay_ms. */
    static Optional<CsvHeader> plain(TraceLine line) {
        List<String> names = MENTIONS_DELAY.matcher(line.text()).find() ? names(line) : List.of();
        return names.containsAll(PLAIN) ? Optional.of(plain(line, true, names)) : Optional.empty();
    }

    /** What two columns with no header stand for. */
    static CsvHeader implied(TraceLine firstRow) {
        return plain(firstRow, false, PLAIN);
    }

    private static CsvHeader plain(TraceLine line, boolean isWritten, List<String> names) {
        Column time = new Column(names.indexOf("time_ms"), "time_ms", MILLIS);
        Column delay = new Column(names.indexOf("delay_ms"), "delay_ms", MILLIS);
        return new CsvHeader(line, isWritten, names.size(), time, time, delay, false);
    }

    /** The header, if the line names a time, and a delay or a round trip. */
    static Optional<CsvHeader> parse(TraceLine line) {
        List<String> names = names(line);
        // An elapsed time goes first, because the timestamp beside it is often rounded.
        Column time = find(names, ELAPSED).or(() -> find(names, TIME)).orElse(null);
        Optional<Column> oneWay = find(names, ONE_WAY);
        Optional<Column> delay = oneWay.or(() -> find(names, ROUND_TRIP));
        if (time == null) {
            return Optional.empty();
        } else if (delay.isEmpty() && find(names, LATENCY).isPresent()) {
            throw line.mistake("a latency may be one way or a round trip; name the column delay_ms or rtt_ms");
        }
        Column stamp = find(names, TIME).orElse(time);
        return delay.map(column -> new CsvHeader(line, true, names.size(), time, stamp, column, oneWay.isEmpty()));
    }

    private static Optional<Column> find(List<String> names, Pattern heading) {
        for (int i = 0; i < names.size(); i++) {
            Matcher match = heading.matcher(names.get(i));
            if (match.matches()) {
                return Optional.of(new Column(i, names.get(i), unitNanos(match)));
            }
        }
        return Optional.empty();
    }

    private static long unitNanos(Matcher heading) {
        String small = heading.group("small");
        if (small == null) {
            return heading.group("seconds") == null ? NO_UNIT : SECONDS;
        }
        if (small.startsWith("n")) {
            return 1;
        }
        return small.startsWith("u") || small.startsWith("micro") ? MICROS : MILLIS;
    }

    /** Reads "Time (ms)" as time_ms, and a letter mu in any encoding as u. */
    private static List<String> names(TraceLine line) {
        return line.cells().stream()
                .map(cell -> cell.replaceAll(TraceLine.MU, "u").replaceAll("\\W+", " "))
                .map(cell -> cell.strip().replace(' ', '_'))
                .toList();
    }
}
