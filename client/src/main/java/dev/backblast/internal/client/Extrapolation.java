package dev.backblast.internal.client;

import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.FrameSurroundings;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Row;

/** A guess at where an entity has gone since the last snapshot of it. */
final class Extrapolation {
    private final LoadedGame game;
    private final HiddenFields hiddenFields;
    private final int slot;
    private final Row behind;
    private final Row ahead;
    private final FrameSurroundings around;

    private long sampleTick = Long.MIN_VALUE;
    private int ticksAhead;
    private double clearTicks;

    Extrapolation(LoadedGame game, HiddenFields hiddenFields, int slot) {
        this.game = game;
        this.hiddenFields = hiddenFields;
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
            hiddenFields.guess(ahead, sample, slot);
            ticksAhead = 0;
        }
        for (; ticksAhead <= ticks; ticksAhead++) {
            behind.load(ahead.values(), 0);
            ahead.move(game.game(), around.of(sample, slot, ahead, sample.tick() + ticksAhead + 1));
        }
        boolean teleports = ahead.values()[Layout.LIFE] != behind.values()[Layout.LIFE];
        drawn.place(behind.values(), ahead.values(), 0, teleports ? 0 : ticks - Math.floor(ticks));
    }
}
