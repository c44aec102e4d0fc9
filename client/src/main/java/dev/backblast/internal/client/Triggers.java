package dev.backblast.internal.client;

import dev.backblast.game.Action;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Row;
import dev.backblast.internal.sim.StrictRateLimiter;
import dev.backblast.internal.sim.Ticks;
import dev.backblast.internal.sim.Tuple;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides which actions start, and which input carries each. They leave in the order in which they were triggered. */
final class Triggers {
    private final LoadedGame game;
    private final InputLimits limits;
    private final InputClock clock;
    private final InputSender sender;
    private final ShotLedger ledger;
    private final OwnPlayer own;
    private final StrictRateLimiter[] limiters;
    private final Row preview;

    /** The shots that no input carries yet: a frame's worth. */
    private final List<OwnShot> queue = new ArrayList<>();

    /** By when the next frame is expected, in parts of an input. */
    private long horizon;

    private boolean locked;
    private boolean held;

    Triggers(
            LoadedGame game,
            InputLimits limits,
            InputClock clock,
            InputSender sender,
            ShotLedger ledger,
            OwnPlayer own) {
        this.game = game;
        this.limits = limits;
        this.clock = clock;
        this.sender = sender;
        this.ledger = ledger;
        this.own = own;
        limiters = new StrictRateLimiter[game.schema().actions().size()];
        Arrays.setAll(limiters, unused -> new StrictRateLimiter());
        preview = new Row(game.layout());
    }

    /** Callers do not change the list. */
    List<OwnShot> queue() {
        return queue;
    }

    /** Starts no more actions from now on. */
    void lock() {
        locked = true;
    }

    /** While it is held, it starts no actions. */
    void setHeld(boolean held) {
        this.held = held;
    }

    /** An action whose cooldown ends by then may start, or else a slow frame rate would slow a fast weapon. */
    void setHorizon(long parts) {
        horizon = parts;
    }

    Duration readyIn(Action action) {
        return Duration.ofNanos(partsLeft(action) * (Ticks.NANOS_PER_SECOND / Ticks.PARTS) / game.tickRate());
    }

    boolean ready(Action action) {
        return shooterOf(action) != null;
    }

    /** Starts an action if it is ready, with a copy of an input. */
    boolean trigger(Action action, Tuple input, long frame) {
        Row shooter = shooterOf(action);
        if (shooter == null) {
            return false;
        }
        int index = index(action);
        boolean limited = !limits.ignores(game, action);
        long earliest = limited ? Math.max(clock.next(), Ticks.roundedUp(ledger.serverReadyAt(index))) : clock.next();
        OwnShot shot = new OwnShot(action, index, input.copy(), own.claim(), frame, earliest);
        shot.cooldownParts = limited ? limits.cooldownParts(game, shooter, action) : Ticks.PARTS;
        queue.add(shot);
        ledger.started(shot);
        return true;
    }

    /** The next shot, if the input that is being made may carry it. */
    @Nullable
    OwnShot due() {
        OwnShot shot = queue.isEmpty() ? null : queue.get(0);
        return shot != null && shot.earliest <= clock.next() && limiters[shot.index].ready(clock.next()) ? shot : null;
    }

    /** The input that is being made carries the shot that was {@link #due}. */
    void carried() {
        OwnShot shot = queue.remove(0);
        shot.inputNumber = clock.next();
        limiters[shot.index].acquire(Math.max(shot.earliest, clock.next() - game.queueingTicks()), shot.cooldownParts);
    }

    /** Gives the shots that were just carried the whole of their input, as the server will have it. */
    void carriedBy(Tuple input) {
        for (OwnShot shot : ledger.open()) {
            if (shot.inputNumber == clock.next()) {
                shot.input.copy(input);
            }
        }
    }

    /** How far beyond the horizon an action's cooldown ends, here or at the server. */
    private long partsLeft(Action action) {
        int index = index(action);
        long readyAt = limiters[index].startOf(clock.next()) + OwnShot.cooldownsOf(index, queue);
        if (!limits.ignores(game, action)) {
            readyAt = Math.max(readyAt, ledger.serverReadyAt(index));
        }
        return Math.max(0, readyAt - Math.max(clock.next() * Ticks.PARTS, horizon));
    }

    /** The player as an action would find it, after the shots that prediction has yet to reach, or null if it cannot start. */
    private @Nullable Row shooterOf(Action action) {
        if (partsLeft(action) > 0 || locked || held || ledger.isFull()) {
            return null;
        } else if (limits.ignores(game, action)) {
            return preview;
        } else if (sender.isUnheard(clock.next())) {
            return null;
        }
        DualContextPredictor predicted = own.predictor();
        preview.load(predicted.own().trusted().values(), 0);
        for (OwnShot shot : ledger.open()) {
            boolean toCome = !predicted.hasDealtWith(shot) && shot.belongsTo(preview);
            if (toCome && preview.allows(game.game(), shot.action)) {
                preview.perform(game.game(), shot.action, shot.input);
            } else if (toCome && shot.action == action) {
                return null;
            }
        }
        return preview.alive() && preview.allows(game.game(), action) ? preview : null;
    }

    private int index(Action action) {
        int index = game.schema().actions().indexOf(action);
        if (index < 0) {
            throw new IllegalArgumentException("action '" + action + "' is not in the schema");
        }
        return index;
    }
}
