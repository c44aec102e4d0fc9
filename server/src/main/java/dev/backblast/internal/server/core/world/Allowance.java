package dev.backblast.internal.server.core.world;

import dev.backblast.game.Kind;
import dev.backblast.internal.sim.LenientRateLimiter;
import dev.backblast.internal.sim.LoadedGame;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** How often one member may act and command. It outlasts the member's connections, or rejoining would reset it. */
public final class Allowance {
    private final LoadedGame game;
    private final LenientRateLimiter[] limiters;
    private final long[] firedTicks;

    /** For each kind of command: when its allowance will be full again, in ticks times its rate. */
    private final Map<Kind, Long> fullAt = new HashMap<>();

    Allowance(LoadedGame game) {
        this.game = game;
        this.limiters = game.schema().actions().stream()
                .map(action -> new LenientRateLimiter(game.cooldownTicks(action), 0))
                .toArray(LenientRateLimiter[]::new);
        this.firedTicks = new long[limiters.length];
        Arrays.fill(firedTicks, Long.MIN_VALUE / 2);
    }

    public void setLeniency(int action, int ticks) {
        limiters[action].setLeniency(ticks);
    }

    /** Takes one shot, if the limiter allows it and the last was at least {@code spacingTicks} ago. */
    public boolean tryShoot(int action, int spacingTicks, long tick) {
        boolean allowed = tick - firedTicks[action] >= spacingTicks && limiters[action].tryAcquire(tick);
        firedTicks[action] = allowed ? tick : firedTicks[action];
        return allowed;
    }

    /** Takes one command. A kind's allowance fills at its rate, and holds a second's worth. */
    public boolean tryCommand(Kind kind, long tick) {
        int rate = game.schema().perSecond(kind);
        long now = tick * rate;
        long after = Math.max(now, fullAt.getOrDefault(kind, now)) + game.tickRate();
        if (after - now > (long) rate * game.tickRate()) {
            return false;
        }
        fullAt.put(kind, after);
        return true;
    }
}
