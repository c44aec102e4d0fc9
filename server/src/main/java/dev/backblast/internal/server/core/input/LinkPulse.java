package dev.backblast.internal.server.core.input;

import dev.backblast.internal.server.core.ServerSettings;

/**
 * Notices that either direction of a link has died, long before the connection times out. Round trip and loss cannot
 * show that, since only packets that arrive move them.
 */
final class LinkPulse {
    private static final double PATIENCE_MILLIS = 500;

    private final ServerSettings settings;
    private long heardTick;
    private long acknowledgedTick = Long.MIN_VALUE;
    private long acknowledgedAtTick;

    LinkPulse(ServerSettings settings, long tick) {
        this.settings = settings;
        this.heardTick = tick;
        this.acknowledgedAtTick = tick;
    }

    /** Notes a packet of inputs, and the newest snapshot that the client has acknowledged so far. */
    void heard(long tick, long newestAcknowledged) {
        heardTick = tick;
        if (newestAcknowledged > acknowledgedTick) {
            acknowledgedTick = newestAcknowledged;
            acknowledgedAtTick = tick;
        }
    }

    double silentMillis(long tick) {
        return millis(tick - heardTick);
    }

    Presence presence(long tick) {
        if (silentMillis(tick) > PATIENCE_MILLIS) {
            return Presence.SILENT;
        }
        // As of its last packet, since a silent client acknowledges nothing either.
        double unansweredMillis = millis(heardTick - acknowledgedAtTick);
        return unansweredMillis > PATIENCE_MILLIS + 2e3 / settings.snapshotRate()
                ? Presence.NOT_RECEIVING
                : Presence.CONNECTED;
    }

    private double millis(long ticks) {
        return 1e3 * ticks / settings.tickRate();
    }
}
