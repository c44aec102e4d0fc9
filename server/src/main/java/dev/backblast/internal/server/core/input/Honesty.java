package dev.backblast.internal.server.core.input;

import dev.backblast.game.Action;
import dev.backblast.internal.sim.LenientRateLimiter;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Row;
import java.util.Arrays;
import java.util.List;

/**
 * Tells whether a client's own limiter could have made its shots, going by their input numbers, which no network can
 * change. This decides only who may wait for the server's limiter. That one bounds everybody.
 */
final class Honesty {
    /** How long a client may go on with a cooldown that has changed, before it hears of that or stops firing. */
    private static final int DOUBT_SECONDS = 3;

    private static final int DISTRUST_SECONDS = 10;

    private final LoadedGame game;
    private final LenientRateLimiter[] limiters;

    /** A hash of the player's cooldowns, or 0 before the first look. */
    private long cooldowns;

    // Both are input numbers.
    private long doubtUntil = Long.MIN_VALUE;
    private long distrustUntil = Long.MIN_VALUE;

    Honesty(LoadedGame game) {
        this.game = game;
        limiters = new LenientRateLimiter[game.schema().actions().size()];
        Arrays.setAll(limiters, unused -> freshLimiter());
    }

    /** Looks for a change of a living player's cooldowns, after which the client may believe in others for a while. */
    void watch(Row player, long playedInput) {
        List<Action> actions = game.schema().actions();
        long now = 1;
        for (int i = 0; i < actions.size(); i++) {
            now = 1_000_003 * now + player.cooldown(game.game(), actions.get(i)).hashCode();
        }
        if (now != cooldowns && cooldowns != 0) {
            doubtUntil = playedInput + (long) DOUBT_SECONDS * game.tickRate();
        }
        cooldowns = now;
    }

    /** Takes the next shot of an action. A client that could not have made it is distrusted. */
    boolean couldHaveMade(int action, long inputNumber, long cooldownParts) {
        if (inputNumber < doubtUntil && trusts(inputNumber)) {
            limiters[action] = freshLimiter();
            return true;
        }
        boolean could = limiters[action].tryAcquire(inputNumber, cooldownParts);
        if (!could) {
            distrust(inputNumber);
        }
        return could;
    }

    void distrust(long inputNumber) {
        distrustUntil = Math.max(distrustUntil, inputNumber + (long) DISTRUST_SECONDS * game.tickRate());
    }

    boolean trusts(long inputNumber) {
        return inputNumber >= distrustUntil;
    }

    /** A shot may follow one that had to queue on the client, and each of the two is rounded to a tick. */
    private LenientRateLimiter freshLimiter() {
        return new LenientRateLimiter(game.queueingTicks() + 1);
    }
}
