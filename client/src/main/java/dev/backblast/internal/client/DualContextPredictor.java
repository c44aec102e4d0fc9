package dev.backblast.internal.client;

import dev.backblast.internal.message.InputRing;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Rings;
import dev.backblast.internal.sim.Row;
import dev.backblast.internal.sim.Step;

/**
 * Predicts each input at once, and corrects a de-sync by dual-context rollback.
 *
 * <pre>
 * primary    ---o---o---o---o - - o - - o            keeps simulating the mistaken past
 *                        \   `.  drawn
 * secondary   server ==&gt;  o---o-`-o---o---o---o      replayed from the server's state; the next primary
 * </pre>
 *
 * <p>Both contexts simulate every new input while a {@link Blend} draws the way from one to the other.
 */
public final class DualContextPredictor {
    /** Over a minute at the highest tick rate. With more, the wire's input numbers would be ambiguous. */
    private static final int MAX_HISTORY = 1 << 14;

    private static final double TOLERANCE_METRES = 0.01;

    private final LoadedGame game;
    private final Layout layout;
    private final InputRing inputs;
    private final ClientObserver observer;

    /** The state after each recent input, as the most trusted context has it. */
    private int[] history;

    private final Blend blend;
    private final RollbackContext primary;
    private final RollbackContext secondary;
    private final RollbackContext replayed;
    private long oldest;
    private long newest;
    private boolean blends = true;

    DualContextPredictor(
            LoadedGame game,
            InputRing inputs,
            ShotLedger shots,
            RollbackContext.Outlook outlook,
            ClientObserver observer) {
        Step step = new Step(game);
        this.game = game;
        this.layout = game.layout();
        this.inputs = inputs;
        this.observer = observer;

        this.history = new int[inputs.capacity() * layout.width()];
        this.blend = new Blend(game);
        this.primary = new RollbackContext(step, inputs, shots, outlook);
        this.secondary = new RollbackContext(step, inputs, shots, outlook);
        this.replayed = new RollbackContext(step, inputs, shots, outlook);
    }

    public Row drawn() {
        return blend.drawn(primary.self());
    }

    public Row primary() {
        return primary.self();
    }

    /** The best that the client knows: the secondary context during a blend, and otherwise the primary. */
    public Row trusted() {
        return trustedContext().self();
    }

    RollbackContext trustedContext() {
        return blending() ? secondary : primary;
    }

    /** The last input that was simulated. */
    long newest() {
        return newest;
    }

    public boolean blending() {
        return blend.underWay();
    }

    /** Without blends, every rollback snaps, and so does one that is under way. */
    void setBlends(boolean on) {
        blends = on;
        if (blending() && !on) {
            blend.stop();
            primary.copy(secondary);
        }
    }

    /** Forgets all prediction, and takes a row as the state after an input. */
    void restart(long number, int[] row) {
        primary.load(row);
        blend.stop();
        oldest = number;
        newest = number;
        remember(primary.self(), number);
    }

    /** Keeps every input since the one that the server last played, so that any round trip can be replayed. */
    void makeRoomSince(long played) {
        if (newest - Math.max(played, oldest) + 4 >= inputs.capacity() && inputs.capacity() < MAX_HISTORY) {
            history = Rings.doubled(history, inputs.capacity(), newest);
            inputs.grow(newest);
        }
    }

    /** Simulates the next input, which is in the ring. */
    void step() {
        newest++;
        oldest = Math.max(oldest, newest - inputs.capacity() + 2);
        primary.simulate(newest);
        if (blending()) {
            secondary.simulate(newest);
            blend.advance(primary.self(), secondary.self());
            if (!blending()) {
                primary.copy(secondary);
            }
        }
        remember(trusted(), newest);
    }

    /**
     * Compares the server's state after an input with what was predicted for it.
     *
     * @param replayAnyway whether the present can change even if the past was right, as by newer surroundings or a shot
     *     that is late
     * @return false if that input is yet to be made, as it is when this client has hitched
     */
    boolean reconcile(long played, int[] row, boolean replayAnyway) {
        int then = at(played);
        if (played > newest || played < oldest) {
            return played <= newest;
        } else if (!Rings.same(history, then, row, 0, layout.width())) {
            observer.mismatched();
        } else if (!replayAnyway) {
            return true;
        }
        int input = layout.inputColumn();
        boolean otherInput = !Rings.same(history, then + input, row, input, layout.inputWidth());
        double errorThen = layout.distance(history, then, row, 0);
        replay(played, row);

        // A knockback shows first in the velocity, so the present is compared as well as the past.
        double error = layout.distance(replayed.self().values(), trusted().values());
        double unitsPerMetre = game.schema().unitsPerMetre();
        if (!replayed.self().alive()
                || replayed.self().values()[Layout.LIFE] != trusted().values()[Layout.LIFE]) {
            snap();
        } else if (otherInput || Math.max(errorThen, error) > TOLERANCE_METRES * unitsPerMetre) {
            observer.rolledBack(error / unitsPerMetre, !startBlend(error));
        } else {
            trustedContext().copy(replayed);
        }
        return true;
    }

    private void replay(long played, int[] row) {
        replayed.load(row);
        remember(replayed.self(), played);
        for (long number = played + 1; number <= newest; number++) {
            replayed.simulate(number);
            remember(replayed.self(), number);
        }
    }

    /** Makes the replayed state the secondary context, unless it is too far away to blend to. */
    private boolean startBlend(double error) {
        if (!blends || !blend.reaches(primary.self(), replayed.self())) {
            snap();
            return false;
        }
        if (blending()) {
            primary.copy(secondary);
        }
        secondary.copy(replayed);
        blend.start(primary.self(), error);
        return true;
    }

    private void snap() {
        primary.copy(replayed);
        blend.stop();
    }

    private void remember(Row context, long number) {
        System.arraycopy(context.values(), 0, history, at(number), layout.width());
    }

    private int at(long number) {
        return (int) (number & (inputs.capacity() - 1)) * layout.width();
    }
}
