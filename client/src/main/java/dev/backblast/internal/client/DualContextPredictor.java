package dev.backblast.internal.client;

import dev.backblast.internal.client.PredictedEntity.Correction;
import dev.backblast.internal.message.InputRing;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Rings;
import dev.backblast.internal.sim.Step;
import java.util.List;

/**
 * Predicts each input at once, and corrects a de-sync by dual-context rollback.
 *
 * <pre>
 * primary    ---o---o---o---o - - o - - o            keeps simulating the mistaken past
 *                        \   `.  drawn
 * secondary   server ==&gt;  o---o-`-o---o---o---o      replayed from the server's state
 * </pre>
 *
 * <p>A context holds the own player and every other {@link PredictedEntity}. Both simulate each new input for as long as
 * any entity's {@link Blend} draws the way from one to the other. Once none does they agree, and one serves for both.
 */
public final class DualContextPredictor {
    /** Over a minute at the highest tick rate. With more, the wire's input numbers would be ambiguous. */
    private static final int MAX_HISTORY = 1 << 14;

    private final LoadedGame game;
    private final InputRing inputs;
    private final Outlook outlook;
    private final ClientObserver observer;
    private final Roster roster;
    private final List<PredictedEntity> all;
    private final PredictedEntity own;
    private final RollbackContext primary;
    private final RollbackContext secondary;
    private final ShotCursor shotsBeforeReplay;
    private long oldest;
    private long newest;
    private long ticksAhead;
    private boolean blends = true;

    DualContextPredictor(
            LoadedGame game,
            InputRing inputs,
            ShotLedger shots,
            Outlook outlook,
            HiddenFields hiddenFields,
            ClientObserver observer) {
        Step step = new Step(game);
        this.game = game;
        this.inputs = inputs;
        this.outlook = outlook;
        this.observer = observer;
        roster = new Roster(game, inputs, outlook, hiddenFields);
        all = roster.all();
        own = roster.own();
        primary = new RollbackContext(step, inputs, roster, outlook, new ShotCursor(game, shots), false);
        secondary = new RollbackContext(step, inputs, roster, outlook, new ShotCursor(game, shots), true);
        shotsBeforeReplay = new ShotCursor(game, shots);
    }

    public PredictedEntity own() {
        return own;
    }

    Roster roster() {
        return roster;
    }

    boolean hasDealtWith(OwnShot shot) {
        return secondary.shots().hasDealtWith(shot);
    }

    /** The last input that was simulated. */
    long newest() {
        return newest;
    }

    /** The server's tick that plays it, as the contexts have it. */
    long newestTick() {
        return newest + ticksAhead;
    }

    /** Without blends, every rollback snaps, and so does one that is under way. */
    void setBlends(boolean on) {
        blends = on;
        if (!on) {
            all.forEach(PredictedEntity::stopBlend);
        }
    }

    /** Forgets all prediction, and takes the newest snapshot, with a row for the own player, as the state after an input. */
    void restart(long number, int[] row) {
        oldest = number;
        newest = number;
        remember(number); // What the snapshot leaves out goes on from here. The rings hold an older input's rows.
        replay(number, row);
        for (PredictedEntity entity : all) {
            entity.endReplay(secondary, number);
            entity.stopBlend();
        }
    }

    /** Keeps every input since the one that the server last played, so that any round trip can be replayed. */
    void makeRoomSince(long played) {
        if (newest - Math.max(played, oldest) + 4 >= inputs.capacity() && inputs.capacity() < MAX_HISTORY) {
            all.forEach(entity -> entity.history.grow(newest));
            inputs.grow(newest);
        }
    }

    /** Simulates the next input, which is in the ring. */
    void step() {
        newest++;
        oldest = Math.max(oldest, newest - inputs.capacity() + 2);
        boolean blending = false;
        for (int i = 0; i < all.size(); i++) {
            all.get(i).beginTick();
            blending |= all.get(i).blending();
        }
        if (blending) {
            all.forEach(PredictedEntity::joinPrimary);
            if (!own.blending()) {
                primary.shots().copy(secondary.shots());
            }
            primary.simulate(newest);
        }
        secondary.simulate(newest);
        for (int i = 0; i < all.size(); i++) {
            all.get(i).endTick(secondary, newest);
        }
    }

    /**
     * Compares the newest snapshot, which has a row for the own player, with what was predicted for the input before it.
     *
     * @param replayAnyway whether the present can change even if the past was right, as by newer surroundings or a shot
     *     that is late
     * @return false if that input is yet to be made, as it is when this client has hitched
     */
    boolean reconcile(long played, int[] row, boolean replayAnyway) {
        if (played > newest || played < oldest) {
            return played <= newest;
        }
        Layout layout = game.layout();
        int[] history = own.history.rows();
        int then = own.history.at(played);
        boolean mismatch = !Rings.same(history, then, row, 0, layout.width());
        if (!mismatch && !replayAnyway) {
            return true;
        }
        int input = layout.inputColumn();
        boolean otherInput = !Rings.same(history, then + input, row, input, layout.inputWidth());
        double errorThen =
                layout.distance(history, then, row, 0) / game.schema().unitsPerMetre();

        // While the server waits for the first input, or after it has renumbered them, the tick is another than was
        // meant.
        boolean sameTick = ticksAhead == outlook.ticksAhead();
        if ((replay(played, row) && sameTick) || mismatch) {
            observer.mismatched();
        }
        correctOwn(otherInput || errorThen > PredictedEntity.TOLERANCE_METRES);
        for (int i = 1; i < all.size(); i++) {
            all.get(i).correct(all.get(i).endReplay(secondary, newest), false, blends);
        }
        return true;
    }

    /** Returns whether the snapshot has any entity but the own player otherwise than was predicted. */
    private boolean replay(long played, int[] row) {
        all.forEach(PredictedEntity::beginReplay);
        shotsBeforeReplay.copy(secondary.shots());
        ticksAhead = outlook.ticksAhead();
        own.load(row);
        secondary.shots().rewind();
        boolean othersDiffer = outlook.predictsOthers() && roster.load(played);
        remember(played);
        for (long number = played + 1; number <= newest; number++) {
            secondary.simulate(number);
            remember(number);
        }
        return othersDiffer;
    }

    private void correctOwn(boolean pastWasWrong) {
        // A knockback shows first in the velocity, so the present is compared as well as the past.
        double metres = own.endReplay(secondary, newest);
        Correction correction = own.correct(metres, pastWasWrong, blends);
        if (correction == Correction.BLENDED) {
            primary.shots().copy(shotsBeforeReplay);
        }
        if (correction != Correction.NONE) {
            observer.rolledBack(metres, correction == Correction.SNAPPED);
        }
    }

    private void remember(long number) {
        for (int i = 0; i < all.size(); i++) {
            all.get(i).remember(number);
        }
    }
}
