package dev.backblast.internal.client;

import dev.backblast.internal.sim.LoadedGame;

/**
 * How fast a wrong position may be mended, in the game's units.
 *
 * @param maxStep the most correction in one tick
 * @param snapDistance an error beyond which gliding there would look worse than a jump
 */
record Smoothing(double maxStep, double snapDistance) {
    /** With this much of the top speed on top of real movement, a player still looks like running. */
    private static final double SPEED_SHARE = 0.35;

    private static final double SNAP_SECONDS = 0.4;

    static Smoothing of(LoadedGame game) {
        return new Smoothing(SPEED_SHARE * game.topStep(), SNAP_SECONDS * game.tickRate() * game.topStep());
    }
}
