package dev.backblast.internal.server.core.input;

import dev.backblast.game.Schema;
import dev.backblast.internal.message.Event;
import dev.backblast.internal.message.InputRing;
import dev.backblast.internal.message.Verdict;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.server.core.ServerCounters;
import dev.backblast.internal.sim.LenientRateLimiter;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Tuple;
import java.util.ArrayDeque;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Gives each rise of one client's shot counters exactly one verdict, in order.
 *
 * <p>A claim waits for the tick that consumes its input's number. If that tick has passed, it is judged at once, with
 * the input that carried it. So a late input loses its movement, but never its shot.
 */
public final class ShotJudge {
    /** The most claims that wait. With more, the client's further inputs are left for it to send again. */
    private static final int MAX_CLAIMS = 128;

    /** A verdict, and the input of the shot that it is about. */
    public record Ruling(Event.Judged event, Tuple input) {}

    /** One shot, or else a number of shots whose inputs were {@code lost}. */
    private record Claim(long inputNumber, Tuple input, int action, int counter, int lost) {}

    private final Schema schema;
    private final LenientRateLimiter[] limiters;
    private final int[] counters;
    private final ServerCounters totals;
    private final ArrayDeque<Claim> waiting = new ArrayDeque<>();

    public ShotJudge(LoadedGame game, int leniencyTicks, ServerCounters totals) {
        this.schema = game.schema();
        this.totals = totals;
        this.limiters = schema.actions().stream()
                .map(action -> new LenientRateLimiter(game.cooldownTicks(action), leniencyTicks))
                .toArray(LenientRateLimiter[]::new);
        this.counters = new int[limiters.length];
        Arrays.fill(counters, Wire.SHOTS_AT_START);
    }

    /** Notes the claims in new inputs, and returns the number of the last input that there was room for. */
    public long receive(InputRing packet, long first, long last) {
        long number = first;
        for (; number <= last && waiting.size() + 2 * counters.length <= MAX_CLAIMS; number++) {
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

    /** Judges the oldest claim, or returns null if it is for a later input than this tick consumed. */
    public @Nullable Ruling next(long playedInput, long tick, boolean alive) {
        Claim claim = waiting.peekFirst();
        if (claim == null || claim.inputNumber > playedInput) {
            return null;
        }
        waiting.removeFirst();
        Verdict verdict = verdict(claim, tick, alive);
        totals.shots[verdict.code()] += Math.max(1, claim.lost);
        return new Ruling(new Event.Judged(claim.action, verdict, claim.counter), claim.input);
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
        Tuple input = new Tuple(schema.input());
        packet.get(number, input);
        waiting.addLast(new Claim(number, input, action, counter, lost));
    }
}
