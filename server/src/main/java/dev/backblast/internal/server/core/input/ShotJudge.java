package dev.backblast.internal.server.core.input;

import dev.backblast.game.Action;
import dev.backblast.internal.message.Event;
import dev.backblast.internal.message.InputRing;
import dev.backblast.internal.message.SceneClaim;
import dev.backblast.internal.message.Verdict;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.server.core.ServerCounters;
import dev.backblast.internal.server.core.world.Allowance;
import dev.backblast.internal.server.core.world.RoomMember;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.StrictRateLimiter;
import dev.backblast.internal.sim.Ticks;
import dev.backblast.internal.sim.Tuple;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives each rise of one client's shot counters exactly one verdict, in the order of each action's shots.
 *
 * <p>A claim waits for the tick that consumes its input's number. If that tick has passed, it is judged at once, with
 * the input that carried it. So a late input loses its movement, but never its shot.
 */
public final class ShotJudge {
    /** The most claims that wait. With more, the client's further inputs are left for it to send again. */
    private static final int MAX_CLAIMS = 128;

    private static final Comparator<Weapon> BY_OLDEST_CLAIM =
            Comparator.comparingLong(Weapon::oldestInput).thenComparingInt(weapon -> weapon.action);

    /** A verdict, with the input of its shot, and what the client says that it was drawing. */
    public record Ruling(
            Event.Judged event,
            long inputNumber,
            Tuple input,
            @Nullable SceneClaim scene) {}

    private final LoadedGame game;
    private final RoomMember shooter;
    private final ServerCounters totals;
    private final Weapon[] weapons;
    private final Weapon[] oldestClaimFirst;
    private int claims;
    private long newestInput = Wire.FIRST_INPUT - 1;

    ShotJudge(LoadedGame game, RoomMember shooter, Duration leniency, ServerCounters totals) {
        this.game = game;
        this.shooter = shooter;
        this.totals = totals;
        this.weapons = new Weapon[game.schema().actions().size()];
        Arrays.setAll(weapons, index -> {
            Action action = game.schema().actions().get(index);
            int leniencyTicks = Ticks.within(game.schema().leniency(action).orElse(leniency), game.tickRate());
            return new Weapon(index, game.cooldownTicks(action), leniencyTicks, shooter.allowance());
        });
        oldestClaimFirst = weapons.clone();
    }

    /** Withdraws every action's leniency, or gives it back. */
    public void setLenient(boolean lenient) {
        for (Weapon weapon : weapons) {
            weapon.setLenient(lenient);
        }
    }

    /** Notes the claims in new inputs, and returns the number of the last input that there was room for. */
    public long receive(InputRing packet, long first, long last, Map<Long, SceneClaim> scenes) {
        long number = first;
        if (first == newestInput + 1 && first <= last && claims == 0 && !packet.hasShots(first, last)) {
            number = last + 1; // Most packets bring no shot.
        }
        for (; number <= last && claims + 2 * weapons.length <= MAX_CLAIMS; number++) {
            for (int action = 0; action < weapons.length; action++) {
                Weapon weapon = weapons[action];
                int before = packet.shots(number - 1, action);
                int after = packet.shots(number, action);
                if (before != weapon.counter) {
                    claim(weapon, packet, number, before, Wire.shotsBetween(weapon.counter, before), null);
                }
                if (after != before) {
                    claim(weapon, packet, number, after, 0, scenes.get(SceneClaim.key(number, action)));
                }
                weapon.counter = after;
            }
        }
        newestInput = Math.max(newestInput, number - 1);
        return number - 1;
    }

