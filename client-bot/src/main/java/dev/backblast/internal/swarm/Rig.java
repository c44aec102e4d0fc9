package dev.backblast.internal.swarm;

import dev.backblast.internal.bot.BotSpec;
import dev.backblast.internal.swarm.token.TokenSource;
import java.util.Map;

/**
 * What a run is carried out with.
 *
 * @param specs each group's kind of bot, by the group's name
 * @param session sets this run's client ids apart from those of any other that a server may see
 * @param joinsPerSecond the most handshakes that this process starts
 */
record Rig(Driver driver, TokenSource tokens, Map<String, BotSpec> specs, long seed, int session, int joinsPerSecond) {
    private static final int SEAT_BITS = 20;
    private static final int ATTEMPT_BITS = 20;

    /** Seats are numbered over all shards, so no two bots of a run share an id. */
    long clientId(int seat, long attempt) {
        long id = ((long) session << SEAT_BITS | seat) << ATTEMPT_BITS | (attempt & (1 << ATTEMPT_BITS) - 1);
        return id & Long.MAX_VALUE;
    }
}
