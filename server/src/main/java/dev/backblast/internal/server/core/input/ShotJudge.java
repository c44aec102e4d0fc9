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
import dev.backblast.internal.server.core.world.RoomWorld;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Patience;
import dev.backblast.internal.sim.Row;
import dev.backblast.internal.sim.Ticks;
import dev.backblast.internal.sim.Tuple;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Gives each rise of one client's shot counters exactly one verdict, in the order of their inputs across all actions.
 *
 * <p>A claim waits for the tick that consumes its input's number. If that tick has passed, it is judged at once, with
 * the input that carried it. So a late input loses its movement, but never its shot. An honest shot then waits for the
 * limiter, and for whatever an earlier late action has delayed, and all later ones wait behind it. Each verdict says when
 * the limiter will be ready, so that the client can pause until the queue has gone.
 */
final class ShotJudge {
    /** The most claims that wait. With more, the client's further inputs are left for it to send again. */
    private static final int MAX_CLAIMS = 256;

    private static final double MAX_HOLD_UP_SECONDS = 1.5;

    /** One shot, or else a number of shots whose inputs were {@code lost}. */
    record Claim(
            long inputNumber,
            int action,
            int counter,
            int lost,
            Tuple input,
            @Nullable SceneClaim scene) {}

    /** A shot that is to be carried out, and the verdict that is due once it has been. */
    record Ruling(Claim claim, Event.Judged verdict) {}

    private final RoomWorld world;
    private final LoadedGame game;
    private final List<Action> actions;
    private final RoomMember shooter;
    private final Allowance allowance;
    private final ServerCounters totals;
    private final ObjIntConsumer<Event.Judged> verdicts;
    private final Honesty honesty;
    private final Patience patience;
    private final ArrayDeque<Claim> claims = new ArrayDeque<>();

    // By action.
    private final int[] counters;
    private final int[] leniencyTicks;

    private boolean lenient;
    private long newestInput = Wire.FIRST_INPUT - 1;

    /** Whether {@link #honesty} has passed the oldest claim. It is asked once for each. */
    private boolean passed;

    // The first and last of an unbroken run of ticks on which a shot kept another kind of action waiting.
    private long heldUpSince;
    private long heldUpTick = Long.MIN_VALUE;

    // The tick whose actions are being judged, and the life that the shooter was in when they began.
    private long judgedTick = Long.MIN_VALUE;
    private int lives;

    /** {@code verdicts} hears of every shot that is not to be carried out, and of how many shots a verdict covers. */
    ShotJudge(
            RoomWorld world,
            RoomMember shooter,
            Duration leniency,
            ServerCounters totals,
            ObjIntConsumer<Event.Judged> verdicts) {
        this.world = world;
        this.game = world.game();
        this.actions = game.schema().actions();
        this.shooter = shooter;
        this.allowance = shooter.allowance();
        this.totals = totals;
        this.verdicts = verdicts;
        honesty = new Honesty(game);
        patience = new Patience(game.tickRate());
        counters = new int[actions.size()];
        Arrays.fill(counters, Wire.SHOTS_AT_START);
        leniencyTicks = actions.stream()
                .mapToInt(action -> Ticks.within(game.schema().leniency(action).orElse(leniency), game.tickRate()))
                .toArray();
        setLenient(true);
    }

    /** Withdraws every action's leniency, or gives it back. */
    void setLenient(boolean on) {
        lenient = on;
        for (int action = 0; action < counters.length; action++) {
            allowance.setLeniency(action, on ? leniencyTicks[action] : 0);
        }
    }

    /** Tells a player who has come back of the cooldowns that are still running, in verdicts on no shot. */
    void tellCooldowns(long tick) {
        for (int action = 0; action < counters.length; action++) {
            if (allowance.readyTick(action) > tick) {
                verdicts.accept(
                        new Event.Judged(
                                tick, action, Verdict.VOID, counters[action], false, allowance.readyTick(action)),
                        0);
            }
        }
    }

