package dev.backblast.internal.message;

import dev.backblast.internal.sim.Layout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * What a client says that it was drawing when it triggered a shot. One follows the ring for each
 * shot in it, in the order of their inputs and then of their actions. Each has a 1 before it, and a 0 ends the list early.
 *
 * <pre>
 * the earlier snapshot   ticks before the acknowledged one, Exp-Golomb of order 3
 * the later snapshot     ticks after the earlier, Exp-Golomb of order 1; 0 if the scene was beyond the newest
 * the scene's tick       256ths of a tick after the earlier snapshot, Exp-Golomb of order 9
 * the own player         256ths of a tick before the shot's input, Exp-Golomb of order 9
 * its life               6 bits
 * </pre>
 *
 * @param from the tick of the snapshot that the scene was drawn from
 * @param to the tick of the snapshot that it was drawn toward, or {@code from} if there was none
 * @param selfInput the input after which the own player was drawn, with a fraction for a frame between two
 * @param lives which {@linkplain Layout#lives life} the own player was in
 */
public record SceneClaim(double tick, long from, long to, double selfInput, int lives) {
    /** No more are added to a packet whose body has this many bits. */
    private static final int FULL_BITS = 8 * 1000;

    private static final int STEPS = 256;
    private static final int MAX_TICKS = 4000;

    /** Names a shot, in the order in which claims are sent. */
    public static long key(long inputNumber, int action) {
        return inputNumber * Integer.SIZE + action;
    }

    /** Writes the claims of a ring's shots, as far as they are known and fit. */
    public static void writeAll(
            InputRing ring,
            long first,
            long last,
            long acknowledgedTick,
            LongFunction<@Nullable SceneClaim> claims,
            BitBuffer out) {
        for (long key : shots(ring, first, last)) {
            SceneClaim claim = out.length() < FULL_BITS ? claims.apply(key) : null;
            out.writeBit(claim != null);
            if (claim == null) {
                return;
            }
            claim.write(acknowledgedTick, key / Integer.SIZE, out);
        }
    }

    /** Reads them, by {@link #key}. */
    public static Map<Long, SceneClaim> readAll(
            InputRing ring, long first, long last, long acknowledgedTick, BitBuffer in) {
        List<Long> keys = shots(ring, first, last);
        Map<Long, SceneClaim> claims = keys.isEmpty() ? Map.of() : new HashMap<>();
        for (int i = 0; i < keys.size() && in.readBit(); i++) {
            claims.put(keys.get(i), read(acknowledgedTick, keys.get(i) / Integer.SIZE, in));
        }
        return claims;
    }

    private static List<Long> shots(InputRing ring, long first, long last) {
        if (!ring.hasShots(first, last)) {
            return List.of();
        }
        List<Long> keys = new ArrayList<>();
        for (long number = first; number <= last; number++) {
            for (int mask = ring.actionMask(number); mask != 0; mask &= mask - 1) {
                keys.add(key(number, Integer.numberOfTrailingZeros(mask)));
            }
        }
        return keys;
    }

    private void write(long acknowledgedTick, long inputNumber, BitBuffer out) {
        out.writeGolomb((int) Math.max(0, Math.min(MAX_TICKS, acknowledgedTick - from)), 3);
        out.writeGolomb((int) Math.min(MAX_TICKS, to - from), 1);
        writeTicks(tick - from, out);
        writeTicks(inputNumber - selfInput, out);
        out.write(lives, Layout.LIVES_BITS);
    }

    private static SceneClaim read(long acknowledgedTick, long inputNumber, BitBuffer in) {
        long from = acknowledgedTick - in.readGolomb(3);
        long to = from + in.readGolomb(1);
        return new SceneClaim(from + readTicks(in), from, to, inputNumber - readTicks(in), in.read(Layout.LIVES_BITS));
    }

    private static void writeTicks(double ticks, BitBuffer out) {
        out.writeGolomb((int) Math.round(STEPS * Math.max(0, Math.min(MAX_TICKS, ticks))), 9);
    }

    private static double readTicks(BitBuffer in) {
        return (double) in.readGolomb(9) / STEPS;
    }
}
