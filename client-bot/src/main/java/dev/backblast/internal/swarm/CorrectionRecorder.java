package dev.backblast.internal.swarm;

import dev.backblast.internal.report.run.Correction;
import dev.backblast.internal.report.run.Results;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Films one bot's own player, and hands on each rollback that was blended with nothing else happening around it. */
final class CorrectionRecorder {
    private static final int MARGIN_FRAMES = 10;
    private static final int KEPT_FRAMES = 96;
    private static final int SERVER = 0;
    private static final int PRIMARY = 2;
    private static final int SECONDARY = 4;
    private static final int DRAWN = 6;
    /** A drawn step this many times as long as any other is a respawn. */
    private static final double LEAP = 4;

    private final String bot;
    private final Results results;
    private final double[][] places = new double[KEPT_FRAMES][8];
    private final boolean[] blending = new boolean[KEPT_FRAMES];
    private long frames;
    private long lastBlendFrame;
    private long rollbackFrame;
    /** The size of the rollback being filmed, or zero. */
    private double metres;

    CorrectionRecorder(String bot, Results results) {
        this.bot = bot;
        this.results = results;
    }

    void rollback(double size, boolean snapped) {
        metres = snapped || frames - lastBlendFrame <= MARGIN_FRAMES ? 0 : size;
        rollbackFrame = frames;
        lastBlendFrame = frames;
    }

    void frame(double[] xy, boolean isBlending) {
        System.arraycopy(xy, 0, places[slot(frames)], 0, xy.length);
        blending[slot(frames)] = isBlending;
        lastBlendFrame = isBlending ? frames : lastBlendFrame;
        frames++;
        if (metres > 0 && frames - lastBlendFrame > MARGIN_FRAMES) {
            Correction best = results.correction();
            long first = rollbackFrame - MARGIN_FRAMES;
            if ((best == null || metres > best.metres()) && frames - first <= KEPT_FRAMES) {
                offer(LongStream.range(first, frames).mapToObj(this::frameAt).toList());
            }
            metres = 0;
        }
    }

    private void offer(List<Correction.Frame> film) {
        double[] steps = IntStream.range(1, film.size())
                .mapToDouble(i -> distance(film.get(i - 1).drawn(), film.get(i).drawn()))
                .sorted()
                .toArray();
        boolean respawned = steps[steps.length - 1] > LEAP * steps[steps.length - 2];
        if (!respawned && film.stream().anyMatch(frame -> frame.secondary() != null)) {
            results.offer(new Correction(bot, millimetres(metres), film));
        }
    }

    private Correction.Frame frameAt(long frame) {
        double[] xy = places[slot(frame)];
        return new Correction.Frame(
                point(xy, SERVER),
                point(xy, PRIMARY),
                blending[slot(frame)] ? point(xy, SECONDARY) : null,
                point(xy, DRAWN));
    }

    private static Correction.Point point(double[] xy, int at) {
        return new Correction.Point(millimetres(xy[at]), millimetres(xy[at + 1]));
    }

    private static double millimetres(double metres) {
        return Math.rint(metres * 1000) / 1000;
    }

    private static double distance(Correction.Point a, Correction.Point b) {
        return StrictMath.hypot(a.x() - b.x(), a.y() - b.y());
    }

    private static int slot(long frame) {
        return (int) (frame % KEPT_FRAMES);
    }
}
