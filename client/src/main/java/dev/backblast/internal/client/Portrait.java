package dev.backblast.internal.client;

import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.Layout;

/** A predicted entity in the scene. It copies the rows that it is drawn from, since ticks go on between frames. */
final class Portrait {
    final DrawnEntity drawn;
    int slot = Frame.NO_SLOT;

    private final int id;
    private final int[] latest;
    private final int[] before;
    private int serverId;
    private int appearances;
    private boolean snapped;

    Portrait(Layout layout, int id) {
        this.id = id;
        drawn = new DrawnEntity(layout);
        latest = new int[layout.width()];
        before = new int[layout.width()];
    }

    void confirm(int idOnServer, int inSlot, int timesSeen) {
        serverId = idOnServer;
        slot = inSlot;
        appearances = timesSeen;
    }

    void noteSnap() {
        snapped = true;
    }

    void draw(int[] latestRow, int[] rowBefore, double remaining, DrawnEntity.Source source) {
        System.arraycopy(latestRow, 0, latest, 0, latest.length);
        System.arraycopy(rowBefore, 0, before, 0, before.length);
        latest[Layout.ID] = id;
        drawn.place(latest, before, 0, remaining);
        drawn.setAppearances(appearances);
        drawn.slot = slot;
        drawn.source = source;
        drawn.snapped = snapped;
        drawn.predictedId = serverId;
        snapped = false;
    }
}
