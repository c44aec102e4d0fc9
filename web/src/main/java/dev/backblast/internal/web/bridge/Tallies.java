package dev.backblast.internal.web.bridge;

import dev.backblast.game.Action;
import dev.backblast.internal.client.ClientCore;
import dev.backblast.internal.client.ClientObserver;
import dev.backblast.internal.client.ClientSession;
import dev.backblast.internal.message.Stats;
import dev.backblast.internal.server.view.Json;

/** Counts what {@code client.stats} tells. */
final class Tallies implements ClientObserver {
    private ClientObserver page = ClientObserver.NONE;
    private int snapshots;
    private int mismatches;
    private int rollbacks;
    private long starvedTicks;

    /** In earlier modes. */
    private long starvedBefore;

    void passOnTo(ClientObserver observer) {
        page = observer;
    }

    Json of(ClientCore core) {
        return new Json()
                .put(
                        "roundTrip",
                        core.hasSession() ? JsValues.millis(core.session().roundTrip()) : 0)
                .put(
                        "bufferDepth",
                        core.hasSession() ? JsValues.millis(core.session().bufferDepth()) : 0)
                .put("loss", core.lossFraction())
                .put("snapshots", snapshots)
                .put("mismatches", mismatches)
                .put("rollbacks", rollbacks)
                .put("starvedTicks", starvedBefore + starvedTicks);
    }

    @Override
    public void joined(ClientSession session) {
        starvedBefore += starvedTicks;
        starvedTicks = 0;
        page.joined(session);
    }

    @Override
    public void snapshotArrived() {
        snapshots++;
    }

    @Override
    public void statsArrived(Stats stats) {
        starvedTicks = Math.max(starvedTicks, stats.starvedTicks);
        page.statsArrived(stats);
    }

    @Override
    public void mismatched() {
        mismatches++;
    }

    @Override
    public void rolledBack(double metres, boolean snapped) {
        rollbacks++;
        page.rolledBack(metres, snapped);
    }

    @Override
    public void actionStarted(Action action) {
        page.actionStarted(action);
    }
}
