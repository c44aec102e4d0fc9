package dev.backblast.internal.server.core.replication;

import dev.backblast.game.Surroundings;
import dev.backblast.internal.message.SceneClaim;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.server.core.world.RewoundRoom;
import dev.backblast.internal.server.core.world.RoomWorld;
import dev.backblast.internal.sim.Frame;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Makes the room again as a shooter drew it. The client names its scene's tick and the two snapshots that it drew between.
 * The server believes the tick as far as it agrees with what the server has measured itself.
 */
public final class Rewinder {
    /** The back time that a client is expected to draw with. */
    private static final double BACK_SECONDS = 0.1;

    /** How far a claim may be from the expected tick. */
    private static final double TOLERANCE_SECONDS = 0.1;

    /** The longest run of lost snapshots across which a client's own pair of them is used. */
    private static final double GAP_SECONDS = 0.25;

    private final ServerSettings settings;
    private final Viewpoint viewpoint;
    private final FrameHistory history;
    private final RoomWorld world;

    public Rewinder(ServerSettings settings, Viewpoint viewpoint) {
        this.settings = settings;
        this.viewpoint = viewpoint;
        this.history = viewpoint.history();
        this.world = viewpoint.world();
    }

    /** How many frames a room must keep for this. */
    public static int framesNeeded(ServerSettings settings) {
        return 2 + (int) Math.ceil((settings.maxRewind().toNanos() / 1e9 + GAP_SECONDS) * settings.snapshotRate());
    }

    /**
     * The room at the claimed tick, or at the nearest that is allowed.
     *
     * @param underwayTicks the measured time from a snapshot's leaving until an input made on its arrival is carried out
     */
    public Surroundings rewind(@Nullable SceneClaim claim, double underwayTicks) {
        double expected = (double) world.tick() - underwayTicks - ticks(BACK_SECONDS);
        double believed = claim == null
                ? expected
                : within(claim.tick(), expected - ticks(TOLERANCE_SECONDS), expected + ticks(TOLERANCE_SECONDS));
        double tick = within(
                believed, (double) world.tick() - ticks(settings.maxRewind().toNanos() / 1e9), (double) world.tick());
        boolean ownPair = claim != null
                && claim.from() <= tick
                && tick < claim.to()
                && claim.to() - claim.from() <= ticks(GAP_SECONDS);
        double notAfter = claim != null && ownPair ? (double) claim.from() : tick;
        double notBefore = claim != null && ownPair ? (double) claim.to() : tick;

        Frame now = new Frame(world.game().layout());
        world.capture(now);
        Frame from = now;
        Frame to = now;
        IntPredicate shown = world.sightlines().inSightOf(viewpoint.member());
        IntPredicate shownLater = shown;
        for (long number = history.newest(); number >= history.oldest() && from.tick() > notAfter; number--) {
            IntPredicate shownThen = viewpoint.shownOn(number);
            if (shownThen != null) {
                from = history.frame(number);
                shown = shownThen;
                if (from.tick() >= notBefore) {
                    to = from;
                    shownLater = shown;
                }
            }
        }
        return RewoundRoom.between(world, from, to, tick, viewpoint.ownSlot(), shown, shownLater);
    }

    private double ticks(double seconds) {
        return seconds * settings.tickRate();
    }

    private static double within(double value, double least, double most) {
        return Math.max(least, Math.min(most, value));
    }
}
