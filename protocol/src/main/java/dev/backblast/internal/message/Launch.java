package dev.backblast.internal.message;

import dev.backblast.game.EntityView;
import dev.backblast.game.Spawner;
import dev.backblast.game.World;
import java.util.ArrayList;
import java.util.List;

/**
 * Tells a player that an entity is its own, and which of its shots made it. A snapshot has one for each such entity that
 * it carries and its baseline lacks, so neither arrives without the other.
 *
 * <pre>
 * each    1, id (16 bits), then
 *           0   the shot was an earlier connection's
 *           1   place in the launch (4 bits), shot counter (12 bits), action (3 bits), and how many ticks before the
 *               snapshot it was launched (Exp-Golomb, order 3)
 * end     0, and then 1 if the snapshot had no room for some other such entity
 * </pre>
 *
 * @param key the {@link #key} of the shot and the place, or {@link #NO_SHOT}
 * @param tick on which it was launched
 */
public record Launch(int id, int key, long tick) {
    public static final int NO_SHOT = -1;

    /** What an empty list takes. */
    public static final int END_BITS = 2;

    private static final int PLACE_BITS = BitBuffer.width(Spawner.MAX_PER_SHOT - 1);
    private static final int KEY_BITS = 3 + Wire.SHOT_BITS + PLACE_BITS;
    private static final int ID_BITS = BitBuffer.width(EntityView.MAX_ID);
    private static final int AGE_ORDER = 3;
    private static final int MAX_AGE = 1 << 20;

    /** Names one entity among all that a connection has under way. */
    public static int key(int action, int counter, int place) {
        return ((action << Wire.SHOT_BITS | Wire.shotsBetween(0, counter)) << PLACE_BITS) | place;
    }

    /** Whether it is one of a shot's entities. */
    public boolean isOf(int action, int counter) {
        return key >> PLACE_BITS == key(action, counter, 0) >> PLACE_BITS;
    }

    /** What it adds to the snapshot of a tick. */
    public int bits(long snapshotTick) {
        return 2 + ID_BITS + (key == NO_SHOT ? 0 : KEY_BITS + BitBuffer.golombBits(age(snapshotTick), AGE_ORDER));
    }

    public static void writeAll(List<Launch> launches, boolean othersWait, long snapshotTick, BitBuffer out) {
        for (Launch launch : launches) {
            out.writeBit(true);
            out.write(launch.id, ID_BITS);
            out.writeBit(launch.key != NO_SHOT);
            if (launch.key != NO_SHOT) {
                out.write(launch.key, KEY_BITS);
                out.writeGolomb(launch.age(snapshotTick), AGE_ORDER);
            }
        }
        out.writeBit(false);
        out.writeBit(othersWait);
    }

    static void readAll(BitBuffer in, long snapshotTick, WorldView view) {
        List<Launch> launches = new ArrayList<>();
        while (in.readBit()) {
            MalformedException.inRange(launches.size() + 1L, 1, World.MAX_PREDICTED, "too many launches");
            int id = in.read(ID_BITS);
            launches.add(
                    in.readBit()
                            ? new Launch(id, in.read(KEY_BITS), snapshotTick - in.readGolomb(AGE_ORDER))
                            : new Launch(id, NO_SHOT, snapshotTick));
        }
        view.launches = launches;
        view.launchesWait = in.readBit();
    }

    private int age(long snapshotTick) {
        return (int) Math.min(snapshotTick - tick, MAX_AGE);
    }
}
