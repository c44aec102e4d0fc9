package dev.backblast.internal.client;

import dev.backblast.game.Surroundings;
import dev.backblast.internal.message.InputRing;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Rings;
import dev.backblast.internal.sim.Row;
import dev.backblast.internal.sim.Step;
import java.util.Arrays;
import java.util.function.LongFunction;

/**
 * The own player: predicted at once, and corrected by dual-context rollback.
 *
 * <pre>
 * primary    ---o---o---o---o - - o - - o            keeps simulating the mistaken past
 *                        \   `.  drawn
 * secondary   server ==&gt;  o---o-`-o---o---o---o      replayed from the server's state; the next primary
 * </pre>
 *
 * <p>Both contexts simulate every new input while the drawn state blends from one to the other. Nothing that is drawn
 * ever flows back into either.
 */
public final class DualContextPredictor {
    /** Over a minute at the highest tick rate. With more, the wire's input numbers would be ambiguous. */
    private static final int MAX_HISTORY = 1 << 14;

    /** After so many de-syncs in one unbroken blend, the server is taken to be pushing back for as long as it lasts. */
    private static final int PERSISTENT = 3;

    private static final double TOLERANCE_METRES = 0.01;
    private static final double MIN_BLEND_SECONDS = 0.1;

    private final LoadedGame game;
    private final Layout layout;
    private final InputRing inputs;

    private final ClientObserver observer;

    /** The state after each recent input, as the most trusted context has it. */
    private int[] history;

    private final Row blended;
    private RollbackContext primary;
    private RollbackContext secondary;
    private RollbackContext replayed;
    private long oldest;
    private long newest;
    private boolean blends = true;
    private boolean blending;
    private double progress;

    // Where an interrupted blend had got to, relative to the context that then became the primary.
    private int carryX;
    private int carryY;
    private int carryZ;

    /** How fast errors have been coming during this blend, in units a tick, each between two de-syncs. */
    private final double[] inflows = new double[PERSISTENT - 1];

    private int deSyncs;
    private long lastDeSync;

    DualContextPredictor(
            LoadedGame game,
            InputRing inputs,
            LongFunction<Surroundings> surroundingsOfInput,
            ClientObserver observer) {
        Step step = new Step(game);
        this.game = game;
        this.layout = game.layout();
        this.inputs = inputs;
        this.observer = observer;

        this.history = new int[inputs.capacity() * layout.width()];
        this.blended = new Row(layout);
        this.primary = new RollbackContext(step, inputs, surroundingsOfInput);
        this.secondary = new RollbackContext(step, inputs, surroundingsOfInput);
        this.replayed = new RollbackContext(step, inputs, surroundingsOfInput);
    }

    public Row drawn() {
        return blending ? blended : primary.self();
    }

    public Row primary() {
        return primary.self();
    }

    /** The best that the client knows: the secondary context during a blend, and otherwise the primary. */
    public Row trusted() {
        return (blending ? secondary : primary).self();
    }

    public boolean blending() {
        return blending;
    }

    /** Without blends, every rollback snaps, and so does one that is under way. */
    void setBlends(boolean on) {
        blends = on;
        if (blending && !on) {
            promoteSecondary();
        }
    }

    /** Forgets all prediction, and takes a row as the state after an input. */
    void restart(long number, int[] row) {
        primary.self().load(row, 0);

        blending = false;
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
        if (blending) {
            secondary.simulate(newest);
        }
        remember(trusted(), newest);
        blend();
    }

