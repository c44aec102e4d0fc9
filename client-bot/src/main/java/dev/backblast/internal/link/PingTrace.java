package dev.backblast.internal.link;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads what ping prints on Linux, macOS and Windows. Each pattern takes linear time, however long the line.
 *
 * <pre>
 * [1735689600.045] 64 bytes from 192.0.2.1: icmp_seq=1 ttl=57 time=45.1 ms
 * Request timeout for icmp_seq 2
 * Reply from 192.0.2.1: bytes=32 time=45ms TTL=57
 * </pre>
 */
final class PingTrace {
    private static final Pattern SEQUENCE = Pattern.compile("\\b(?:icmp_[sr]eq[= ]|seq=)(\\d{1,9})\\b");
    private static final Pattern ROUND_TRIP = Pattern.compile("\\p{L}([=<])(\\d{1,7}(?:[.,]\\d{1,9})?) ?ms\\b");
    /** Windows numbers nothing, so each of these lines is one probe. */
    private static final Pattern WINDOWS_PROBE =
            Pattern.compile("reply from |request timed out|general failure|transmit failed|unreachable");

    private static final Pattern REPLY = Pattern.compile("\\b(?:ttl|hlim|bytes)=|\\btime[=<]");
    private static final Pattern BANNER = Pattern.compile("\\bping6?[ (].{0,600}bytes");
    private static final Pattern SUMMARY = Pattern.compile("\\b(\\d{1,9}) packets transmitted");
    private static final Pattern EPOCH_STAMP = Pattern.compile("\\[?(\\d{1,10}[.,]\\d{1,9}|\\d{10})[\\] :]");
    /** From macOS's --apple-time, or a date put before each line. It must not be part of an IPv6 address. */
    private static final Pattern CLOCK_STAMP =
            Pattern.compile("(?:^|[ \\[t])(\\d\\d?):(\\d\\d):(\\d\\d(?:[.,]\\d{1,9})?)(?!:?[\\da-f]|::)");

    /** From grep --color, or a recorded terminal. */
    private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]{0,20}[mK]");

    private static final double HALF_DAY_SECONDS = 43_200;

    private final PingProbes probes = new PingProbes();
    private final boolean isNumbered;
    private double lastClockSeconds;
    /** A reply with no time is a mistake, unless it is the last: a ping that is killed leaves half a line. */
    private @Nullable TraceLine cutShort;

    private PingTrace(boolean isNumbered) {
        this.isNumbered = isNumbered;
    }

    static boolean isProbe(TraceLine line) {
        String text = lowerCase(line);
        return SEQUENCE.matcher(text).find() || (text.contains("reply from ") && text.contains(" time"));
    }

    static DelayTrace read(TraceText text) {
        PingTrace reader = new PingTrace(
                text.lines().anyMatch(line -> SEQUENCE.matcher(lowerCase(line)).find()));
        text.lines().forEach(reader::read);
        if (!reader.probes.hasReply()) {
            throw text.mistake("has no reply with a time; for a link that loses everything, write loss=100%");
        }
        return reader.probes.toTrace();
    }

    private void read(TraceLine line) {
        String text = lowerCase(line);
        if (text.startsWith("#")) {
            return;
        }
        Matcher probe = (isNumbered ? SEQUENCE : WINDOWS_PROBE).matcher(text);
        if (probe.find()) {
            readProbe(line, text, isNumbered ? Integer.parseInt(probe.group(1)) : probes.nextSequence());
        } else if (isNumbered) {
            Matcher summary = SUMMARY.matcher(text);
            if (summary.find()) {
                probes.endRun(Integer.parseInt(summary.group(1)), line);
            } else if (BANNER.matcher(text).find()) {
                probes.startRun();
            }
        }
    }

    private void readProbe(TraceLine line, String text, int sequence) {
        if (cutShort != null) {
            throw cutShort.mistake("this reply has no round trip such as time=45.1 ms");
        }
        Matcher roundTrip = ROUND_TRIP.matcher(text);
        if (roundTrip.find()) {
            // Windows writes time<1ms, for which the middle is the best guess.
            double millis = decimal(roundTrip.group(2)) / (roundTrip.group(1).equals("<") ? 2 : 1);
            if (!text.contains("dup!")) {
                probes.answered(sequence, millis, stampSeconds(text), line);
            }
        } else if (REPLY.matcher(text).find()) {
            cutShort = line;
        } else {
            probes.unanswered(sequence, line);
        }
    }

    /** When the line was printed, or NaN. */
    private double stampSeconds(String text) {
        Matcher epoch = EPOCH_STAMP.matcher(text);
        if (epoch.lookingAt()) {
            return decimal(epoch.group(1));
        }
        Matcher clock = CLOCK_STAMP.matcher(text);
        if (!clock.find()) {
            return Double.NaN;
        }
        double seconds = decimal(clock.group(1)) * 3600 + decimal(clock.group(2)) * 60 + decimal(clock.group(3));
        // Counting in half days gets past both midnight and a 12-hour clock's one o'clock.
        lastClockSeconds += Math.IEEEremainder(seconds - lastClockSeconds, HALF_DAY_SECONDS);
        return lastClockSeconds;
    }

    private static double decimal(String text) {
        return Double.parseDouble(text.replace(',', '.'));
    }

    private static String lowerCase(TraceLine line) {
        return COLOUR.matcher(line.text())
                .replaceAll("")
                .replace('\u00a0', ' ')
                .strip()
                .toLowerCase(Locale.ROOT);
    }
}
