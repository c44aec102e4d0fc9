package dev.backblast.internal.link;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Puts ping's replies back in the order of their probes, and works out when each probe left. */
final class PingProbes {
    private static final int MAX_PROBES = 2_000_000;
    /** A first sequence number above this is taken for an excerpt, rather than for that many losses. */
    private static final int MAX_LEADING_LOSSES = 100;

    /** A second reply that is more probes late than this, and not marked as a duplicate, belongs to a new run. */
    private static final int MAX_DUPLICATE_LAG = 16;

    private static final double DEFAULT_INTERVAL_SECONDS = 1;

    /** @param stampSeconds when it came, or NaN */
    private record Reply(double roundTripMillis, double stampSeconds) {
        double sentSeconds() {
            return stampSeconds - roundTripMillis / 1000;
        }
    }

    /** One for each probe, and null for a loss. */
    private final List<@Nullable Reply> replies = new ArrayList<>();

    private int runStart;
    private boolean hasRunsStart;
    private int newestSequence;
    private double lastStampSeconds = Double.NaN;
    private @Nullable TraceLine cutShort;

    /** A round trip with its unit, or else NaN. For {@code time<1ms}, the middle is the best guess. */
    static double millis(String sign, String figure) {
        return TraceLine.parseNanos(figure.replace(',', '.'), CsvHeader.NO_UNIT) / (sign.equals("<") ? 2e6 : 1e6);
    }

    /** Ping was started, so the sequence numbers begin again. */
    void startRun() {
        runStart = replies.size();
        hasRunsStart = true;
    }

    /** Ping's summary is the only sign of probes that were lost after the last reply. */
    void endRun(int transmitted, TraceLine line) {
        if (hasRunsStart) {
            growTo(runStart + transmitted, line);
        }
        runStart = replies.size();
        hasRunsStart = false;
    }

    int nextSequence() {
        return newestSequence + 1;
    }

    /** A late reply may still come for it. */
    void unanswered(int sequence, TraceLine line) {
        place(sequence, line);
    }

    void answered(int sequence, double roundTripMillis, double stampSeconds, TraceLine line) {
        if (stampSeconds < lastStampSeconds - 1) {
            throw line.mistake("the timestamp goes backwards; split the file here");
        }
        lastStampSeconds = stampSeconds;
        int index = place(sequence, line);
        int behind = replies.size() - 1 - index;
        if (behind > (sequence <= 1 ? 1 : MAX_DUPLICATE_LAG) && (index < runStart || replies.get(index) != null)) {
            // The numbers begin again, in a file from which ping's first line was filtered out.
            runStart = replies.size();
            index = place(sequence, line);
        }
        if (index >= runStart && replies.get(index) == null) {
            replies.set(index, new Reply(roundTripMillis, stampSeconds));
        }
    }

    /** A reply with no time is a mistake, unless it is the last: a ping that is killed leaves half a line. */
    void unreadable(TraceLine line) {
        requireWholeLines();
        cutShort = line;
    }

    DelayTrace toTrace(TraceText text) {
        if (replies.stream().allMatch(Objects::isNull)) {
            throw text.mistake("has no reply with a time; for a link that loses everything, write loss=100%");
        }
        long[] delaysNanos = replies.stream()
                .mapToLong(reply -> reply == null ? DelayTrace.LOST : Math.round(reply.roundTripMillis() * 1e6 / 2))
                .toArray();
        return new DelayTrace(sentNanos(), delaysNanos);
    }

    /** The index of a probe. Those that it skips are lost until they are answered. */
    private int place(int sequence, TraceLine line) {
        requireWholeLines();
        if (replies.size() == runStart) {
            hasRunsStart &= sequence <= MAX_LEADING_LOSSES;
            // Linux counts from 1. macOS counts from 0, but it prints a line for each loss.
            newestSequence = (hasRunsStart ? Math.min(sequence, 1) : sequence) - 1;
        }
        // Sequence numbers have 16 bits, and wrap.
        int ahead = (short) (sequence - newestSequence);
        int index = replies.size() - 1 + ahead;
        newestSequence += Math.max(0, ahead);
        growTo(index + 1, line);
        return index;
    }

    private void requireWholeLines() {
        if (cutShort != null) {
            throw cutShort.mistake("this reply has no round trip such as time=45.1 ms");
        }
    }

    private void growTo(int probes, TraceLine line) {
        if (probes > MAX_PROBES) {
            throw line.mistake("the sequence numbers add up to more than the limit of " + MAX_PROBES + " probes");
        }
        while (replies.size() < probes) {
            replies.add(null);
        }
    }

    /** Spreads the probes evenly between those whose times are known, and at the mean interval before and after. */
    private long[] sentNanos() {
        double[] seconds = new double[replies.size()];
        int first = 0;
        int last = 0;
        Reply known = null;
        for (int i = 0; i < seconds.length; i++) {
            Reply reply = replies.get(i);
            if (reply == null || Double.isNaN(reply.stampSeconds())) {
                continue;
            }
            if (known == null) {
                first = i;
            } else if (reply.sentSeconds() > known.sentSeconds() && reply.stampSeconds() != known.stampSeconds()) {
                spread(seconds, last, i, (reply.sentSeconds() - known.sentSeconds()) / (i - last));
            } else {
                continue; // The stamps are too coarse to tell these two probes apart.
            }
            known = reply;
            last = i;
        }
        double interval = last > first ? seconds[last] / (last - first) : DEFAULT_INTERVAL_SECONDS;
        spread(seconds, last, seconds.length - 1, interval);
        for (int i = 0; i < first; i++) {
            seconds[i] = (i - first) * interval;
        }
        return Arrays.stream(seconds).mapToLong(time -> Math.round(time * 1e9)).toArray();
    }

    private static void spread(double[] seconds, int from, int to, double intervalSeconds) {
        for (int i = from + 1; i <= to; i++) {
            seconds[i] = seconds[from] + (i - from) * intervalSeconds;
        }
    }
}
