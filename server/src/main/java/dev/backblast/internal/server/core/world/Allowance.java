package dev.backblast.internal.server.core.world;

import dev.backblast.game.Kind;
import dev.backblast.internal.sim.LenientRateLimiter;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Ticks;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** How often one member may act and command. It outlasts the member's connections, or rejoining would reset it. */
public final class Allowance {
    private final LoadedGame game;
    private final LenientRateLimiter[] limiters;

    /** These keep shots apart, since the leniency alone would let a fast weapon land several on one tick. */
    private final LenientRateLimiter[] spacers;

    /** For each kind of command: when its allowance will be full again, in ticks times its rate. */
    private final Map<Kind, Long> fullAt = new HashMap<>();

    Allowance(LoadedGame game) {
        this.game = game;
        limiters = new LenientRateLimiter[game.schema().actions().size()];
        spacers = new LenientRateLimiter[limiters.length];
        Arrays.setAll(limiters, unused -> new LenientRateLimiter(0));
        Arrays.setAll(spacers, unused -> new LenientRateLimiter(0));
    }

    public void setLeniency(int action, int ticks) {
        limiters[action].setLeniency(ticks);
    }

    /** The first tick on which the limiter allows an action. */
    public long readyTick(int action) {
        return limiters[action].readyTick();
    }

    /** Takes one shot, if the limiter allows it and the last was half a cooldown ago. */
    public boolean tryShoot(int action, long cooldownParts, long tick) {
        // Whole ticks, unless those would leave shots that are late too little to catch up with.
        long spacing = Math.min(Ticks.roundedUp(cooldownParts / 2) * Ticks.PARTS, cooldownParts * 2 / 3);
        return tick >= spacers[action].readyTick()
                && limiters[action].tryAcquire(tick, cooldownParts)
                && spacers[action].tryAcquire(tick, spacing);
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
