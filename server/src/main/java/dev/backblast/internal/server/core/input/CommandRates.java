package dev.backblast.internal.server.core.input;

import dev.backblast.game.Kind;
import dev.backblast.game.Schema;
import dev.backblast.internal.sim.LoadedGame;
import java.util.HashMap;
import java.util.Map;

/** One member's allowance of each kind of command. It fills at the kind's rate, and holds a second's worth. */
public final class CommandRates {
    private final Schema schema;
    private final int tickRate;

    /** For each kind: when its allowance will be full again, in ticks times its rate. */
    private final Map<Kind, Long> fullAt = new HashMap<>();

    public CommandRates(LoadedGame game) {
        this.schema = game.schema();
        this.tickRate = game.tickRate();
    }

    boolean tryTake(Kind kind, long tick) {
        int rate = schema.perSecond(kind);
        long now = tick * rate;
        long after = Math.max(now, fullAt.getOrDefault(kind, now)) + tickRate;
        if (after - now > (long) rate * tickRate) {
            return false;
        }
        fullAt.put(kind, after);
        return true;
    }
}
