package dev.backblast.internal.client;

import dev.backblast.internal.client.DrawnEntity.Source;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.LoadedGame;
import org.jspecify.annotations.Nullable;

/**
 * Draws the entity in one slot: between two snapshots where it can, and beyond the last where it must.
 *
 * <p>Interpolation uses no physics. When snapshots run out, a player is extrapolated with the game's own {@code move}
 * on its last input, for a quarter of a second, and then freezes. When they return, what the guess got wrong fades out.
 */
final class Interpolator {
    /** The share of an error that would fade in a second, were it to keep its pace. */
    private static final double FADE_PER_SECOND = 10;

    private static final double LAST_FLIGHT_SECONDS = 0.025;

    private final LoadedGame game;
    private final int slot;
    private final DrawnEntity drawn;
    private final Extrapolation extrapolation;
    private long guessedFromTick;

    // The speed of the last guess, and the error that is still fading.
    private float speedX;
    private float speedY;
    private float speedZ;
    private float errorX;
    private float errorY;
    private float errorZ;

    Interpolator(LoadedGame game, HiddenFields hiddenFields, int slot) {
        this.extrapolation = new Extrapolation(game, hiddenFields, slot);
        this.drawn = new DrawnEntity(game.layout());
        this.game = game;
        this.slot = slot;
        drawn.slot = slot;
    }

    DrawnEntity drawn() {
        return drawn;
    }

    /**
     * Draws a frame, and returns whether the entity is still there.
     *
     * @param from the last sample of this slot that is not after {@code tick}
     * @param to the first sample that is after it
     * @param elapsedTicks real time since the last frame
     * @param guesses whether it may be drawn beyond {@code from} with no sample to head for
     */
    boolean draw(Frame from, @Nullable Frame to, double tick, double elapsedTicks, boolean guesses) {
        int lastId = drawn.id();
        int lastLife = drawn.life();
        boolean guessEnds = drawn.source != Source.INTERPOLATED && (to != null || guessedFromTick != from.tick());
        int lastX = drawn.x() - Math.round(errorX);
        int lastY = drawn.y() - Math.round(errorY);
        int lastZ = drawn.z() - Math.round(errorZ);
        if (to == null) {
            extrapolate(from, tick, guesses ? game.extrapolationTicks() : 0);
        } else if (!interpolate(from, to, tick)) {
            return false;
        }
        drawn.setAppearances(from.appearances(slot));
        if (!guesses || drawn.id() != lastId || drawn.life() != lastLife) {
            errorX = errorY = errorZ = speedX = speedY = speedZ = 0;
        } else if (guessEnds) {
            errorX += (float) (lastX + speedX * elapsedTicks - drawn.x());
            errorY += (float) (lastY + speedY * elapsedTicks - drawn.y());
            errorZ += (float) (lastZ + speedZ * elapsedTicks - drawn.z());
        } else if (to == null && elapsedTicks > 0) {
            speedX = (float) ((drawn.x() - lastX) / elapsedTicks);
            speedY = (float) ((drawn.y() - lastY) / elapsedTicks);
            speedZ = (float) ((drawn.z() - lastZ) / elapsedTicks);
        }
        fadeError(elapsedTicks);
        return true;
    }

    /** Draws a further frame between the samples of the last. */
    void glide(double fraction, double elapsedTicks) {
        drawn.slide(fraction);
        fadeError(elapsedTicks);
    }

    private boolean interpolate(Frame from, Frame to, double tick) {
        double fraction = (tick - from.tick()) / (to.tick() - from.tick());
        boolean stays = to.id(slot) == from.id(slot) && to.kind(slot) == from.kind(slot);
        if (stays && Layout.continues(from.life(slot), to.life(slot))) {
            drawn.place(from.rows(), to.rows(), from.at(slot), fraction);
        } else if (stays || from.kind(slot) == Layout.PLAYER) {
            drawn.place(from.rows(), from.rows(), from.at(slot), 0);
        } else if (fraction < 0.5 && tick - from.tick() < LAST_FLIGHT_SECONDS * game.tickRate()) {
            // It ended somewhere between the two snapshots. Halfway is the best guess, unless they are far apart.
            extrapolation.place(from, tick - from.tick(), drawn);
        } else {
            return false;
        }
        drawn.source = Source.INTERPOLATED;
        return true;
    }

    private void extrapolate(Frame from, double tick, int mostTicks) {
        double beyond = tick - from.tick();
        guessedFromTick = from.tick();
        extrapolation.place(from, Math.min(beyond, mostTicks), drawn);
        drawn.source = beyond > mostTicks ? Source.FROZEN : Source.EXTRAPOLATED;
    }

    private void fadeError(double elapsedTicks) {
        drawn.snapped = false;
        if (errorX == 0 && errorY == 0 && errorZ == 0) {
            return;
        }
        double error = Layout.length(errorX, errorY, errorZ);
        double fade =
                elapsedTicks * Math.min(Smoothing.maxStep(game.topStep()), error * FADE_PER_SECOND / game.tickRate());
        drawn.snapped = error > Smoothing.othersSnapDistance(game);
        float kept = drawn.snapped || error - fade < 1 ? 0 : (float) (1 - fade / error);
        errorX *= kept;
        errorY *= kept;
        errorZ *= kept;
        drawn.nudge(Math.round(errorX), Math.round(errorY), Math.round(errorZ));
    }
}
