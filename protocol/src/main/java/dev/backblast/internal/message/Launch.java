package dev.backblast.internal.message;

import dev.backblast.game.EntityView;
import dev.backblast.game.Spawner;
import dev.backblast.game.World;
import java.util.ArrayList;
import java.util.List;

/**
 * Tells a player that an entity is its own, and which of its shots made it. A snapshot has one for each such entity that
 * its baseline lacks, so the entity never arrives without it.
 *
 * <pre>
 * each    1, id (16 bits), then
 *           0   the shot was an earlier connection's
 *           1   place in the launch (4 bits), shot counter (12 bits), action (3 bits), and how many ticks before the
 *               snapshot it was launched (Exp-Golomb, order 3)
 * end     0
 * </pre>
 *
 * @param key the {@link #key} of the shot and the place, or {@link #NO_SHOT}
 * @param tick on which it was launched
 */
public record Launch(int id, int key, long tick) {
    public static final int NO_SHOT = -1;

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

    public static void writeAll(List<Launch> launches, long snapshotTick, BitBuffer out) {
        for (Launch launch : launches) {
            out.writeBit(true);
            out.write(launch.id, ID_BITS);
            out.writeBit(launch.key != NO_SHOT);
            if (launch.key != NO_SHOT) {
                out.write(launch.key, KEY_BITS);
                out.writeGolomb((int) Math.min(snapshotTick - launch.tick, MAX_AGE), AGE_ORDER);
            }
        }
        out.writeBit(false);
    }

    static List<Launch> readAll(BitBuffer in, long snapshotTick) {
        List<Launch> launches = new ArrayList<>();
        while (in.readBit()) {
            MalformedException.inRange(launches.size() + 1L, 1, World.MAX_PREDICTED, "too many launches");
            int id = in.read(ID_BITS);
            launches.add(
                    in.readBit()
                            ? new Launch(id, in.read(KEY_BITS), snapshotTick - in.readGolomb(AGE_ORDER))
                            : new Launch(id, NO_SHOT, snapshotTick));
        }
        return launches;
    }
}
