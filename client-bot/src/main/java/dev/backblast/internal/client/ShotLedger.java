package dev.backblast.internal.client;

import dev.backblast.client.ClientListener;
import dev.backblast.client.Outcome;
import dev.backblast.game.Action;
import dev.backblast.internal.message.Verdict;
import dev.backblast.internal.message.Wire;

/** Matches the server's verdicts with one action's animations, so that each animation is settled exactly once. */
final class ShotLedger {
    /** Half the counter's range: with more unanswered, a verdict could not be told from an old one. */
    private static final int MAX_OPEN = 1 << (Wire.SHOT_BITS - 1);

    private final Action action;
    private final ClientListener listener;
    private final ClientObserver observer;

    private int open;
    private int settledCounter = Wire.SHOTS_AT_START;

    ShotLedger(Action action, ClientListener listener, ClientObserver observer) {
        this.action = action;
        this.listener = listener;
        this.observer = observer;
    }

    boolean settled() {
        return open == 0;
    }

    void started() {
        if (open == MAX_OPEN) {
            settle(1, Outcome.LOST);
        }
        open++;
        observer.actionStarted(action);
    }

    /** Takes a verdict on every shot up to a value of the counter. */
    void judged(Verdict verdict, int counter) {
        int count = Wire.shotsBetween(settledCounter, counter);
        if (count > 0 && count <= open) {
            settle(
                    count,
                    switch (verdict) {
                        case SPAWNED -> Outcome.DONE;
                        case VOID -> Outcome.VOID;
                        case REFUSED -> Outcome.REFUSED;
                        case LOST -> Outcome.LOST;
                    });
        } else if (verdict == Verdict.SPAWNED) {
            observer.actionUnasked();
        }
    }

    /** No more verdicts will come. */
    void abandon() {
        settle(open, Outcome.LOST);
    }

    /** The listener may close the client, which settles the rest. */
    private void settle(int count, Outcome outcome) {
        for (int i = 0; i < count && open > 0; i++) {
            open--;
            settledCounter = Wire.shotsBetween(0, settledCounter + 1);
            observer.actionSettled(action, outcome);
            listener.actionSettled(action, outcome);
        }
    }
}
