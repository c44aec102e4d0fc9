package dev.backblast.internal.server.core;

import dev.backblast.game.Action;
import dev.backblast.game.Kind;
import dev.backblast.game.Schema;
import dev.backblast.game.Values;
import dev.backblast.internal.message.InputRing;
import dev.backblast.internal.message.Verdict;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.sim.LenientRateLimiter;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Tuple;
import java.util.ArrayDeque;
import java.util.Arrays;

/**
 * Gives each rise of one client's shot counters exactly one verdict, in order.
 *
 * <p>A claim waits for the tick that consumes its input's number. If that tick has passed, it is judged at once, with
 * the input that carried it. So a late input loses its movement, but never its shot.
 */
final class ShotJudge {
    /** Carries out verdicts. */
    interface Court {
        boolean alive();

        void act(Action action, Values input);

        void announce(int action, Verdict verdict, int counter);
    }

    /** The most claims that wait. With more, the client's further inputs are left for it to send again. */
    private static final int MAX_CLAIMS = 128;

    private static final class Claim {
        final Tuple input;
        long inputNumber;
        int action;
        int counter;
        int lost;

        Claim(Kind inputKind) {
            input = new Tuple(inputKind);
        }
    }

    private final Schema schema;
    private final LenientRateLimiter[] limiters;
    private final int[] counters;
    private final ServerCounters totals;
    private final ArrayDeque<Claim> waiting = new ArrayDeque<>();
    private final ArrayDeque<Claim> spare = new ArrayDeque<>();

    /** The size of the queue, known without a trip to it: most ticks bring no shot. */
    private int claims;

    ShotJudge(LoadedGame game, int leniencyTicks, ServerCounters totals) {
        this.schema = game.schema();
        this.totals = totals;
        this.limiters = schema.actions().stream()
                .map(action -> new LenientRateLimiter(game.cooldownTicks(action), leniencyTicks))
                .toArray(LenientRateLimiter[]::new);
        this.counters = new int[limiters.length];
        Arrays.fill(counters, Wire.SHOTS_AT_START);
    }

    /** Notes the claims in new inputs, and returns the number of the last input that there was room for. */
    long receive(InputRing packet, long first, long last) {
        long number = first;
        for (; number <= last && claims + 2 * counters.length <= MAX_CLAIMS; number++) {
            for (int action = 0; action < counters.length; action++) {
                int before = packet.shots(number - 1, action);
                int after = packet.shots(number, action);
                if (before != counters[action]) {
                    claim(packet, number, action, before, Wire.shotsBetween(counters[action], before));
                }
                if (after != before) {
                    claim(packet, number, action, after, 0);
                }
                counters[action] = after;
            }
        }
        return number - 1;
    }

    /** The input number of the oldest claim that waits, or {@link Long#MAX_VALUE}. */
    long firstClaim() {
        return claims == 0 ? Long.MAX_VALUE : waiting.getFirst().inputNumber;
    }

    /** Judges the claims of all inputs up to the one that this tick consumed. */
    void judge(long playedInput, long tick, Court court) {
        while (firstClaim() <= playedInput) {
            Claim claim = waiting.removeFirst();
            claims--;
            Verdict verdict = verdict(claim, tick, court.alive());
            totals.shots[verdict.code()] += Math.max(1, claim.lost);
            court.announce(claim.action, verdict, claim.counter);
            if (verdict == Verdict.SPAWNED) {
                court.act(schema.actions().get(claim.action), claim.input);
            }
            spare.addLast(claim);
        }
    }

    private Verdict verdict(Claim claim, long tick, boolean alive) {
        if (claim.lost > 0) {
            return Verdict.LOST;
        }
        if (!alive) {
            return Verdict.VOID;
        }
        return limiters[claim.action].tryAcquire(tick) ? Verdict.SPAWNED : Verdict.REFUSED;
    }

    private void claim(InputRing packet, long number, int action, int counter, int lost) {
        Claim claim = spare.isEmpty() ? new Claim(schema.input()) : spare.removeLast();
        packet.get(number, claim.input);
        claim.inputNumber = number;
        claim.action = action;
        claim.counter = counter;
        claim.lost = lost;
        waiting.addLast(claim);
        claims++;
    }
}