    /** Notes the claims in new inputs, and returns the number of the last input that there was room for. */
    long receive(InputRing packet, long first, long last, Map<Long, SceneClaim> scenes) {
        long number = first;
        if (first == newestInput + 1 && first <= last && !packet.hasShots(first, last)) {
            number = last + 1; // Most packets bring no shot.
        }
        for (; number <= last; number++) {
            if (claims.size() + 2 * counters.length > MAX_CLAIMS) {
                honesty.distrust(number);
                break;
            }
            for (int action = 0; action < counters.length; action++) {
                claim(packet, number, action, packet.shots(number - 1, action), true, null);
            }
            for (int action = 0; action < counters.length; action++) {
                claim(
                        packet,
                        number,
                        action,
                        packet.shots(number, action),
                        false,
                        scenes.get(SceneClaim.key(number, action)));
            }
        }
        newestInput = Math.max(newestInput, number - 1);
        return number - 1;
    }

    /** The next shot to carry out on this tick, or null when every claim that is left has to wait. */
    @Nullable
    Ruling next(long playedInput, long tick) {
        Row player = shooter.player();
        if (player != null && tick != judgedTick) {
            judgedTick = tick;
            lives = player.lives();
        }
        if (player != null && player.alive()) {
            honesty.watch(player, tick);
        }
        for (Claim claim = claims.peek(); claim != null && claim.inputNumber <= playedInput; claim = claims.peek()) {
            Verdict verdict = judge(claim, player, playedInput, tick);
            if (verdict == null) {
                break;
            }
            claims.remove();
            passed = false;
            int shots = Math.max(1, claim.lost);
            totals.shots[verdict.code()] += shots;
            Event.Judged event =
                    new Event.Judged(tick, claim.action, verdict, claim.counter, false, readyTick(claim.action, tick));
            if (verdict == Verdict.SPAWNED) {
                patience.carriedOut(claim.inputNumber, playedInput);
                return new Ruling(claim, event);
            }
            verdicts.accept(event, shots);
        }
        return null;
    }

    /** Returns null to have the shot wait. */
    private @Nullable Verdict judge(Claim claim, @Nullable Row player, long playedInput, long tick) {
        if (claim.lost > 0) {
            return Verdict.LOST;
        } else if (player == null || !Layout.alive(lives) || (claim.scene != null && claim.scene.lives() != lives)) {
            return Verdict.VOID;
        }
        Action action = actions.get(claim.action);
        boolean trusted = honesty.trusts(claim.inputNumber);
        if (!world.allows(shooter, action, claim.input)) {
            return trusted && patience.waitsFor(claim.inputNumber, playedInput) ? null : Verdict.VOID;
        }
        long cooldown = game.cooldownParts(player, action);
        passed = passed || honesty.couldHaveMade(claim, playedInput, cooldown);
        if (passed && allowance.tryShoot(claim.action, cooldown, tick)) {
            return Verdict.SPAWNED;
        }
        if (!passed || !trusted || !isLenient(claim.action)) {
            return Verdict.REFUSED;
        }
        return holdsUpOthersTooLong(claim, playedInput, tick) ? Verdict.VOID : null;
    }

    /** No stall makes a queue that long. A cooldown that has grown can, and must not keep the player from all else. */
    private boolean holdsUpOthersTooLong(Claim oldest, long playedInput, long tick) {
        if (claims.stream().noneMatch(claim -> claim.action != oldest.action && claim.inputNumber <= playedInput)) {
            return false;
        }
        heldUpSince = tick > heldUpTick + 1 ? tick : heldUpSince;
        heldUpTick = tick;
        return tick - heldUpSince >= MAX_HOLD_UP_SECONDS * game.tickRate();
    }

    /** With no leniency the client is told nothing, as in the plain limiter that the lenient one mends. */
    private long readyTick(int action, long tick) {
        long ready = allowance.readyTick(action);
        return isLenient(action) && ready >= tick - leniencyTicks[action] ? ready : Event.Judged.UNTOLD;
    }

    private boolean isLenient(int action) {
        return lenient && leniencyTicks[action] > 0;
    }

    /** Notes the shots that have raised a counter to a value, if any have. */
    private void claim(
            InputRing packet, long number, int action, int counter, boolean lost, @Nullable SceneClaim scene) {
        int count = Wire.shotsBetween(counters[action], counter);
        if (count > 0) {
            Tuple input = new Tuple(game.schema().input());
            packet.get(number, input);
            claims.add(new Claim(number, action, counter, lost ? count : 0, input, scene));
            counters[action] = counter;
        }
    }
}
