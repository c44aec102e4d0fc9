package dev.backblast.internal.measure;

import dev.backblast.internal.client.ClientSession;
import dev.backblast.internal.client.PredictedEntity;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.Row;
import java.util.ArrayDeque;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Films one bot's own player, and hands on each rollback of the measured period that was blended with nothing else
 * happening around it.
 */
public final class CorrectionRecorder {
    private static final int MARGIN_TICKS = 10;
    private static final int KEPT_TICKS = 96;

    /** A drawn step this many times as long as any other is a respawn. */
    private static final double LEAP = 4;

    private final String bot;
    private final Recorder recorder;
    private final Consumer<Correction> sink;
    private final ArrayDeque<Correction.Sample> film = new ArrayDeque<>();
    private long lastInput;
    private int calmTicks;
    private int ticksSinceRollback;
    private long rollbackNanos;

    /** The size of the rollback being filmed, or zero. */
    private double metres;

    public CorrectionRecorder(String bot, Recorder recorder, Consumer<Correction> sink) {
        this.bot = bot;
        this.recorder = recorder;
        this.sink = sink;
    }

    void rollback(double size, boolean snapped) {
        metres = snapped || calmTicks <= MARGIN_TICKS ? 0 : size;
        rollbackNanos = recorder.nowNanos();
        ticksSinceRollback = 0;
        calmTicks = 0;
    }

    /** Takes one picture for each tick, whatever the frame rate. */
    void film(ClientSession session) {
        if (session.nextInput() == lastInput) {
            return;
        }
        lastInput = session.nextInput();
        PredictedEntity own = session.predictor().own();
        double units = session.game().schema().unitsPerMetre();
        if (film.size() == KEPT_TICKS) {
            film.removeFirst();
        }
        film.addLast(new Correction.Sample(
                point(session.confirmed(), units),
                point(own.mistaken(), units),
                own.blending() ? point(own.trusted(), units) : null,
                point(own.drawn(), units)));
        calmTicks = own.blending() ? 0 : calmTicks + 1;
        int before = film.size() - ++ticksSinceRollback - MARGIN_TICKS;
        if (metres > 0 && calmTicks > MARGIN_TICKS) {
            if (before >= 0) {
                offer(film.stream().skip(before).toList());
            }
            metres = 0;
        }
    }

    private void offer(List<Correction.Sample> clip) {
        double[] steps = IntStream.range(1, clip.size())
                .mapToDouble(i -> distance(clip.get(i - 1).drawn(), clip.get(i).drawn()))
                .sorted()
                .toArray();
        boolean respawned = steps[steps.length - 1] > LEAP * steps[steps.length - 2];
        boolean blended = clip.stream().anyMatch(sample -> sample.secondary() != null);
        if (blended && !respawned && recorder.measures(rollbackNanos)) {
            sink.accept(new Correction(bot, millimetres(metres), clip));
        }
    }

    private static Correction.Point point(Row player, double unitsPerMetre) {
        return new Correction.Point(millimetres(player.x() / unitsPerMetre), millimetres(player.y() / unitsPerMetre));
    }

    private static double millimetres(double metres) {
        return Math.rint(metres * 1000) / 1000;
    }

    private static double distance(Correction.Point a, Correction.Point b) {
        return Layout.length(a.x() - b.x(), a.y() - b.y(), 0);
    }
}
