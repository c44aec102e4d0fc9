package dev.backblast.internal.client;

import dev.backblast.client.Scene;
import dev.backblast.game.EntityView;
import dev.backblast.game.Kind;
import dev.backblast.game.Values;
import dev.backblast.internal.client.DrawnEntity.Source;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Row;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * The scene of the latest frame: what is predicted as it is given, and every other slot by its interpolator. A kind is
 * drawn when somebody first looks at it on a frame, so a bot pays nothing for the rockets that it ignores.
 */
public final class DrawnScene implements Scene {
    private final LoadedGame game;
    private final SnapshotHistory views;
    private final Outlook outlook;
    private final HiddenFields hiddenFields;
    private final int ownSlot;
    private final Map<Integer, String> names;
    private final DrawnEntity self;
    private final Layer[] layers;

    // The predicted entities of this frame besides the own player: all of them, and by their kind's code.
    private final List<PredictedEntity> predicted = new ArrayList<>(0);
    private final List<List<DrawnEntity>> predictedByKind = new ArrayList<>();

    /** Draws the own player while prediction is off. */
    private @Nullable Interpolator unpredicted;

    private boolean extrapolates = true;
    private boolean predictsOthers = true;
    private double selfTick;
    private double elapsedFrameTicks;
    private double tick;
    private double nowTicks = Double.NEGATIVE_INFINITY;

    DrawnScene(
            LoadedGame game,
            SnapshotHistory views,
            Outlook outlook,
            HiddenFields hiddenFields,
            Map<Integer, String> names) {
        this.game = game;
        this.views = views;
        this.outlook = outlook;
        this.hiddenFields = hiddenFields;
        this.ownSlot = outlook.ownSlot();
        this.names = names;
        this.self = new DrawnEntity(game.layout());
        self.own = true;
        for (int code = 0; code <= game.layout().kinds(); code++) {
            predictedByKind.add(new ArrayList<>(0));
        }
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
    void placeSelf(int[] latest, int[] before, double share, long latestTick) {
        unpredicted = null;
        self.place(latest, before, 0, share);
        selfTick = spectating() ? tick : latestTick - share;
    }

    /** Draws the other predicted entities likewise. */
    void placePredicted(List<PredictedEntity> entities, double share) {
        double unheard = tick - views.newest().tick();
        Source source = unheard < 0
                ? Source.INTERPOLATED
                : unheard > game.extrapolationTicks() ? Source.FROZEN : Source.EXTRAPOLATED;
        predicted.clear();
        predictedByKind.forEach(List::clear);
        for (int i = 0; predictsOthers && i < entities.size(); i++) {
            PredictedEntity entity = entities.get(i);
            entity.draw(share, source);
            predicted.add(entity);
            predictedByKind.get(entity.code()).add(entity.inScene());
        }
    }

    /** Draws the own player as the others are drawn. Every snapshot carries it. */
    void interpolateSelf() {
        if (unpredicted == null) {
            unpredicted = new Interpolator(game, hiddenFields, ownSlot);
            unpredicted.drawn().own = true;
        }
        selfTick = tick;
        Frame from = views.frameAt(tick);
        Frame to = views.sample(ownSlot, Math.max(0, views.indexAt(tick)) + 1, 1);
        unpredicted.draw(from, to, Math.max(tick, (double) from.tick()), elapsedFrameTicks, extrapolates);
    }

    void setAids(ClientAids aids) {
        extrapolates = aids.extrapolation();
        predictsOthers = aids.prediction() && aids.entityPrediction();
        for (Layer layer : layers) {
            layer.steadyUntil = Double.NEGATIVE_INFINITY;
        }
    }

    /** Those that this frame draws in the present, besides the own player. Callers do not change the list. */
    public List<PredictedEntity> predicted() {
        return predicted;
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
    public double selfTick() {
        return selfTick;
    }

    @Override
    public int drawnId(int id) {
        return predictsOthers ? outlook.drawnId(id) : id;
    }

    @Override
    public String name(int playerId) {
        return names.getOrDefault(playerId, "");
    }

    /** The drawn entities of one kind: those in the past, and then those that are predicted. */
    public final class Layer extends AbstractList<EntityView> implements RandomAccess {
        private final int kindCode;
        private final List<DrawnEntity> present;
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
            this.present = predictedByKind.get(kindCode);
        }

        @Override
        public DrawnEntity get(int index) {
            int checked = Objects.checkIndex(index, size()); // This draws, and may replace the array.
            return checked < size ? members[checked].drawn() : present.get(checked - size);
        }

        /** Whether its last frame lay between two snapshots that have news of everything. */
        public boolean isSteady() {
            return tick < steadyUntil;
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
            return size + present.size();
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
                Frame from = before != null ? before : views.lastKnown(slot, index);
                if (from != null
                        && from.kind(slot) == kindCode
                        && slot != ownSlot
                        && !(predictsOthers && outlook.predicts(kindCode, from.id(slot)))) {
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
                entity = new Interpolator(game, hiddenFields, slot);
                bySlot[slot] = entity;
            }
            return entity;
        }
    }
}
