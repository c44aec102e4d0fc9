package dev.backblast.internal.client;

import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Row;
import java.util.Arrays;

/**
 * What is drawn of one entity on its way from a mistaken simulation to the corrected one, while both go on moving. The
 * larger its error, the longer it takes. It only reads the two, so nothing that is drawn flows back into either.
 *
 * <p>Where more than the own player is predicted, things that touch have to be drawn together, and a ball that one context
 * has kicked flies away from the other's. So there an error never grows, and nothing is drawn much faster than it can go.
 */
final class Blend {
    /** After so many de-syncs in one unbroken blend, the server is taken to be pushing back for as long as it lasts. */
    private static final int PERSISTENT = 3;

    private static final double MIN_SECONDS = 0.1;

    /** For the largest error that is blended, this adds just under half the top speed. */
    private static final double MAX_SECONDS = 0.82;

    /** A blend that is held back stays short of its end, since what it carries fades with the rest of the way. */
    private static final double NEARLY_THERE = 0.95;

    private final LoadedGame game;

    /** Whether more than the own player is predicted. */
    private final boolean together;

    private final Row drawn;
    private boolean underWay;
    private double progress;

    /** The furthest that the entity is known to go in a tick. */
    private double topStep;

    // How far apart the two sides were when this blend began, and on its last tick.
    private double firstGap;
    private double lastGap;

    // Where an interrupted blend had got to, relative to the simulation that this one leaves.
    private int carryX;
    private int carryY;
    private int carryZ;

    /** How fast errors have been coming during this blend, in units a tick, each between two de-syncs. */
    private final double[] inflows = new double[PERSISTENT - 1];

    private int deSyncs;
    private int ticksSinceStart;

    Blend(LoadedGame game) {
        this.game = game;
        together = game.layout().predictsOthers();
        drawn = new Row(game.layout());
        topStep = game.topStep();
    }

    boolean underWay() {
        return underWay;
    }

    Row drawn(Row unblended) {
        return underWay ? drawn : unblended;
    }

    void noteSpeed(double unitsPerTick) {
        topStep = Math.max(topStep, unitsPerTick);
    }

    /** Whether a corrected entity is near enough to glide to. */
    boolean reaches(Row before, Row corrected) {
        return game.layout().distance(corrected.values(), drawn(before).values())
                <= Smoothing.snapDistance(game, topStep);
    }

    /** Sets out from a row that is off by {@code error} units, or from where the blend under way has got to. */
    void start(Row before, Row mistaken, Row corrected, double error) {
        if (underWay) {
            inflows[deSyncs++ % inflows.length] = error / Math.max(1, ticksSinceStart);
        } else {
            Arrays.fill(inflows, 0);
            drawn.load(before.values(), 0);
        }
        carryX = drawn.x() - mistaken.x();
        carryY = drawn.y() - mistaken.y();
        carryZ = drawn.z() - mistaken.z();
        underWay = true;
        firstGap = game.layout().distance(corrected.values(), drawn.values());
        lastGap = firstGap;
        progress = 0;
        ticksSinceStart = 0;
    }

    void stop() {
        underWay = false;
    }

    /** Moves on by the tick that both simulations have just run, and stops on arriving. */
    void advance(Row mistaken, Row corrected) {
        // There is no way from one side of a teleport to the other.
        if (!Layout.onOnePath(mistaken.values()[Layout.LIFE], corrected.values()[Layout.LIFE])) {
            stop();
            return;
        }
        ticksSinceStart++;
        int life = drawn.values()[Layout.LIFE];
        int fromX = drawn.x();
        int fromY = drawn.y();
        int fromZ = drawn.z();
        double gap = gap(mistaken, corrected);
        double growth = together ? gap / Math.max(1, lastGap) : 1;
        progress = Math.min(1, (growth > 1 ? 1 - (1 - progress) / growth : progress) + pace(gap));
        draw(mistaken, corrected);

        double stride = Layout.length(drawn.x() - fromX, drawn.y() - fromY, drawn.z() - fromZ);
        double longest = Smoothing.longestStride(game, topStep);
        if (together && stride > longest && Layout.onOnePath(drawn.values()[Layout.LIFE], life)) {
            progress = Math.min(progress, NEARLY_THERE);
            draw(mistaken, corrected);
            double excess = (1 - longest / stride) / (1 - progress);
            carryX -= (int) ((drawn.x() - fromX) * excess);
            carryY -= (int) ((drawn.y() - fromY) * excess);
            carryZ -= (int) ((drawn.z() - fromZ) * excess);
            draw(mistaken, corrected);
            gap = gap(mistaken, corrected);
        }
        lastGap = gap;
        underWay = progress < 1;
    }

    /** The progress of one tick. */
    private double pace(double gap) {
        double share = together && gap > firstGap ? firstGap / gap : 1;
        double fastest = share / (MIN_SECONDS * game.tickRate());
        double slowest = share / (MAX_SECONDS * game.tickRate());
        // Errors that keep coming, as from a wall that only the rules know, would outrun a gentle blend.
        double inflow = Math.min(game.topStep(), Math.min(inflows[0], inflows[1]));
        return gap == 0
                ? fastest
                : Math.max(slowest, Math.min(fastest, Smoothing.maxStep(topStep) / gap)) + inflow / gap;
    }

    private double gap(Row mistaken, Row corrected) {
        return Layout.length(
                corrected.x() - mistaken.x() - carryX,
                corrected.y() - mistaken.y() - carryY,
                corrected.z() - mistaken.z() - carryZ);
    }

    /** From the corrected side, so that fields which cannot blend show the corrected value at once. */
    private void draw(Row mistaken, Row corrected) {
        double remaining = 1 - progress;
        game.layout().interpolate(corrected.values(), 0, mistaken.values(), 0, remaining, drawn.values());
        drawn.values()[Layout.X] += (int) Math.round(carryX * remaining);
        drawn.values()[Layout.Y] += (int) Math.round(carryY * remaining);
        if (carryZ != 0) {
            drawn.values()[Layout.Z] += (int) Math.round(carryZ * remaining);
        }
    }
}
