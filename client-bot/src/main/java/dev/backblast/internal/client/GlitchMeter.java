package dev.backblast.internal.client;

import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Row;
import java.util.Arrays;
import java.util.List;

/** Watches the scenes as a person would: it knows only where each player was drawn, not why. */
final class GlitchMeter {
    private static final double SPEED_LIMIT = 1.5;
    private static final int WIDTH = Layout.Y + 1;

    private final double maxStep;
    private final int ownSlot;

    /** For each slot, the start of the row that was last drawn in it. */
    private int[] previous = new int[0];

    GlitchMeter(LoadedGame game, int ownSlot) {
        this.maxStep = SPEED_LIMIT * game.topStep();
        this.ownSlot = ownSlot;
    }

    void measure(DrawnScene scene, double elapsedTicks, ClientObserver observer) {
        List<Interpolator> slots = scene.slots();
        if (previous.length < slots.size() * WIDTH) {
            previous = Arrays.copyOf(previous, slots.size() * WIDTH);
        }
        int others = 0;
        int extrapolated = 0;
        int glitches = 0;
        for (int slot = 0; slot < slots.size(); slot++) {
            Interpolator.Source source = slots.get(slot).source();
            Row row = slot == ownSlot ? scene.self() : slots.get(slot).drawn();
            if ((slot != ownSlot && source == Interpolator.Source.ABSENT)
                    || row.values()[Layout.KIND] != Layout.PLAYER
                    || !row.alive()) {
                previous[slot * WIDTH + Layout.KIND] = Layout.EMPTY;
                continue;
            }
            others += slot == ownSlot ? 0 : 1;
            extrapolated += source == Interpolator.Source.EXTRAPOLATED ? 1 : 0;
            glitches +=
                    jumped(row.values(), slot * WIDTH, elapsedTicks) || source == Interpolator.Source.FROZEN ? 1 : 0;
            System.arraycopy(row.values(), 0, previous, slot * WIDTH, WIDTH);
        }
        observer.frame(others + (scene.self().alive() ? 1 : 0), glitches, others, extrapolated);
    }

    private boolean jumped(int[] row, int at, double elapsedTicks) {
        boolean sameLife = previous[at + Layout.KIND] == Layout.PLAYER
                && previous[at + Layout.ID] == row[Layout.ID]
                && previous[at + Layout.LIFE] == row[Layout.LIFE];
        return sameLife
                && Layout.length(row[Layout.X] - previous[at + Layout.X], row[Layout.Y] - previous[at + Layout.Y])
                        > maxStep * elapsedTicks;
    }
}
