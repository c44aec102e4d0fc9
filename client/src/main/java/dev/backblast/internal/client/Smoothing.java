package dev.backblast.internal.client;

import dev.backblast.internal.sim.LoadedGame;

/**
 * How fast a wrong position may be mended, in the game's units. No error lasts a second, since shots are judged by where
 * the server had things.
 */
final class Smoothing {
    /** With this much of the top speed on top of real movement, a player still looks like running. */
    private static final double SPEED_SHARE = 0.35;

    private static final double SNAP_SECONDS = 0.4;
    private static final double OTHERS_SNAP_SECONDS = 0.25;

    private Smoothing() {}

    /** The most correction in one tick, for an entity that goes so far in a tick at its top speed. */
    static double maxStep(double topStep) {
        return SPEED_SHARE * topStep;
    }

    /**
     * The most that such an entity is drawn to go in a tick, its correction included. A player has its top speed to spare
     * on top, or a rival who keeps turning would be drawn further and further off.
     */
    static double longestStride(LoadedGame game, double topStep) {
        return Math.max(topStep + maxStep(topStep), 2 * game.topStep() + maxStep(game.topStep()));
    }

    /** An error of prediction beyond which gliding there would look worse than a jump. */
    static double snapDistance(LoadedGame game, double topStep) {
        return SNAP_SECONDS * game.tickRate() * topStep;
    }

    /** Likewise for an entity in the past, whose error cannot be hurried, since the whole picture may be hurrying. */
    static double othersSnapDistance(LoadedGame game) {
        return OTHERS_SNAP_SECONDS * game.tickRate() * game.topStep();
    }
}
