package dev.backblast.internal.measure;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One rollback of one bot, tick by tick, with a little of the time before and after.
 *
 * @param metres the size of the error
 */
public record Correction(String bot, double metres, List<Sample> frames) {
    /** A place, in metres. */
    public record Point(double x, double y) {}

    /**
     * The own player on one tick.
     *
     * @param server the newest state from the server, which lags by a round trip
     * @param secondary present only during the blend
     */
    public record Sample(
            Point server, Point primary, @Nullable Point secondary, Point drawn) {}
}
