package dev.backblast.internal.client;

import dev.backblast.client.Scene;
import dev.backblast.game.EntityView;
import dev.backblast.game.Kind;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.LoadedGame;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.RandomAccess;

/** The scene of the latest frame: the own player as it is given, and every other slot by its interpolator. */
final class DrawnScene implements Scene {
    private final LoadedGame game;
    private final int ownSlot;
    private final Map<Integer, String> names;
    private final DrawnEntity self;
    private final Listing[] byKind;
    private Interpolator[] slots = {};
    private double tick;
    private long frames;

    DrawnScene(LoadedGame game, int ownSlot, Map<Integer, String> names) {
        this.game = game;
        this.ownSlot = ownSlot;
        this.names = names;
        this.self = new DrawnEntity(game.layout());
        this.byKind = new Listing[game.schema().entities().size()];
        Arrays.setAll(byKind, index -> new Listing(index + 1));
    }

    void drawOthers(SnapshotHistory views, double atTick, double elapsedTicks) {
        tick = atTick;
        frames++;
        int index = views.indexAt(tick);
        Frame before = views.wholeFrame(index);
        Frame after = views.wholeFrame(index + 1);
        grow(views.newest().frame().slots());
        for (int slot = 0; slot < slots.length; slot++) {
            if (slot != ownSlot) {
                Frame from = before != null ? before : views.sample(slot, index, -1);
                Frame to = after != null ? after : views.sample(slot, index + 1, 1);
                slots[slot].draw(from, to, tick, elapsedTicks);
            }
        }
    }

    /** Every slot that was ever used. The own player's is always absent. */
    Interpolator[] slots() {
        return slots;
    }

    @Override
    public DrawnEntity self() {
        return self;
    }

    @Override
    public List<EntityView> others() {
        return byKind[0];
    }

    @Override
    public List<EntityView> entities(Kind kind) {
        return byKind[game.layout().code(kind) - 1];
    }

    @Override
    public double tick() {
        return tick;
    }

    @Override
    public String name(int playerId) {
        return names.getOrDefault(playerId, "");
    }

    private void grow(int count) {
        int known = slots.length;
        if (count > known) {
            slots = Arrays.copyOf(slots, count);
            for (int slot = known; slot < count; slot++) {
                slots[slot] = new Interpolator(game, slot);
            }
        }
    }

    /** The drawn entities of one kind, gathered on the frames on which somebody asks. */
    private final class Listing extends AbstractList<EntityView> implements RandomAccess {
        private final int kindCode;
        private char[] members = {};
        private int size;
        private long gatheredFrame;

        Listing(int kindCode) {
            this.kindCode = kindCode;
        }

        @Override
        public EntityView get(int index) {
            Objects.checkIndex(index, size());
            return slots[members[index]];
        }

        @Override
        public int size() {
            if (gatheredFrame != frames) {
                gather();
            }
            return size;
        }

        private void gather() {
            gatheredFrame = frames;
            members = members.length < slots.length ? new char[slots.length] : members;
            size = 0;
            for (int slot = 0; slot < slots.length; slot++) {
                if (slots[slot].source() != Interpolator.Source.ABSENT && slots[slot].kindCode() == kindCode) {
                    members[size++] = (char) slot;
                }
            }
        }
    }
}
