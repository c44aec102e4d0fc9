package dev.backblast.internal.message;

import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.game.World;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.Layout;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The entities of a snapshot, slot by slot. Bits are listed in the order written.
 *
 * <pre>
 * slot count     Exp-Golomb, order 4
 * for each slot  1    delta                    against the entity that the baseline has here
 *                01                            empty
 *                001  kind, id, whole fields   an entity that the baseline lacks
 *                000                           held: there was no room for news of it
 * own player     its owner-only fields, whole or as a delta as its slot was
 * </pre>
 *
 * <p>A slot's bits are the same for every client with the same baseline, so the server codes them once.
 */
public final class WorldCodec {
    /** What a slot costs when it is left out. */
    public static final int HELD_BITS = 3;

    private static final int COUNT_ORDER = 4;
    private static final int ID_BITS = BitBuffer.width(EntityView.MAX_ID);

    private final Layout layout;
    private final EntityCodec[] shared;
    private final EntityCodec personal;
    private final int kindBits;

    public WorldCodec(Layout layout) {
        this.layout = layout;
        int kinds = layout.schema().entities().size();
        shared = IntStream.rangeClosed(Layout.PLAYER, kinds)
                .mapToObj(kind -> new EntityCodec(layout, kind, Field.Visibility.EVERYONE))
                .toArray(EntityCodec[]::new);
        personal = new EntityCodec(layout, Layout.PLAYER, Field.Visibility.OWNER);
        kindBits = BitBuffer.width(kinds - 1);
    }

    public static void writeSlotCount(Frame frame, BitBuffer out) {
        out.writeGolomb(frame.slots(), COUNT_ORDER);
    }

    public static void writeEmpty(BitBuffer out) {
        out.write(0b10, 2);
    }

    public static void writeHeld(BitBuffer out) {
        out.write(0b000, HELD_BITS);
    }

    /** Writes a slot as everyone sees it. */
    public void writeSlot(Frame frame, @Nullable Frame base, int slot, BitBuffer out) {
        int kind = frame.kind(slot);
        if (kind == Layout.EMPTY) {
            writeEmpty(out);
            return;
        }
        if (base != null && sameEntity(frame, base, slot)) {
            out.writeBit(true);
        } else {
            out.write(0b100, 3);
            out.write(kind - 1, kindBits);
            out.write(frame.id(slot), ID_BITS);
        }
        writeFields(shared[kind - 1], frame, base, slot, out);
    }

    /** Writes what only the player in a slot may see of itself. */
    public void writePersonal(Frame frame, @Nullable Frame base, int slot, BitBuffer out) {
        writeFields(personal, frame, base, slot, out);
    }

    /** Reads a snapshot's entities into a view. After a {@link MalformedException}, the view holds nothing of use. */
    public void read(BitBuffer in, long tick, WorldView base, int ownSlot, WorldView view) {
        int slots = MalformedException.inRange(
                in.readGolomb(COUNT_ORDER), ownSlot + 1, World.MAX_ENTITIES, "bad slot count");
        view.reset(tick, slots);
        int[] rows = view.frame().rows();
        boolean ownIsDelta = false;
        for (int slot = 0; slot < slots; slot++) {
            int at = view.frame().at(slot);
            if (in.readBit()) {
                int kind = MalformedException.inRange(
                        base.frame().kind(slot), Layout.PLAYER, shared.length, "delta against nothing");
                System.arraycopy(base.frame().rows(), at, rows, at, layout.width());
                shared[kind - 1].readDelta(rows, at, base.frame().rows(), at, (int) (tick - base.stateTick(slot)), in);
                ownIsDelta |= slot == ownSlot;
            } else if (in.readBit()) {
                rows[at + Layout.KIND] = Layout.EMPTY;
            } else if (in.readBit()) {
                int kind = MalformedException.inRange(
                        in.read(kindBits) + 1L, Layout.PLAYER, shared.length, "unknown kind");
                layout.reset(kind, rows, at);
                rows[at + Layout.ID] = MalformedException.inRange(in.read(ID_BITS), 1, EntityView.MAX_ID, "bad id");
                shared[kind - 1].readWhole(rows, at, in);
            } else {
                view.hold(slot, base);
            }
        }
        if (!view.fresh(ownSlot) || view.frame().kind(ownSlot) != Layout.PLAYER) {
            throw new MalformedException("the own player is missing");
        }
        int at = view.frame().at(ownSlot);
        if (ownIsDelta) {
            personal.readDelta(rows, at, base.frame().rows(), at, (int) (tick - base.stateTick(ownSlot)), in);
        } else {
            personal.readWhole(rows, at, in);
        }
    }

    private static void writeFields(EntityCodec codec, Frame frame, @Nullable Frame base, int slot, BitBuffer out) {
        int at = frame.at(slot);
        if (base != null && sameEntity(frame, base, slot)) {
            codec.writeDelta(frame.rows(), at, base.rows(), at, (int) (frame.tick() - base.tick()), out);
        } else {
            codec.writeWhole(frame.rows(), at, out);
        }
    }

    private static boolean sameEntity(Frame frame, Frame base, int slot) {
        return frame.id(slot) == base.id(slot) && frame.kind(slot) == base.kind(slot);
    }
}
