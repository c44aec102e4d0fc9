package dev.backblast.internal.client;

import dev.backblast.client.Outcome;
import dev.backblast.game.Action;
import dev.backblast.internal.message.Event;
import dev.backblast.internal.message.Wire;

/** Matches the server's verdicts with one action's animations, so that each animation is settled exactly once. */
final class ShotLedger {
    /** With more unanswered than this, the oldest is taken to be lost. */
    private static final int MAX_OPEN = 1 << (Wire.SHOT_BITS - 1);

    private final Action action;
    private final Listeners listeners;
    private final ClientObserver observer;

    private int open;

    /** Shots that were taken to be lost, and whose verdicts are yet to come. */
    private long writtenOff;

    private int judgedCounter = Wire.SHOTS_AT_START;

    ShotLedger(Action action, Listeners listeners, ClientObserver observer) {
        this.action = action;
        this.listeners = listeners;
        this.observer = observer;
    }

    boolean settled() {
        return open == 0;
    }

    void started() {
        if (open == MAX_OPEN) {
            abandonOldest(true);
            writtenOff++;
        }
        open++;
        observer.actionStarted(action);
    }

    /** Takes a verdict on every shot up to a value of the counter. */
    void judged(Event.Judged judged) {
        int count = Wire.shotsBetween(judgedCounter, judged.counter());
        Outcome outcome = switch (judged.verdict()) {
            case SPAWNED -> Outcome.DONE;
            case VOID -> Outcome.VOID;
            case REFUSED -> Outcome.REFUSED;
            case LOST -> Outcome.LOST;
        };
        if (count == 0 || count > writtenOff + open) {
            if (outcome == Outcome.DONE) {
                observer.actionUnasked();
            }
            return;
        }
        judgedCounter = judged.counter();
        int late = (int) Math.min(count, writtenOff);
        writtenOff -= late;
        count -= late;
        // The listener may close the client, which settles the rest.
        for (; count > 0 && open > 0; count--) {
            observer.actionSettled(action, outcome, judged.tick());
            closeOldest(outcome);
        }
    }

    /** No more verdicts will come. */
    void abandon(boolean lost) {
        while (open > 0) {
            abandonOldest(lost);
        }
    }

    private void abandonOldest(boolean lost) {
        observer.actionAbandoned(action, lost);
        closeOldest(Outcome.LOST);
    }

    private void closeOldest(Outcome outcome) {
        open--;
        listeners.tell(listener -> listener.actionSettled(action, outcome));
    }
}
