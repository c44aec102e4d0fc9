package dev.backblast.internal.message;

import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.game.World;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.Layout;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The entities of a snapshot, slot by slot. Bits are listed in the order written.
 *
 * <pre>
 * slot count     Exp-Golomb, order 4
 * for each slot  1    fields             against the entity that the baseline has here
 *                01                      empty
 *                001  kind, id, fields   an entity that the baseline lacks, against its initial values; then the
 *                                        low 3 bits of how often it has come back into sight
 *                000  Exp-Golomb         held, and so many more after it: there was no room for news of them
 * own player     its owner-only fields, against what its slot was coded against
 * own launches   see {@link Launch}; only for a player, in a game with entities that step
 * </pre>
 *
 * <p>An entity whose kind has fields for allies is followed by 0 for none of them, 10 for those against their initial
 * values, or 11 for those against the baseline.
 *
 * <p>An entity's bits are the same for every client with the same baseline, so the server codes them once. Nothing in them
 * shows whether anything is hidden.
 */
public final class WorldCodec {
    public static final int EMPTY_BITS = 2;
    public static final int APPEARANCE_BITS = 3;

    private static final int COUNT_ORDER = 4;
    private static final int ID_BITS = BitBuffer.width(EntityView.MAX_ID);
    private static final int HELD_BITS = 3;

    /** The most that the slot count and the held slots take in a snapshot with news of just the room and the own player. */
    public static final int BARE_BITS =
            BitBuffer.golombBits(World.MAX_ENTITIES, COUNT_ORDER) + 2 * heldBits(World.MAX_ENTITIES);

    private final Layout layout;
    private final EntityCodec[] shared;
    private final @Nullable EntityCodec[] allied;
    private final EntityCodec personal;
    private final int kindBits;

    public WorldCodec(Layout layout) {
        this.layout = layout;
        shared = new EntityCodec[layout.kinds()];
        allied = new EntityCodec[layout.kinds()];
        for (int kind = Layout.PLAYER; kind <= layout.kinds(); kind++) {
            shared[kind - 1] = new EntityCodec(layout, kind, Field.Visibility.EVERYONE);
            allied[kind - 1] = layout.has(kind, Field.Visibility.ALLIES)
                    ? new EntityCodec(layout, kind, Field.Visibility.ALLIES)
                    : null;
        }
        personal = new EntityCodec(layout, Layout.PLAYER, Field.Visibility.OWNER);
        kindBits = BitBuffer.width(layout.kinds() - 1);
    }

    public static void writeSlotCount(int slots, BitBuffer out) {
        out.writeGolomb(slots, COUNT_ORDER);
    }

    public static void writeEmpty(BitBuffer out) {
        out.write(0b10, EMPTY_BITS);
    }

    public static void writeHeld(int slots, BitBuffer out) {
        out.write(0b000, HELD_BITS);
        out.writeGolomb(slots - 1, 0);
    }

    /** What a run of held slots takes. */
    public static int heldBits(int slots) {
        return slots == 0 ? 0 : HELD_BITS + BitBuffer.golombBits(slots - 1, 0);
    }

    public static boolean sameEntity(Frame frame, @Nullable Frame base, int slot) {
        return base != null && frame.id(slot) == base.id(slot) && frame.kind(slot) == base.kind(slot);
    }

    public boolean hasAlliedFields() {
        return Stream.of(allied).anyMatch(Objects::nonNull);
    }

    public boolean hasAlliedFields(int kind) {
        return allied[kind - 1] != null;
    }

    /**
     * Writes the entity in a slot as everyone sees it, and returns whether it is whole. A whole one ends with a count of
     * appearances, which is zero.
     */
    public boolean writeEntity(Frame frame, @Nullable Frame base, int slot, BitBuffer out) {
        int kind = frame.kind(slot);
        if (sameEntity(frame, base, slot)) {
            out.writeBit(true);
            writeFields(shared[kind - 1], frame, base, slot, out);
            return false;
        }
        out.write(0b100, 3);
        out.write(kind - 1, kindBits);
        out.write(frame.id(slot), ID_BITS);
        writeFields(shared[kind - 1], frame, null, slot, out);
        out.write(0, APPEARANCE_BITS);
        return true;
    }

    /** Writes what a slot's allies see beyond that, against a baseline in which they saw it too. */
    public void writeAllied(Frame frame, @Nullable Frame base, int slot, BitBuffer out) {
        EntityCodec codec = allied[frame.kind(slot) - 1];
        if (codec != null) {
            out.writeBit(true);
            out.writeBit(sameEntity(frame, base, slot));
            writeFields(codec, frame, base, slot, out);
        }
    }

