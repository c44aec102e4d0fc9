package dev.backblast.internal.link;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads what ping prints on Windows, which numbers nothing, so each line of a run is one probe. A run lies between a heading
 * and the totals, and its lines have the same shapes in every language.
 *
 * <pre>
 * Pinging 192.0.2.1 with 32 bytes of data:                a heading ends in a colon
 * Reply from 192.0.2.1: bytes=32 time=45ms TTL=57         a reply ends in its time, or that and a TTL
 * Reply from 192.0.2.9: Destination host unreachable.     a refusal names who sent it
 * Request timed out.                                      a timeout names nobody
 *     Minimum = 45ms, Maximum = 45ms, Average = 45ms      totals have spaces around their equals signs
 * </pre>
 */
final class WindowsPing {
    private static final Pattern REPLY = Pattern.compile(
            "([=<])(?:(?<=<) )?(\\d{1,7}(?:[.,]\\d{1,9})?)(?: ?ms\\b|[^\\d=<]{1,14}ttl=\\d|[^\\d=< ]{1,4}$)");
    private static final Pattern CUT_REPLY = Pattern.compile("\\S[=<]|[=<]\\S");
    private static final Pattern WORDS = Pattern.compile("[\\p{L}\\ufffd].{3}");

    /** In English, only these are probes, so that a note between them is not taken for a timeout. */
    private static final Pattern ENGLISH_PROBE =
            Pattern.compile("reply from |request timed out|general failure|transmit failed|unreachable");

    /** Ping waits this long for a reply, and otherwise sends a probe each second. */
    private static final int TIMEOUT_INTERVALS = 4;

    private final PingProbes probes = new PingProbes();
    private final PingStamps stamps = new PingStamps();
    private final boolean isEnglish;
    private boolean inRun;

    private WindowsPing(boolean isEnglish) {
        this.isEnglish = isEnglish;
    }

    static boolean isEnglish(TraceLine line) {
        return line.plain().contains("reply from ") && line.plain().contains(" time");
    }

    static boolean isReply(TraceLine line) {
        return line.text().contains(":") && REPLY.matcher(line.plain()).find();
    }

    static DelayTrace read(TraceText text) {
        WindowsPing reader = new WindowsPing(text.lines().anyMatch(WindowsPing::isEnglish));
        text.lines().filter(line -> !line.isComment()).forEach(reader::read);
        return reader.probes.toTrace(text);
    }

    private void read(TraceLine line) {
        String text = line.plain();
        String words = PingStamps.after(text).replaceFirst("^[-:\\] ]++", "");
        if (isEnglish && !ENGLISH_PROBE.matcher(text).find()) {
            return;
        }
        Matcher reply = REPLY.matcher(text);
        if (reply.find()) {
            inRun = true;
            double millis = PingProbes.millis(reply.group(1), reply.group(2) + "ms");
            probes.answered(probes.nextSequence(), millis, stamps.seconds(text), line);
        } else if (words.contains(" = ")) {
            inRun = false;
        } else if (CUT_REPLY.matcher(words).find()) {
            probes.unreadable(line);
        } else if (!isEnglish && words.endsWith(":")) {
            inRun = true;
        } else if (isEnglish
                || (inRun && !words.contains(">") && WORDS.matcher(words).find())) {
            boolean timedOut = isEnglish ? words.contains("timed out") : !words.contains(":");
            for (int i = 0; i < (timedOut ? TIMEOUT_INTERVALS : 1); i++) {
                probes.unanswered(probes.nextSequence(), line);
            }
        }
    }
}
