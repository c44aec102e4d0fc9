package dev.backblast.internal.client;

import dev.backblast.client.Scene;
import dev.backblast.game.EntityView;
import dev.backblast.game.Kind;
import dev.backblast.game.Values;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Row;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * The scene of the latest frame: the own player as it is given, and every other slot by its interpolator. A kind is
 * drawn when somebody first looks at it on a frame, so a bot pays nothing for the rockets that it ignores.
 */
public final class DrawnScene implements Scene {
    private final LoadedGame game;
    private final SnapshotHistory views;
    private final int ownSlot;
    private final Map<Integer, String> names;
    private final DrawnEntity self;
    private final Layer[] layers;

    /** Draws the own player while prediction is off. */
    private @Nullable Interpolator unpredicted;

    private boolean extrapolates = true;
    private double elapsedFrameTicks;
    private double tick;
    private double nowTicks = Double.NEGATIVE_INFINITY;

    DrawnScene(LoadedGame game, SnapshotHistory views, int ownSlot, Map<Integer, String> names) {
        this.game = game;
        this.views = views;
        this.ownSlot = ownSlot;
        this.names = names;
        this.self = new DrawnEntity(game.layout());
        this.layers = new Layer[game.schema().entities().size()];
        Arrays.setAll(layers, index -> new Layer(index + 1));
    }

    /**
     * Starts a frame.
     *
     * @param serverTick at which to draw the others
     * @param frameTicks the frame's real time, in ticks
     */
    void beginFrame(double serverTick, double frameTicks) {
        tick = serverTick;
        elapsedFrameTicks = frameTicks - nowTicks;
        nowTicks = frameTicks;
    }

    /** Draws the own player a share of the way back from one predicted row to the one before. */
    void placeSelf(int[] latest, int[] before, double share) {
        unpredicted = null;
        self.place(latest, before, 0, share);
    }

    /** Draws the own player as the others are drawn. Every snapshot carries it. */
    void interpolateSelf() {
        if (unpredicted == null) {
            unpredicted = new Interpolator(game, views, ownSlot);
        }
        Frame from = views.frameAt(tick);
        Frame to = views.sample(ownSlot, Math.max(0, views.indexAt(tick)) + 1, 1);
        unpredicted.draw(from, to, Math.max(tick, (double) from.tick()), elapsedFrameTicks, extrapolates);
    }

    void setExtrapolates(boolean on) {
        extrapolates = on;
    }

    /** The frame's real time, in ticks. */
    public double frameTicks() {
        return nowTicks;
    }

    public int ownSlot() {
        return ownSlot;
    }

    @Override
    public DrawnEntity self() {
        return unpredicted == null ? self : unpredicted.drawn();
    }

    @Override
    public boolean spectating() {
        return ownSlot == Frame.NO_SLOT;
    }

    @Override
    public Values state() {
        game.layout().requireState();
        Row state = new Row(game.layout());
        state.load(views.frameAt(tick).rows(), 0);
        return state;
    }

    @Override
    public Map<Integer, String> players() {
        return Collections.unmodifiableMap(names);
    }

    @Override
    public Layer others() {
        return layers[Layout.PLAYER - 1];
    }

    @Override
    public List<EntityView> entities(Kind kind) {
        return layers[game.layout().code(kind) - 1];
    }

    /**
     * Draws a kind for an onlooker. What a layer draws depends on the frames on which it was looked at, so the client's own
     * is left to the client.
     */
    public Layer separateLayer(int kindCode) {
        return new Layer(kindCode);
    }

    @Override
    public double tick() {
        return tick;
    }

    @Override
    public String name(int playerId) {
        return names.getOrDefault(playerId, "");
    }

    /** The drawn entities of one kind. */
    public final class Layer extends AbstractList<EntityView> implements RandomAccess {
        private final int kindCode;
        private @Nullable Interpolator[] bySlot = new Interpolator[0];

        /** Those whose slots held this kind in the samples in use. */
        private Interpolator[] members = {};

        private int size;
        private double drawnTicks = Double.NEGATIVE_INFINITY;

        /** Until this tick, every member is between the same two whole snapshots. */
        private double steadyUntil = Double.NEGATIVE_INFINITY;

        private double steadyFrom;

        private Layer(int kindCode) {
            this.kindCode = kindCode;
        }

        @Override
        public DrawnEntity get(int index) {
            return member(index).drawn();
        }

        public Interpolator member(int index) {
            int checked = Objects.checkIndex(index, size()); // This draws, and may replace the array.
            return members[checked];
        }

        @Override
        public int size() {
            if (drawnTicks != nowTicks) {
                double elapsedTicks = nowTicks - drawnTicks;
                drawnTicks = nowTicks;
                if (tick >= steadyFrom && tick < steadyUntil) {
                    glide(elapsedTicks);
                } else {
                    draw(elapsedTicks);
                }
            }
            return size;
        }

        private void glide(double elapsedTicks) {
            double fraction = (tick - steadyFrom) / (steadyUntil - steadyFrom);
            for (int i = 0; i < size; i++) {
                members[i].glide(fraction, elapsedTicks);
            }
        }

        private void draw(double elapsedTicks) {
            int index = views.indexAt(tick);
            Frame before = views.wholeFrame(index);
            Frame after = views.wholeFrame(index + 1);
            int slots = Math.max(bySlot.length, (before != null ? before : views.newest()).slots());
            if (bySlot.length < slots) {
                bySlot = Arrays.copyOf(bySlot, slots);
                members = Arrays.copyOf(members, slots);
            }
            size = 0;
            boolean steady = true;
            for (int slot = 0; slot < slots; slot++) {
                Frame from = before != null ? before : views.sample(slot, index, -1);
                if (from != null && from.kind(slot) == kindCode && slot != ownSlot) {
                    Interpolator entity = interpolator(slot);
                    Frame to = after != null ? after : views.sample(slot, index + 1, 1);
                    if (entity.draw(from, to, tick, elapsedTicks, extrapolates)) {
                        members[size++] = entity;
                        steady &= kindCode == Layout.PLAYER
                                || (to != null && to.id(slot) == entity.drawn().id());
                    }
                }
            }
            steadyUntil = Double.NEGATIVE_INFINITY;
            if (steady && before != null && after != null) {
                steadyFrom = (double) before.tick();
                steadyUntil = (double) after.tick();
            }
        }

        private Interpolator interpolator(int slot) {
            Interpolator entity = bySlot[slot];
            if (entity == null) {
                entity = new Interpolator(game, views, slot);
                bySlot[slot] = entity;
            }
            return entity;
        }
    }
}
