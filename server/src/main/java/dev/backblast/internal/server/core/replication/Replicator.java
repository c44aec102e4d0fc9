package dev.backblast.internal.server.core.replication;

import dev.backblast.internal.message.BitBuffer;
import dev.backblast.internal.message.EventSender;
import dev.backblast.internal.message.Receipt;
import dev.backblast.internal.message.Snapshot;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.message.WorldCodec;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.LoadedGame;
import org.jspecify.annotations.Nullable;

/** Builds one client's snapshots: each a delta against the newest that it has acknowledged, with its events. */
public final class Replicator {
    private final LoadedGame game;
    private final WorldCodec codec;
    private final FrameHistory history;
    private final Viewpoint viewpoint;

    private final EventSender events = new EventSender();
    private final SnapshotPacer pacer = new SnapshotPacer();
    private final SentLog unacknowledged = new SentLog();
    private final long startNanos;

    private long lastSent = FrameHistory.NONE;
    private long acknowledged = FrameHistory.NONE;
    private long acknowledgedTick = Long.MIN_VALUE;
    private @Nullable PriorityPacker packer;

    public Replicator(WorldCodec codec, Viewpoint viewpoint, long nowNanos) {
        this.game = viewpoint.world().game();
        this.codec = codec;
        this.history = viewpoint.history();
        this.viewpoint = viewpoint;
        this.startNanos = nowNanos;
    }

    public EventSender events() {
        return events;
    }

    Viewpoint viewpoint() {
        return viewpoint;
    }

    /** Whether the client has acknowledged a snapshot of this tick or a later one, and every event. */
    public boolean knowsAllUpTo(long tick) {
        return acknowledgedTick >= tick && events.isEmpty();
    }

    public double roundTripSeconds() {
        return pacer.link().roundTrip();
    }

    double normalRoundTripSeconds() {
        return pacer.normalRoundTrip();
    }

    /** Takes the acknowledgement if it names a snapshot that was sent and is newer than any before, and says whether it did. */
    public boolean acknowledge(long tick, Receipt receipt, int heldMillis, long nowNanos) {
        long number = unacknowledged.takeUpTo(tick);
        if (number > 0) {
            acknowledged = unacknowledged.frame(number);
            acknowledgedTick = tick;
            events.acknowledge(tick, receipt);
            double whenSent = seconds(unacknowledged.nanos(number));
            pacer.link()
                    .acknowledged(
                            number, whenSent, unacknowledged.bytesInAll(number), seconds(nowNanos), heldMillis / 1e3);
        }
        return number > 0;
    }

    /** Leaves out the room's newest frame if the client's link has no room for it, and says whether it did. */
    public boolean skipsFrame(long nowNanos) {
        boolean skips = !pacer.allows(seconds(nowNanos));
        if (skips) {
            viewpoint.glance();
        }
        return skips;
    }

    /** Fills in a snapshot's tick and baseline, and adds the events and the entities that the rules let it see. */
    public void write(int maxBodyBytes, Snapshot snapshot, long nowNanos) {
        viewpoint.look();
        Frame frame = history.newestFrame();
        Frame base = history.baseline(acknowledged);
        long baseline = base == null ? FrameHistory.NONE : acknowledged;
        int ownSlot = viewpoint.ownSlot();
        snapshot.tick = (int) frame.tick();
        snapshot.baselineAge = base == null ? 0 : (int) (frame.tick() - base.tick());
        BitBuffer body = snapshot.body;

        BitBuffer personal = history.scratch();
        codec.writePersonal(frame, base, ownSlot, personal);
        int maxBits = maxBodyBytes * Byte.SIZE - personal.length();
        int reserved = viewpoint.slots() * PriorityPacker.leftOutBits(viewpoint)
                + (ownSlot == Frame.NO_SLOT ? 0 : newsBits(baseline, ownSlot))
                + (game.layout().hasState() ? newsBits(baseline, 0) : 0);

        // Events may take two thirds of what the own player, the room's fields and the list of slots leave over.
        events.write(frame.tick(), (maxBits - reserved) * 2 / 3, body);
        body.writeBit(viewpoint.selective());
        WorldCodec.writeSlotCount(viewpoint.slots(), body);
        if (!viewpoint.selective()
                && body.length() + history.against(baseline).length() <= maxBits
                && (packer == null || !packer.packed(baseline))) {
            history.against(baseline).copyAll(body);
        } else {
            packer().write(baseline, lastSent, maxBits - body.length(), body);
        }
        body.append(personal);

        lastSent = history.newest();
        long bytesInAll = pacer.sent(seconds(nowNanos), Wire.OVERHEAD_BYTES + body.length() / Byte.SIZE);
        unacknowledged.add(frame.tick(), lastSent, nowNanos, bytesInAll);
    }

    private int newsBits(long baseline, int slot) {
        return viewpoint.selective()
                ? packer().newsBits(baseline, slot)
                : history.against(baseline).length(slot);
    }

    private double seconds(long nowNanos) {
        return (nowNanos - startNanos) / 1e9;
    }

    private PriorityPacker packer() {
        if (packer == null) {
            packer = new PriorityPacker(viewpoint, codec, game); // Most rooms never need one.
        }
        return packer;
    }
}