    /** Writes what only the player in a slot may see of itself. */
    public void writePersonal(Frame frame, @Nullable Frame base, int slot, BitBuffer out) {
        if (slot != Frame.NO_SLOT) {
            writeFields(personal, frame, base, slot, out);
        }
    }

    /** Reads a snapshot's entities into a view. After a {@link MalformedException}, the view holds nothing of use. */
    public void read(BitBuffer in, long tick, WorldView base, int ownSlot, WorldView view) {
        boolean plays = ownSlot != Frame.NO_SLOT;
        int slots = MalformedException.inRange(
                in.readGolomb(COUNT_ORDER), plays ? ownSlot + 1 : 0, World.MAX_ENTITIES, "bad slot count");
        view.reset(tick, slots);
        Frame frame = view.frame();
        boolean ownIsDelta = false;
        for (int slot = 0; slot < slots; slot++) {
            if (in.readBit()) {
                readDelta(in, base, frame, slot);
                ownIsDelta |= slot == ownSlot;
            } else if (in.readBit()) {
                frame.rows()[frame.at(slot) + Layout.KIND] = Layout.EMPTY;
            } else if (in.readBit()) {
                readWhole(in, base, frame, slot);
            } else {
                int last = slot + MalformedException.inRange(in.readGolomb(0), 0, slots - slot - 1, "too many held");
                view.hold(slot, last, base);
                slot = last;
            }
        }
        if (layout.hasState() && (!view.fresh(0) || frame.kind(0) != layout.kinds())) {
            throw new MalformedException("the room's fields are missing");
        } else if (plays && (!view.fresh(ownSlot) || frame.kind(ownSlot) != Layout.PLAYER)) {
            throw new MalformedException("the own player is missing");
        } else if (plays) {
            readFields(personal, ownIsDelta, in, base, frame, ownSlot);
            if (layout.steps()) {
                Launch.readAll(in, tick, view);
            }
        }
    }

    private void readDelta(BitBuffer in, WorldView base, Frame frame, int slot) {
        int kind = MalformedException.inRange(
                base.frame().kind(slot), Layout.PLAYER, shared.length, "delta against nothing");
        System.arraycopy(base.frame().rows(), frame.at(slot), frame.rows(), frame.at(slot), layout.width());
        readFields(shared[kind - 1], true, in, base, frame, slot);
        frame.setAppearances(slot, base.frame().appearances(slot));
        readAllied(in, base, frame, slot);
    }

    private void readWhole(BitBuffer in, WorldView base, Frame frame, int slot) {
        int kind = MalformedException.inRange(in.read(kindBits) + 1L, Layout.PLAYER, shared.length, "unknown kind");
        layout.reset(kind, frame.rows(), frame.at(slot));
        frame.rows()[frame.at(slot) + Layout.ID] =
                MalformedException.inRange(in.read(ID_BITS), 1, EntityView.MAX_ID, "bad id");
        readFields(shared[kind - 1], false, in, base, frame, slot);
        frame.setAppearances(slot, in.read(APPEARANCE_BITS));
        readAllied(in, base, frame, slot);
    }

    private void readAllied(BitBuffer in, WorldView base, Frame frame, int slot) {
        EntityCodec codec = allied[frame.kind(slot) - 1];
        if (codec == null) {
            return;
        }
        if (!in.readBit()) {
            codec.reset(frame.rows(), frame.at(slot));
            return;
        }
        boolean delta = in.readBit();
        if (delta && !sameEntity(frame, base.frame(), slot)) {
            throw new MalformedException("delta against nothing");
        }
        readFields(codec, delta, in, base, frame, slot);
    }

    private static void readFields(
            EntityCodec codec, boolean delta, BitBuffer in, WorldView base, Frame frame, int slot) {
        int at = frame.at(slot);
        int age = delta ? (int) (frame.tick() - base.stateTick(slot)) : 0;
        codec.read(
                frame.rows(), at, delta ? new EntityCodec.Baseline(base.frame().rows(), at, age) : codec.initial, in);
    }

    private static void writeFields(EntityCodec codec, Frame frame, @Nullable Frame base, int slot, BitBuffer out) {
        int at = frame.at(slot);
        if (base != null && sameEntity(frame, base, slot)) {
            codec.write(
                    frame.rows(),
                    at,
                    new EntityCodec.Baseline(base.rows(), at, (int) (frame.tick() - base.tick())),
                    out);
        } else {
            codec.write(frame.rows(), at, codec.initial, out);
        }
    }
}
