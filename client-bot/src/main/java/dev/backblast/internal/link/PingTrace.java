package dev.backblast.internal.link;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the output of a ping that numbers its probes, as those of Linux and macOS do. Each pattern takes linear time,
 * however long the line.
 *
 * <pre>
 * [1735689600.045] 64 bytes from 192.0.2.1: icmp_seq=1 ttl=57 time=45.1 ms
 * Request timeout for icmp_seq 2
 * seq=3 rtt=1.24s rd=21.5ms
 * </pre>
 */
final class PingTrace {
    private static final Pattern SEQUENCE = Pattern.compile("\\b(?:icmp_[sr]eq[= ]|seq=)(\\d{1,9})\\b");
    private static final Pattern NAMED_ROUND_TRIP =
            Pattern.compile("\\b(?:rtt|time)([=<])([\\d.,]{0,20}(?: ?[^ \\d]?s(?:ec)?\\b)?)");

    /** In another language, it is the first figure in milliseconds. */
    private static final Pattern ROUND_TRIP = Pattern.compile("\\p{L}([=<])(\\d{1,7}(?:[.,]\\d{1,9})? ?ms)\\b");

    private static final Pattern REPLY = Pattern.compile("\\b(?:ttl|hlim|bytes|rtt)=|\\btime[=<]");
    private static final Pattern BANNER = Pattern.compile("\\bping6?[ (].{0,600}bytes");
    private static final Pattern SUMMARY = Pattern.compile("\\b(\\d{1,9}) packets transmitted");

    private final PingProbes probes = new PingProbes();
    private final PingStamps stamps = new PingStamps();

    private PingTrace() {}

    static boolean isProbe(TraceLine line) {
        return SEQUENCE.matcher(line.plain()).find();
    }

    static DelayTrace read(TraceText text) {
        PingTrace reader = new PingTrace();
        text.lines().filter(line -> !line.isComment()).forEach(reader::read);
        return reader.probes.toTrace(text);
    }

    private void read(TraceLine line) {
        String text = line.plain();
        Matcher probe = SEQUENCE.matcher(text);
        Matcher summary = SUMMARY.matcher(text);
        if (probe.find()) {
            readProbe(line, text, Integer.parseInt(probe.group(1)));
        } else if (summary.find()) {
            probes.endRun(Integer.parseInt(summary.group(1)), line);
        } else if (BANNER.matcher(text).find()) {
            probes.startRun();
        }
    }

    private void readProbe(TraceLine line, String text, int sequence) {
        double millis = roundTripMillis(text);
        if (Double.isNaN(millis) && REPLY.matcher(text).find()) {
            probes.unreadable(line);
        } else if (Double.isNaN(millis)) {
            probes.unanswered(sequence, line);
        } else if (!text.contains("dup!")) {
            probes.answered(sequence, millis, stamps.seconds(text), line);
        }
    }

    /** NaN if the line has none that can be read. */
    private static double roundTripMillis(String text) {
        Matcher figure = (NAMED_ROUND_TRIP.matcher(text).find() ? NAMED_ROUND_TRIP : ROUND_TRIP).matcher(text);
        return figure.find() ? PingProbes.millis(figure.group(1), figure.group(2)) : Double.NaN;
    }
}
