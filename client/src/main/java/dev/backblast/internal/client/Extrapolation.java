package dev.backblast.internal.client;

import dev.backblast.game.Field;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.FrameSurroundings;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Row;

/** A guess at where an entity has gone since the last snapshot of it. */
final class Extrapolation {
    private final LoadedGame game;
    private final SnapshotHistory history;
    private final int slot;
    private final Row behind;
    private final Row ahead;
    private final FrameSurroundings around;

    private long sampleTick = Long.MIN_VALUE;
    private int ticksAhead;
    private double clearTicks;

    Extrapolation(LoadedGame game, SnapshotHistory history, int slot) {
        this.game = game;
        this.history = history;
        this.slot = slot;
        this.behind = new Row(game.layout());
        this.ahead = new Row(game.layout());
        this.around = FrameSurroundings.forClient(game.layout());
    }

    /** Draws an entity some ticks after a sample. A player repeats its last input, and anything else coasts. */
    void place(Frame sample, double ticks, DrawnEntity drawn) {
        boolean isNew = sampleTick != sample.tick();
        sampleTick = sample.tick();
        if (sample.kind(slot) != Layout.PLAYER) {
            clearTicks = isNew ? Coasting.clearTicks(game, sample, slot) : clearTicks;
            ahead.load(sample.rows(), sample.at(slot));
            Coasting.advance(game.layout(), ahead.values(), Math.min(ticks, clearTicks));
            drawn.place(ahead.values(), ahead.values(), 0, 0);
            return;
        }
        if (isNew || ticks < ticksAhead - 1) {
            ahead.load(sample.rows(), sample.at(slot));
            guessHiddenFields(sample);
            ticksAhead = 0;
        }
        for (; ticksAhead <= ticks; ticksAhead++) {
            behind.load(ahead.values(), 0);
            ahead.move(game.game(), around.of(sample, slot, ahead, sample.tick() + ticksAhead + 1));
        }
        boolean teleports = ahead.values()[Layout.LIFE] != behind.values()[Layout.LIFE];
        drawn.place(behind.values(), ahead.values(), 0, teleports ? 0 : ticks - Math.floor(ticks));
    }

    /**
     * Movement may depend on fields that only their owner is sent, such as fuel. Each is given whichever of its initial
     * value and the ends of its range best explains the way from the sample before.
     */
    private void guessHiddenFields(Frame sample) {
        Frame before = history.sample(slot, history.indexAt((double) sample.tick()) - 1, -1);
        if (before == null
                || before.id(slot) != sample.id(slot)
                || sample.tick() - before.tick() > game.extrapolationTicks()) {
            return;
        }
        double best = misfit(before, sample);
        for (Field field : game.schema().player().fields()) {
            if (best > 0 && field.visibility() == Field.Visibility.OWNER && !field.isScore()) {
                for (int candidate : new int[] {field.min(), field.max()}) {
                    int kept = ahead.get(field);
                    ahead.set(field, candidate);
                    double misfit = misfit(before, sample);
                    ahead.set(field, misfit < best ? candidate : kept);
                    best = Math.min(best, misfit);
                }
            }
        }
    }

    /** How far from the sample the player ends, when moved from the one before with the guessed fields and input. */
    private double misfit(Frame before, Frame sample) {
        Row trial = new Row(game.layout());
        trial.load(before.rows(), before.at(slot));
        trial.input().copy(ahead.input());
        for (Field field : game.schema().player().fields()) {
            if (field.visibility() == Field.Visibility.OWNER) {
                trial.set(field, ahead.get(field));
            }
        }
        try {
            for (long tick = before.tick(); tick < sample.tick(); tick++) {
                trial.move(game.game(), around.of(before, slot, trial, tick + 1));
            }
        } catch (Exception impossibleState) {
            return Double.POSITIVE_INFINITY; // The game never lets the field have this value.
        }
        return game.layout().distance(trial.values(), ahead.values());
    }
}
