package dev.backblast.internal.server.core.replication;

import dev.backblast.game.Surroundings;
import dev.backblast.internal.message.SceneClaim;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.server.core.world.RewoundRoom;
import dev.backblast.internal.server.core.world.RoomWorld;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.Row;
import dev.backblast.internal.sim.Ticks;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Makes the room again as one shooter drew it. The client names its scene's tick and the two snapshots that it drew
 * between. The server believes the tick as far as it agrees with what the server has measured itself.
 */
public final class Rewinder {
    /** How far a claim may be from the expected tick. */
    private static final double TOLERANCE_SECONDS = 0.1;

    /** The longest run of lost snapshots across which a client's own pair of them is used. */
    private static final double GAP_SECONDS = 0.25;

    /** A shot's input follows the frame that triggered it by a slow frame at most. */
    private static final double FRAME_SECONDS = 0.3;

    private final ServerSettings settings;
    private final Replicator replicator;
    private final Viewpoint viewpoint;
    private final FrameHistory history;
    private final RoomWorld world;
    private final double backTicks;
    private final double maxTicks;
    private final Trail trail;

    public Rewinder(ServerSettings settings, Replicator replicator, int backTimeMillis) {
        this.settings = settings;
        this.replicator = replicator;
        this.viewpoint = replicator.viewpoint();
        this.history = viewpoint.history();
        this.world = viewpoint.world();
        backTicks = ticks(backTimeMillis / 1e3);
        maxTicks = ticks(settings.maxRewind().toNanos() / 1e9);
        trail = new Trail(world.game().layout(), Ticks.covering(settings.maxRewind(), settings.tickRate()));
    }

    /** How many frames a room must keep for this. */
    public static int framesNeeded(ServerSettings settings) {
        return 2 + (int) Math.ceil((settings.maxRewind().toNanos() / 1e9 + GAP_SECONDS) * settings.snapshotRate());
    }

    /** Notes the shooter as the last tick has left it. */
    public void beginTick(Row shooter) {
        trail.add(world.tick() - 1, shooter);
    }

    /**
     * The room as a shot's client drew it, as far as that is believed.
     *
     * @param lateTicks how long ago the shot's input was due
     * @param depthTicks how long the buffer holds an input
     * @param clamped hears if the room is of another tick than was claimed
     */
    public Surroundings rewind(
            @Nullable SceneClaim claim, long inputNumber, long lateTicks, long depthTicks, Runnable clamped) {
        // The frame that triggered the shot drew the shooter a little before the shot's input.
        double age = claim == null ? 1 : Math.min(ticks(FRAME_SECONDS), inputNumber - claim.selfInput());
        double selfTick = world.tick() - lateTicks - age;
        double withNoDelay = selfTick + 1 - depthTicks - backTicks;
        // Just after a stall the measured round trip is swollen, though the scenes were drawn as usual.
        double oldest = withNoDelay - ticks(replicator.roundTripSeconds());
        double newest = withNoDelay - ticks(replicator.normalRoundTripSeconds());
        double tolerance = Math.max(2, ticks(TOLERANCE_SECONDS));
        double tick = reachable(claim == null ? oldest : within(claim.tick(), oldest - tolerance, newest + tolerance));
        if (claim != null && tick != claim.tick()) {
            clamped.run();
        }
        Layout layout = world.game().layout();
        Frame now = new Frame(layout);
        world.capture(now);
        RewoundRoom.Span scene = spanAt(tick, claim, now);
        // Entities that step have yet to do so on this tick.
        Frame settled = layout.steps() ? world.sightlines().before(world.tick()) : now;
        RewoundRoom.Span present = layout.predictsOthers() ? spanAt(reachable(selfTick), null, settled) : scene;
        return RewoundRoom.of(world, viewpoint.member(), trail.drawnAt(reachable(selfTick)), scene, present);
    }

    private RewoundRoom.Span spanAt(double tick, @Nullable SceneClaim claim, Frame now) {
        boolean ownPair = claim != null
                && claim.from() <= tick
                && tick < claim.to()
                && claim.to() - claim.from() <= ticks(GAP_SECONDS);
        double notAfter = claim != null && ownPair ? (double) claim.from() : tick;
        double notBefore = claim != null && ownPair ? (double) claim.to() : tick;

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
        return new RewoundRoom.Span(from, shown, to, shownLater, tick);
    }

    private double reachable(double tick) {
        return within(tick, (double) world.tick() - maxTicks, (double) world.tick());
    }

    private double ticks(double seconds) {
        return seconds * settings.tickRate();
    }

    private static double within(double value, double least, double most) {
        return Math.max(least, Math.min(most, value));
    }
}
