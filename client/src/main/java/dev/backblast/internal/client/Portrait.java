package dev.backblast.internal.client;

import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.Layout;

/** A predicted entity in the scene. It copies the rows that it is drawn from, since ticks go on between frames. */
final class Portrait {
    final DrawnEntity drawn;

    private final int id;
    private final int[] latest;
    private final int[] before;
    private int appearances;
    private boolean snapped;

    Portrait(Layout layout, int id) {
        this.id = id;
        drawn = new DrawnEntity(layout);
        drawn.slot = Frame.NO_SLOT;
        drawn.predictedId = 0;
        latest = new int[layout.width()];
        before = new int[layout.width()];
    }

    void confirm(int serverId, int slot, int timesSeen) {
        drawn.predictedId = serverId;
        drawn.slot = slot;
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
        drawn.source = source;
        drawn.snapped = snapped;
        snapped = false;
    }
}
