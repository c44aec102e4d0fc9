package dev.backblast.internal.client;

import dev.backblast.game.Field;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Row;

/** A guess at where an entity has gone since the last snapshot of it. */
final class Extrapolation {
    private final LoadedGame game;
    private final Row behind;
    private final Row ahead;
    private long sampleTick = Long.MIN_VALUE;
    private int ticksAhead;

    Extrapolation(LoadedGame game) {
        this.game = game;
        this.behind = new Row(game.layout());
        this.ahead = new Row(game.layout());
    }

    /** Draws an entity some ticks after a sample. A player repeats its last input, and anything else coasts. */
    void place(Frame sample, int slot, double ticks, DrawnEntity drawn) {
        if (sample.kind(slot) != Layout.PLAYER) {
            sampleTick = Long.MIN_VALUE;
            ahead.load(sample.rows(), sample.at(slot));
            coast(ahead.values(), ticks);
            drawn.place(ahead.values(), ahead.values(), 0, 0);
            return;
        }
        if (sampleTick != sample.tick() || ticks < ticksAhead - 1) {
            sampleTick = sample.tick();
            ahead.load(sample.rows(), sample.at(slot));
            ticksAhead = 0;
        }
        for (; ticksAhead <= ticks; ticksAhead++) {
            behind.load(ahead.values(), 0);
            ahead.move(game.game());
        }
        drawn.place(behind.values(), ahead.values(), 0, ticks - Math.floor(ticks));
    }

    private void coast(int[] row, double ticks) {
        for (Field field : game.layout().fields(row[Layout.KIND])) {
            Field velocity = field.velocity();
            if (velocity != null) {
                long travelled = Math.round(ticks * game.layout().step(field, row[Layout.FIELDS + velocity.index()]));
                row[Layout.FIELDS + field.index()] = field.confine(row[Layout.FIELDS + field.index()] + travelled);
            }
        }
    }
}
