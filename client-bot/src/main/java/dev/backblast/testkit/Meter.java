package dev.backblast.testkit;

import dev.backblast.client.ClientState;
import dev.backblast.internal.client.ClientCore;
import dev.backblast.internal.report.Measurements;

/** One bot's measurements since they were last reset. */
final class Meter {
    private final Measurements measured;
    private final ClientCore client;
    private long sinceNanos;
    private long untilNanos;

    Meter(Measurements measured, ClientCore client, long startNanos) {
        this.measured = measured;
        this.client = client;
        this.sinceNanos = startNanos;
        this.untilNanos = startNanos;
    }

    void timePassed(long nowNanos) {
        if (client.state() != ClientState.ENDED) {
            untilNanos = Math.max(untilNanos, nowNanos);
        }
    }

    void reset() {
        measured.clear();
        sinceNanos = untilNanos;
    }

    void addTo(Measurements total) {
        total.add(measured);
        total.addBotTime(untilNanos - sinceNanos);
        if (client.hasPlayed()) {
            total.botConnected();
            if (client.lost()) {
                total.botDropped();
            }
        }
    }
}
