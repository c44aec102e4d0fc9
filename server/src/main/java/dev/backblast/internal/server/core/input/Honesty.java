package dev.backblast.internal.server.core.input;

import dev.backblast.game.Action;
import dev.backblast.internal.message.SceneClaim;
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
    private static final int DISTRUST_SECONDS = 10;
    private static final long NEVER = Long.MIN_VALUE;

    private final LoadedGame game;
    private final LenientRateLimiter[] limiters;

    /** A hash of the player's cooldowns, or 0 before the first look. */
    private long cooldowns;

    /** A client that has no snapshot after this tick may believe in other cooldowns than the server. */
    private long doubtUntilTick = NEVER;

    private long distrustUntilInput = NEVER;

    Honesty(LoadedGame game) {
        this.game = game;
        limiters = new LenientRateLimiter[game.schema().actions().size()];
        Arrays.setAll(limiters, unused -> freshLimiter());
    }

    /** Looks for a change of a living player's cooldowns. A client's prediction takes it up within a second of hearing it. */
    void watch(Row player, long tick) {
        List<Action> actions = game.schema().actions();
        long now = 1;
        for (int i = 0; i < actions.size(); i++) {
            now = 1_000_003 * now + player.cooldown(game.game(), actions.get(i)).hashCode();
        }
        if (now != cooldowns && cooldowns != 0) {
            doubtUntilTick = tick + game.tickRate();
        }
        cooldowns = now;
    }

    /** Takes the next shot of an action. A client that could not have made it is distrusted. */
    boolean couldHaveMade(ShotJudge.Claim claim, long playedInput, long cooldownParts) {
        int action = claim.action();
        long inputNumber = claim.inputNumber();
        SceneClaim scene = claim.scene();
        // The moves of late inputs were never played here, and may have changed a cooldown that is known to vary.
        boolean inDoubt =
                doubtUntilTick != NEVER && (scene == null || scene.to() <= doubtUntilTick || inputNumber < playedInput);
        if (inDoubt && trusts(inputNumber)) {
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
        distrustUntilInput = Math.max(distrustUntilInput, inputNumber + (long) DISTRUST_SECONDS * game.tickRate());
    }

    boolean trusts(long inputNumber) {
        return inputNumber >= distrustUntilInput;
    }

    /** A shot may follow one that had to queue on the client, and each of the two is rounded to a tick. */
    private LenientRateLimiter freshLimiter() {
        return new LenientRateLimiter(game.queueingTicks() + 1);
    }
}