    /**
     * Compares the server's state after an input with what was predicted for it.
     *
     * @param movesLookAround whether any move so far has read its surroundings
     * @return false if that input is yet to be made, as it is when this client has hitched
     */
    boolean reconcile(long played, int[] row, boolean movesLookAround) {
        int width = layout.width();
        int then = at(played);
        // Newer surroundings can change the present even where the past was right.
        if (played > newest
                || played < oldest
                || (!movesLookAround && Arrays.equals(history, then, then + width, row, 0, width))) {
            return played <= newest;
        }
        int input = layout.inputColumn();
        int inputEnd = input + layout.inputWidth();
        boolean otherInput = !Arrays.equals(history, then + input, then + inputEnd, row, input, inputEnd);
        double errorThen = layout.distance(history, then, row, 0);
        replay(played, row);

        // A knockback shows first in the velocity, so the present is compared as well as the past.
        double error = layout.distance(replayed.self().values(), trusted().values());
        double unitsPerMetre = game.schema().unitsPerMetre();
        if (!replayed.self().alive()
                || replayed.self().values()[Layout.LIFE] != trusted().values()[Layout.LIFE]) {
            snap();
        } else if (otherInput || Math.max(errorThen, error) > TOLERANCE_METRES * unitsPerMetre) {
            noteInflow(error);
            observer.rolledBack(error / unitsPerMetre, !startBlend());
        } else {
            trusted().load(replayed.self().values(), 0);
        }
        return true;
    }

    private void replay(long played, int[] row) {
        replayed.self().load(row, 0);
        remember(replayed.self(), played);
        for (long number = played + 1; number <= newest; number++) {
            replayed.simulate(number);
            remember(replayed.self(), number);
        }
    }

    private void noteInflow(double error) {
        if (!blending) {
            Arrays.fill(inflows, 0);
        } else {
            inflows[deSyncs++ % inflows.length] = error / Math.max(1, newest - lastDeSync);
        }
        lastDeSync = newest;
    }

    /** Makes the replayed state the secondary context, unless it is too far away to blend to. */
    private boolean startBlend() {
        blended.load(drawn().values(), 0);
        if (!blends || layout.distance(replayed.self().values(), blended.values()) > Smoothing.snapDistance(game)) {
            snap();
            return false;
        }
        if (blending) {
            promoteSecondary();
        }
        carryX = blended.x() - primary.self().x();
        carryY = blended.y() - primary.self().y();
        carryZ = blended.z() - primary.self().z();
        RollbackContext free = secondary;
        secondary = replayed;
        replayed = free;
        blending = true;
        progress = 0;
        return true;
    }

    private void snap() {
        primary.self().load(replayed.self().values(), 0);

        blending = false;
    }

    private void blend() {
        if (blending) {
            double gap = Layout.length(
                    secondary.self().x() - primary.self().x() - carryX,
                    secondary.self().y() - primary.self().y() - carryY,
                    secondary.self().z() - primary.self().z() - carryZ);
            // Errors that keep coming, as from a wall that only the rules know, would outrun a gentle blend.
            double inflow = Math.min(game.topStep(), Math.min(inflows[0], inflows[1]));
            progress += gap == 0
                    ? 1 / (MIN_BLEND_SECONDS * game.tickRate())
                    : Math.min(1 / (MIN_BLEND_SECONDS * game.tickRate()), Smoothing.maxStep(game) / gap) + inflow / gap;
            if (progress >= 1) {
                promoteSecondary();
            }
        }
        if (!blending) {

            return;
        }
        // From the secondary's side, so that fields which cannot blend show the corrected value at once.
        double remaining = 1 - progress;
        layout.interpolate(secondary.self().values(), 0, primary.self().values(), 0, remaining, blended.values());
        blended.values()[Layout.X] += (int) Math.round(carryX * remaining);
        blended.values()[Layout.Y] += (int) Math.round(carryY * remaining);
        if (carryZ != 0) {
            blended.values()[Layout.Z] += (int) Math.round(carryZ * remaining);
        }
    }

    private void promoteSecondary() {
        RollbackContext free = primary;
        primary = secondary;
        secondary = free;
        blending = false;
    }

    private void remember(Row context, long number) {
        System.arraycopy(context.values(), 0, history, at(number), layout.width());
    }

    private int at(long number) {
        return (int) (number & (inputs.capacity() - 1)) * layout.width();
    }
}
