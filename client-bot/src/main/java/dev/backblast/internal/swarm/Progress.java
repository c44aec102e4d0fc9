package dev.backblast.internal.swarm;

import dev.backblast.internal.measure.ChartFeed;
import dev.backblast.internal.measure.Measurements;
import dev.backblast.internal.measure.Metrics;
import dev.backblast.internal.report.Numbers;
import dev.backblast.internal.report.format.Escape;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.List;

/** Shows how a run is going: a bar that redraws itself on a terminal, and a plain line now and then elsewhere. */
public final class Progress {
    private static final int BAR_WIDTH = 12;
    private static final long REDRAW_NANOS = 100_000_000L;
    private static final long LINE_NANOS = 2_000_000_000L;
    /** A long run's log gets about this many lines, or one a minute. */
    private static final int LINES_PER_RUN = 15;

    private final PrintWriter out;
    private final boolean terminal;
    private long shownNanos = System.nanoTime();
    private boolean barShown;

    public Progress(PrintWriter out, boolean terminal) {
        this.out = out;
        this.terminal = terminal;
    }

    public static Progress silent() {
        return new Progress(new PrintWriter(Writer.nullWriter()), false);
    }

    /** Prints a line that stays. */
    public void say(String line) {
        clear();
        out.println(Escape.plain(line));
        out.flush();
    }

    void joining(int playing, int wanted) {
        if (isDue(LINE_NANOS)) {
            show((double) playing / Math.max(1, wanted), "joining: " + playing + " of " + wanted + " bots are in");
        }
    }

    /** Shows the latest second of the run, and the ghost shots so far. */
    void running(long elapsedNanos, long durationNanos, int playing, List<ChartFeed.Sample> recent, long ghosts) {
        if (isDue(Math.min(30 * LINE_NANOS, Math.max(LINE_NANOS, durationNanos / LINES_PER_RUN)))) {
            Measurements sum = new Measurements();
            recent.forEach(sample -> sum.add(sample.measured()));
            Metrics metrics = sum.metrics();
            show(
                    (double) elapsedNanos / durationNanos,
                    Math.round(elapsedNanos / 1e9) + "/" + Numbers.brief(durationNanos / 1e9) + "s  bots " + playing
                            + "  rtt " + Numbers.brief(metrics.get("rtt_ms.p50")) + " ms  starved "
                            + Numbers.brief(Math.rint(metrics.get("input_starved_pct") * 100) / 100)
                            + "%  ghost shots " + ghosts);
        }
    }

    void clear() {
        if (barShown) {
            out.print("\r\u001b[K");
            out.flush();
            barShown = false;
        }
    }

    private boolean isDue(long lineNanos) {
        // A little early is on time, or a line due every second call would often take three.
        return System.nanoTime() - shownNanos >= (terminal ? REDRAW_NANOS : lineNanos - REDRAW_NANOS);
    }

    private void show(double done, String text) {
        shownNanos = System.nanoTime();
        if (!terminal) {
            say(text);
            return;
        }
        int filled = (int) Math.round(Math.min(1, done) * BAR_WIDTH);
        // With wrapping off, a narrow window cuts the line instead of scrolling.
        out.print("\r\u001b[?7l[" + "#".repeat(filled) + ".".repeat(BAR_WIDTH - filled) + "] " + text
                + "\u001b[K\u001b[?7h");
        out.flush();
        barShown = true;
    }
}
