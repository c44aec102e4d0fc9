package dev.backblast.internal.link;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the times that ping, or a script around it, has put before its lines. */
final class PingStamps {
    private static final Pattern EPOCH = Pattern.compile("\\[?(\\d{1,10}[.,]\\d{1,9}|\\d{10})[\\] :]");
    /** From macOS's --apple-time, or a date put before each line. It must not be part of an IPv6 address. */
    private static final Pattern CLOCK =
            Pattern.compile("(?:^|[ \\[t])(\\d\\d?):(\\d\\d):(\\d\\d(?:[.,]\\d{1,9})?)(?!:?[\\da-f]|::)(?: [ap]m\\b)?");

    private static final double HALF_DAY_SECONDS = 43_200;

    private double lastClockSeconds;

    /** What follows a line's stamp. */
    static String after(String text) {
        Matcher epoch = EPOCH.matcher(text);
        Matcher clock = CLOCK.matcher(text);
        return text.substring(epoch.lookingAt() ? epoch.end() : clock.find() ? clock.end() : 0);
    }

    /** When a line was printed, or NaN. */
    double seconds(String text) {
        Matcher epoch = EPOCH.matcher(text);
        if (epoch.lookingAt()) {
            return decimal(epoch.group(1));
        }
        Matcher clock = CLOCK.matcher(text);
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
}
