package dev.backblast.internal.client;

import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.LoadedGame;
import java.util.Arrays;

/** Watches the scenes as a person would: it knows where each player was drawn, not why. */
final class GlitchMeter {
    private static final double SPEED_LIMIT = 1.5;
    private static final int WIDTH = 3;

    private final double maxStep;
    private final int ownSlot;

    /** For each slot: which life of which living player was last drawn there (0 for none), and its x and y. */
    private int[] previous = {};

    GlitchMeter(LoadedGame game, int ownSlot) {
        this.maxStep = SPEED_LIMIT * game.topStep();
        this.ownSlot = ownSlot;
    }

    void measure(DrawnScene scene, double elapsedTicks, ClientObserver observer) {
        Interpolator[] slots = scene.slots();
        if (previous.length < slots.length * WIDTH) {
            previous = Arrays.copyOf(previous, slots.length * WIDTH);
        }
        int others = 0;
        int extrapolated = 0;
        int glitches = 0;
        for (int slot = 0; slot < slots.length; slot++) {
            Interpolator.Source source = slots[slot].source();
            DrawnEntity entity = slot == ownSlot ? scene.self() : slots[slot];
            boolean inView = slot == ownSlot || source != Interpolator.Source.ABSENT;
            if (inView && entity.kindCode() == Layout.PLAYER && entity.alive()) {
                others += slot == ownSlot ? 0 : 1;
                extrapolated += source == Interpolator.Source.EXTRAPOLATED ? 1 : 0;
                glitches += jumped(entity, slot * WIDTH, maxStep * elapsedTicks) || source == Interpolator.Source.FROZEN
                        ? 1
                        : 0;
            } else {
                previous[slot * WIDTH] = 0;
            }
        }
        observer.frame(others + (scene.self().alive() ? 1 : 0), glitches, others, extrapolated);
    }

    private boolean jumped(DrawnEntity player, int at, double limit) {
        int who = player.id() << Layout.LIFE_BITS | player.life();
        double dx = player.x() - previous[at + 1];
        double dy = player.y() - previous[at + 2];
        boolean jumped = previous[at] == who && dx * dx + dy * dy > limit * limit;
        previous[at] = who;
        previous[at + 1] = player.x();
        previous[at + 2] = player.y();
        return jumped;
    }
}
