package dev.backblast.internal.client;

import dev.backblast.client.ClientListener;
import dev.backblast.client.Outcome;
import dev.backblast.game.Action;
import dev.backblast.internal.message.Verdict;
import dev.backblast.internal.message.Wire;
import java.util.ArrayDeque;

/** Matches the server's verdicts with one action's animations, so that each animation is settled exactly once. */
final class ShotLedger {
    /** Half the counter's range: with more unanswered, a verdict could not be told from an old one. */
    private static final int MAX_OPEN = 1 << (Wire.SHOT_BITS - 1);

    private final Action action;
    private final ClientListener listener;
    private final ClientObserver observer;

    /** When each unanswered animation was played. */
    private final ArrayDeque<Long> open = new ArrayDeque<>();

    private int settledCounter = Wire.SHOTS_AT_START;

    ShotLedger(Action action, ClientListener listener, ClientObserver observer) {
        this.action = action;
        this.listener = listener;
        this.observer = observer;
    }

    boolean settled() {
        return open.isEmpty();
    }

    void animated(long nowNanos) {
        if (open.size() == MAX_OPEN) {
            settleOldest(Outcome.LOST);
        }
        open.addLast(nowNanos);
    }

    /** Takes a verdict on every shot up to a value of the counter. */
    void judged(Verdict verdict, int counter) {
        int count = Wire.shotsBetween(settledCounter, counter);
        if (count == 0 || count > open.size()) {
            if (verdict == Verdict.SPAWNED) {
                observer.shotUnasked();
            }
            return;
        }
        for (int i = 0; i < count && !open.isEmpty(); i++) {
            settleOldest(
                    switch (verdict) {
                        case SPAWNED -> Outcome.DONE;
                        case VOID -> Outcome.VOID;
                        case REFUSED -> Outcome.REFUSED;
                        case LOST -> Outcome.LOST;
                    });
        }
    }

    /** No more verdicts will come. */
    void abandon() {
        while (!open.isEmpty()) {
            settleOldest(Outcome.LOST);
        }
    }

    private void settleOldest(Outcome outcome) {
        settledCounter = Wire.shotsBetween(0, settledCounter + 1);
        ClientObserver.ShotResult result = switch (outcome) {
            case DONE -> ClientObserver.ShotResult.SPAWNED;
            case VOID -> ClientObserver.ShotResult.VOID;
            case REFUSED, LOST -> ClientObserver.ShotResult.GHOST;
        };
        observer.shotSettled(result, open.removeFirst());
        listener.actionSettled(action, outcome);
    }
}