    /** The next verdict of this tick, in the order of the inputs, or null when every claim that is left has to wait. */
    public @Nullable Ruling next(long playedInput, long tick) {
        if (claims == 0) {
            return null;
        }
        Arrays.sort(oldestClaimFirst, BY_OLDEST_CLAIM);
        for (Weapon weapon : oldestClaimFirst) {
            Claim claim = weapon.waiting.peekFirst();
            Verdict verdict = claim == null || claim.inputNumber > playedInput
                    ? null
                    : weapon.judge(claim, playedInput, tick, allows(weapon));
            if (claim != null && verdict != null) {
                weapon.waiting.removeFirst();
                claims--;
                totals.shots[verdict.code()] += Math.max(1, claim.lost);
                return new Ruling(
                        new Event.Judged(tick, weapon.action, verdict, claim.counter),
                        claim.inputNumber,
                        claim.input,
                        claim.scene);
            }
        }
        return null;
    }

    private boolean allows(Weapon weapon) {
        return !shooter.isSpectator()
                && shooter.row().allows(game.game(), game.schema().actions().get(weapon.action));
    }

    private void claim(
            Weapon weapon, InputRing packet, long number, int counter, int lost, @Nullable SceneClaim scene) {
        Tuple input = new Tuple(game.schema().input());
        packet.get(number, input);
        weapon.waiting.addLast(
                new Claim(number, input, counter, lost, lost > 0 || weapon.honest.tryAcquire(number), scene));
        claims++;
    }

    /** One shot, or else a number of shots whose inputs were {@code lost}. */
    private static final class Claim {
        final long inputNumber;
        final Tuple input;
        final int counter;
        final int lost;
        final boolean plausible;
        final @Nullable SceneClaim scene;
        long dueTick = Long.MAX_VALUE;

        Claim(long inputNumber, Tuple input, int counter, int lost, boolean plausible, @Nullable SceneClaim scene) {
            this.scene = scene;
            this.inputNumber = inputNumber;
            this.input = input;
            this.counter = counter;
            this.lost = lost;
            this.plausible = plausible;
        }
    }

    /**
     * One action's limits. The lenient limiter alone would let a fast weapon land several shots on one tick. So a claim
     * that the client's own limiter could not have made is refused, and shots that arrive bunched are held apart.
     */
    private static final class Weapon {
        final int action;
        final ArrayDeque<Claim> waiting = new ArrayDeque<>();
        final StrictRateLimiter honest;
        final Allowance allowance;
        final int cooldownTicks;
        final int leniencyTicks;
        final int spacingTicks;

        /** How long a shot may wait for the limiter. One of a slow weapon would make all that follow it late. */
        int patienceTicks;

        int counter = Wire.SHOTS_AT_START;

        Weapon(int action, int cooldownTicks, int leniencyTicks, Allowance allowance) {
            this.action = action;
            this.cooldownTicks = cooldownTicks;
            this.leniencyTicks = leniencyTicks;
            honest = new StrictRateLimiter(cooldownTicks);
            this.allowance = allowance;
            spacingTicks = (cooldownTicks + 1) / 2;
            setLenient(true);
        }

        void setLenient(boolean lenient) {
            int granted = lenient ? leniencyTicks : 0;
            allowance.setLeniency(action, granted);
            patienceTicks = cooldownTicks < 2 * granted ? 2 * granted : 0;
        }

        long oldestInput() {
            return waiting.isEmpty() ? Long.MAX_VALUE : waiting.getFirst().inputNumber;
        }

        /** Returns null to hold the shot. */
        @Nullable
        Verdict judge(Claim claim, long playedInput, long tick, boolean allowed) {
            for (Claim due : waiting) {
                due.dueTick = due.inputNumber <= playedInput ? Math.min(due.dueTick, tick) : due.dueTick;
            }
            if (claim.lost > 0) {
                return Verdict.LOST;
            } else if (!allowed) {
                return Verdict.VOID;
            } else if (!claim.plausible) {
                return Verdict.REFUSED;
            } else if (allowance.tryShoot(action, spacingTicks, tick)) {
                return Verdict.SPAWNED;
            }
            return tick - claim.dueTick < patienceTicks ? null : Verdict.REFUSED;
        }
    }
}
