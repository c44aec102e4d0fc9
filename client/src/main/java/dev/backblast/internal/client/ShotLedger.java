package dev.backblast.internal.client;

import dev.backblast.client.Outcome;
import dev.backblast.internal.message.Event;
import dev.backblast.internal.message.Launch;
import dev.backblast.internal.message.SceneClaim;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Patience;
import dev.backblast.internal.sim.Ticks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The shots that have no verdict yet, in the order of their triggers. It settles each animation exactly once. A snapshot
 * brings the verdicts up to its tick, so these are also just the shots that its rows do not show yet.
 */
final class ShotLedger {
    /** With more unanswered than this, a shot counter would be ambiguous. */
    private static final int MAX_OPEN = 1 << (Wire.SHOT_BITS - 1);

    private final Listeners listeners;
    private final ClientObserver observer;
    private final List<OwnShot> open = new ArrayList<>();
    private final Patience patience;

    /** By action, as of its last trigger. */
    private final int[] startedCounters;

    // By action, as of its last verdict.
    private final int[] judgedCounters;
    private final long[] readyTicks;

    /** The input that the server plays on a tick, less that tick. */
    private long inputsAhead;

    ShotLedger(LoadedGame game, Listeners listeners, ClientObserver observer) {
        this.listeners = listeners;
        this.observer = observer;
        patience = new Patience(game.tickRate());
        judgedCounters = new int[game.schema().actions().size()];
        readyTicks = new long[judgedCounters.length];
        Arrays.fill(judgedCounters, Wire.SHOTS_AT_START);
        startedCounters = judgedCounters.clone();
        Arrays.fill(readyTicks, Event.Judged.UNTOLD);
    }

    /** Callers do not change the list. */
    List<OwnShot> open() {
        return open;
    }

    boolean isFull() {
        return open.size() == MAX_OPEN;
    }

    /** As the server's is after the last verdict. */
    Patience patience() {
        return patience;
    }

    /** The first open shot whose key is greater than the given one. */
    @Nullable
    OwnShot after(long key) {
        for (int i = 0; i < open.size(); i++) {
            if (open.get(i).key() > key) {
                return open.get(i);
            }
        }
        return null;
    }

    /** Whether the server has played a shot's input without judging the shot. */
    boolean isOverdue(long playedInput) {
        return !open.isEmpty() && open.get(0).inputNumber <= playedInput;
    }

    @Nullable
    SceneClaim claimOf(long key) {
        OwnShot shot = after(key - 1);
        return shot != null && shot.key() == key ? shot.scene : null;
    }

    /** When the server's limiter will have taken an action's open shots and be ready again, in parts of an input. */
    long serverReadyAt(int action) {
        if (readyTicks[action] == Event.Judged.UNTOLD) {
            return Long.MIN_VALUE;
        }
        return (readyTicks[action] + inputsAhead) * Ticks.PARTS + OwnShot.cooldownsOf(action, open);
    }

    void started(OwnShot shot) {
        shot.counter = ++startedCounters[shot.index];
        open.add(shot);
        observer.actionStarted(shot.action);
    }

    void snapshotArrived(long tick, long playedInput, List<Launch> launches) {
        inputsAhead = playedInput - tick;
        for (int i = 0; i < launches.size(); i++) {
            for (OwnShot shot : open) {
                shot.launchShown |= launches.get(i).isOf(shot.index, shot.counter);
            }
        }
    }

    /** Takes a verdict on every shot of an action up to a value of its counter. */
    void judged(Event.Judged judged) {
        int action = judged.action();
        int count = Wire.shotsBetween(judgedCounters[action], judged.counter());
        Outcome outcome = switch (judged.verdict()) {
            case SPAWNED -> Outcome.DONE;
            case VOID -> Outcome.VOID;
            case REFUSED -> Outcome.REFUSED;
            case LOST -> Outcome.LOST;
        };
        readyTicks[action] = judged.readyTick();
        List<OwnShot> settled = new ArrayList<>();
        for (int i = 0; i < open.size() && settled.size() < count; i++) {
            if (open.get(i).index == action && !open.get(i).queued()) {
                settled.add(open.get(i));
            }
        }
        if (count == 0 || settled.size() < count) {
            if (outcome == Outcome.DONE) {
                observer.actionUnasked();
            }
            return;
        }
        judgedCounters[action] = judged.counter();
        for (OwnShot shot : settled) {
            // The listener may close the client, which settles the rest.
            if (open.remove(shot)) {
                shot.settled = true;
                if (outcome == Outcome.DONE) {
                    patience.carriedOut(shot.inputNumber, judged.tick() + inputsAhead);
                }
                observer.actionSettled(shot.action, outcome, judged.tick(), judged.clamped());
                listeners.tell(listener -> listener.actionSettled(shot.action, outcome));
            }
        }
    }

    /** No more verdicts will come. */
    void abandon(boolean lost) {
        while (!open.isEmpty()) {
            OwnShot shot = open.remove(0);
            observer.actionAbandoned(shot.action, lost);
            listeners.tell(listener -> listener.actionSettled(shot.action, Outcome.LOST));
        }
    }
}
