package dev.backblast.internal.server.core.world;

import dev.backblast.game.EntityView;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * One room's ids and turns. None comes from a counter or a stream of chance, so what a member is told does not depend on
 * what was done out of its sight.
 *
 * <p>An id is drawn by the tick, from the <em>lane</em> of the player whose coming, command or action makes the entity, or
 * else from the room's. Lanes share no ids, so no player's entity takes the id that another's would have had. The room's
 * secret shuffles all ids, so that none shows its lane.
 */
final class Lots {
    static final int ROOM_LANE = 0;
    static final int PLAYER_LANES = 24;

    private static final int IDS = EntityView.MAX_ID + 1;
    private static final int IDS_IN_A_LANE = 2048;
    private static final int IDS_OF_PLAYERS = PLAYER_LANES * IDS_IN_A_LANE;

    /** A lane in which so many draws fail is nearly full, and borrows from all the others. */
    private static final int DRAWS_IN_LANE = 16;

    /** So many other ids are given out, at least, between an entity's end and the next use of its id. */
    private static final int REST = 1 << 14;

    private final long secret;
    private final BitSet taken = new BitSet();

    // The ids of entities that have ended during this period of rest, and during the one before.
    private BitSet ended = new BitSet();
    private BitSet endedBefore = new BitSet();
    private int givenInPeriod;

    /** This tick's draws, for each lane and kind. */
    private final Map<Long, SplittableRandom> draws = new HashMap<>();

    private long drawsTick;

    /** No id up to {@code reserved} is given out. */
    Lots(long secret, int reserved) {
        this.secret = secret;
        taken.set(0, reserved + 1);
    }

    /** A player's place in the order of a tick's actions. */
    long turn(long tick, int playerId) {
        return hash(tick, playerId);
    }

    int takeId(long tick, int lane, int kind) {
        if (++givenInPeriod == REST) {
            taken.andNot(endedBefore);
            endedBefore = ended;
            ended = new BitSet();
            givenInPeriod = 0;
        }
        if (tick != drawsTick) {
            drawsTick = tick;
            draws.clear();
        }
        SplittableRandom draw = draws.computeIfAbsent(hash(~tick, lane) + kind, seed -> new SplittableRandom(seed));
        int id = 0;
        for (int failed = 0; taken.get(id); failed++) {
            id = shuffled(failed < DRAWS_IN_LANE ? drawFrom(lane, draw) : draw.nextInt(IDS));
        }
        taken.set(id);
        return id;
    }

    void returnId(int id) {
        ended.set(id);
    }

    private static int drawFrom(int lane, SplittableRandom draw) {
        return lane == ROOM_LANE
                ? draw.nextInt(IDS_OF_PLAYERS, IDS)
                : (lane - 1) * IDS_IN_A_LANE + draw.nextInt(IDS_IN_A_LANE);
    }

    /** Each round swaps the two bytes and changes one by the other, so no two numbers give the same. */
    private int shuffled(int number) {
        int id = number;
        for (int round = 0; round < 4; round++) {
            int low = id & 0xFF;
            id = (low << Byte.SIZE) | (((id >> Byte.SIZE) ^ (int) hash(Long.MIN_VALUE + round, low)) & 0xFF);
        }
        return id;
    }

    private long hash(long tick, long other) {
        return new SplittableRandom(new SplittableRandom(secret ^ tick).nextLong() ^ other).nextLong();
    }
}
