package dev.backblast.internal.client;

import dev.backblast.internal.sim.LoadedGame;

/** How fast a wrong position may be mended, in the game's units. */
final class Smoothing {
    /** With this much of the top speed on top of real movement, a player still looks like running. */
    private static final double SPEED_SHARE = 0.35;

    private static final double SNAP_SECONDS = 0.4;

    private Smoothing() {}

    /** The most correction in one tick. */
    static double maxStep(LoadedGame game) {
        return SPEED_SHARE * game.topStep();
    }

    /** An error beyond which gliding there would look worse than a jump. */
    static double snapDistance(LoadedGame game) {
        return SNAP_SECONDS * game.tickRate() * game.topStep();
    }
}
