package dev.backblast.internal.client;

import dev.backblast.internal.message.Launch;
import dev.backblast.internal.message.WorldView;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.FrameSurroundings;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.Row;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** What prediction starts from: the newest snapshot, the input that it follows, and which of its entities to predict. */
final class Outlook {
    /** An own entity is remembered for so long after the scene has passed its end, since events may still name it. */
    private static final int MEMORY_SECONDS = 2;

    /** An entity that this player has launched. */
    private static final class Own {
        final Launch launch;
        int drawnId;
        long lastTick;

        Own(Launch launch) {
            this.launch = launch;
            drawnId = launch.id();
        }
    }

    private final Layout layout;
    private final SnapshotHistory snapshots;
    private final int ownSlot;
    private final boolean predictsOthers;
    private final FrameSurroundings forMoves;
    private final FrameSurroundings forSteps;
    private final IntPredicate predicted = this::predictsSlot;

    /** By the server's ids. */
    private final Map<Integer, Own> launched = new HashMap<>();

    private long playedInput;
    private double drawnTick;

    /** The tick that plays an input, less its number. */
    private long ticksAhead;

    Outlook(Layout layout, SnapshotHistory snapshots, int ownSlot) {
        this.layout = layout;
        this.snapshots = snapshots;
        this.ownSlot = ownSlot;
        // A spectator has no delay to hide, and sees the room best as it really was.
        predictsOthers = layout.predictsOthers() && ownSlot != Frame.NO_SLOT;
        forMoves = FrameSurroundings.forClient(layout);
        forSteps = FrameSurroundings.forSteps(layout);
    }

    /** Takes the newest snapshot, which shows the room after an input, while the scene is at a tick. */
    void snapshotArrived(long played, double sceneTick) {
        Frame frame = snapshots.newest();
        playedInput = played;
        ticksAhead = frame.tick() - played;
        drawnTick = Math.min(sceneTick, (double) frame.tick());
        for (Launch launch : view().launches()) {
            launched.computeIfAbsent(launch.id(), id -> new Own(launch)).lastTick = frame.tick();
        }
    }

    void forgetWhatHasGone() {
        launched.values().removeIf(own -> own.lastTick < drawnTick - MEMORY_SECONDS * layout.tickRate());
    }

    /** An entity has been predicted until the newest snapshot. */
    void remember(int id) {
        Own own = launched.get(id);
        if (own != null) {
            own.lastTick = snapshots.newest().tick();
        }
    }

    WorldView view() {
        return snapshots.newestView();
    }

    int ownSlot() {
        return ownSlot;
    }

    /** The last input that the server is known to have played. */
    long playedInput() {
        return playedInput;
    }

    long ticksAhead() {
        return ticksAhead;
    }

    boolean predictsOthers() {
        return predictsOthers;
    }

    /** Whether an entity other than the own player is predicted. */
    boolean predicts(int code, int id) {
        return predictsOthers
                && (layout.isPredictedByAll(code) || (layout.isStepped(code) && launched.containsKey(id)));
    }

    /** The shot that made an entity, if it is this player's. */
    @Nullable
    Launch launchOf(int id) {
        Own own = launched.get(id);
        return own == null ? null : own.launch;
    }

    int drawnId(int id) {
        Own own = launched.get(id);
        return own == null ? id : own.drawnId;
    }

    void drawAs(int id, int drawnId) {
        Objects.requireNonNull(launched.get(id)).drawnId = drawnId;
    }

    /** The best guess at what the server will show to the moves of an input's tick, given the rows that are predicted. */
    FrameSurroundings forMoves(long inputNumber, List<Row> rows) {
        return forMoves.replacing(predicted, rows).on(inputNumber + ticksAhead, snapshots.newest());
    }

    FrameSurroundings forSteps(long inputNumber, List<Row> rows) {
        return forSteps.replacing(predicted, rows).on(inputNumber + ticksAhead, snapshots.newest());
    }

    /** Whether a newer snapshot can change the present even if it bears out the past. */
    boolean mayChangeThePresent() {
        return predictsOthers || forMoves.hasBeenRead();
    }

    private boolean predictsSlot(int slot) {
        Frame frame = snapshots.newest();
        return slot == ownSlot || predicts(frame.kind(slot), frame.id(slot));
    }
}
