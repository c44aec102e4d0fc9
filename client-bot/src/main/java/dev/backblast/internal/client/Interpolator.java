package dev.backblast.internal.client;

import dev.backblast.game.Field;
import dev.backblast.internal.message.WorldView;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Row;
import org.jspecify.annotations.Nullable;

/**
 * Draws the entity in one slot: between two snapshots where it can, and beyond the last where it must.
 *
 * <p>Interpolation uses no physics. When snapshots run out, a player is extrapolated with the game's own {@code move}
 * on its last input, for a quarter of a second, and then freezes. When they return, what the guess got wrong fades out.
 */
final class Interpolator {
    /** How an entity came to be drawn where it is. */
    enum Source {
        ABSENT,
        INTERPOLATED,
        EXTRAPOLATED,
        FROZEN
    }

    /** The share of an error that fades in a second, were it to keep its pace. */
    private static final double FADE_PER_SECOND = 10;

    private final LoadedGame game;
    private final Layout layout;
    private final Smoothing smoothing;
    private final int slot;
    private final Row drawn;
    private Source source = Source.ABSENT;

    // The extrapolation: the state at two whole ticks, grown from the sample of one.
    private final Row behind;
    private final Row ahead;
    private long guessedFromTick;
    private long aheadTick;

    // The course before smoothing, and the error that is still fading.
    private int courseX;
    private int courseY;
    private double speedX;
    private double speedY;
    private double errorX;
    private double errorY;

    Interpolator(LoadedGame game, int slot) {
        this.game = game;
        this.layout = game.layout();
        this.smoothing = Smoothing.of(game);
        this.slot = slot;
        this.drawn = new Row(layout);
        this.behind = new Row(layout);
        this.ahead = new Row(layout);
    }

    Row drawn() {
        return drawn;
    }

    Source source() {
        return source;
    }

    /**
     * Draws a frame.
     *
     * @param index of the newest view that is not after {@code tick}, or -1
     * @param elapsedTicks real time since the last frame
     */
    void draw(SnapshotHistory views, int index, double tick, double elapsedTicks) {
        WorldView from = sample(views, index, -1);
        if (from == null || from.frame().kind(slot) == Layout.EMPTY) {
            source = Source.ABSENT;
            return;
        }
        int[] out = drawn.values();
        int[] rows = from.frame().rows();
        int at = from.frame().at(slot);
        boolean continues = source != Source.ABSENT
                && out[Layout.ID] == rows[at + Layout.ID]
                && out[Layout.LIFE] == rows[at + Layout.LIFE];
        boolean wasGuess = continues && source != Source.INTERPOLATED;
        boolean sameGuess = wasGuess && guessedFromTick == from.tick();
        WorldView to = sample(views, index + 1, 1);
        source = to == null ? extrapolate(from, tick, sameGuess) : interpolate(from, to, tick);
        drawn.kindChanged();
        if (!continues) {
            errorX = errorY = speedX = speedY = 0;
        } else if (wasGuess && (to != null || !sameGuess)) {
            errorX += courseX + speedX * elapsedTicks - drawn.x();
            errorY += courseY + speedY * elapsedTicks - drawn.y();
        } else if (elapsedTicks > 0) {
            speedX = (drawn.x() - courseX) / elapsedTicks;
            speedY = (drawn.y() - courseY) / elapsedTicks;
        }
        courseX = drawn.x();
        courseY = drawn.y();
        if (errorX != 0 || errorY != 0) {
            fadeError(elapsedTicks);
        }
    }

    /** The nearest view in a direction that has news of this slot. */
    private @Nullable WorldView sample(SnapshotHistory views, int start, int direction) {
        for (int index = start; index >= 0 && index < views.size(); index += direction) {
            if (views.get(index).fresh(slot)) {
                return views.get(index);
            }
        }
        return null;
    }

    private Source interpolate(WorldView from, WorldView to, double tick) {
        int[] rows = from.frame().rows();
        int[] next = to.frame().rows();
        int at = from.frame().at(slot);
        double fraction = (tick - from.tick()) / (to.tick() - from.tick());
        boolean stays = to.frame().id(slot) == from.frame().id(slot)
                && to.frame().kind(slot) == from.frame().kind(slot);
        // A death is a place on the same path. Any other change of life is a teleport, with nothing in between.
        if (stays
                && (next[at + Layout.LIFE] == rows[at + Layout.LIFE]
                        || next[at + Layout.LIFE] == (rows[at + Layout.LIFE] | 1))) {
            layout.interpolate(rows, at, next, at, fraction, drawn.values());
            return Source.INTERPOLATED;
        }
        drawn.load(rows, at);
        if (stays || from.frame().kind(slot) == Layout.PLAYER) {
            return Source.INTERPOLATED;
        }
        // It ended somewhere between the two snapshots, and halfway is the best guess.
        coast(tick - from.tick());
        return fraction < 0.5 ? Source.INTERPOLATED : Source.ABSENT;
    }

    private Source extrapolate(WorldView from, double tick, boolean sameGuess) {
        double wanted = tick - from.tick();
        double beyond = Math.min(wanted, game.extrapolationTicks());
        int at = from.frame().at(slot);
        guessedFromTick = from.tick();
        if (from.frame().kind(slot) != Layout.PLAYER) {
            drawn.load(from.frame().rows(), at);
            coast(beyond);
        } else {
            if (!sameGuess || from.tick() + beyond < aheadTick - 1) {
                ahead.load(from.frame().rows(), at);
                aheadTick = from.tick();
            }
            for (; aheadTick <= from.tick() + beyond; aheadTick++) {
                behind.load(ahead.values(), 0);
                ahead.move(game.game());
            }
            layout.interpolate(behind.values(), 0, ahead.values(), 0, beyond - Math.floor(beyond), drawn.values());
        }
        return wanted > beyond ? Source.FROZEN : Source.EXTRAPOLATED;
    }

    /** Carries an entity that has no {@code move} along its declared velocities. */
    private void coast(double ticks) {
        int[] values = drawn.values();
        for (Field field : layout.fields(values[Layout.KIND])) {
            Field velocity = field.velocity();
            if (velocity != null) {
                long travelled = Math.round(ticks * layout.step(field, values[Layout.FIELDS + velocity.index()]));
                values[Layout.FIELDS + field.index()] =
                        field.confine(values[Layout.FIELDS + field.index()] + travelled);
            }
        }
    }

    private void fadeError(double elapsedTicks) {
        double error = Layout.length(errorX, errorY);
        double fade = elapsedTicks * Math.min(smoothing.maxStep(), error * FADE_PER_SECOND / game.tickRate());
        double kept = error > smoothing.snapDistance() || error - fade < 1 ? 0 : 1 - fade / error;
        errorX *= kept;
        errorY *= kept;
        drawn.values()[Layout.X] += (int) Math.round(errorX);
        drawn.values()[Layout.Y] += (int) Math.round(errorY);
    }
}
