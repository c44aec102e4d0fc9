package dev.backblast.internal.server.core.replication;

import dev.backblast.internal.message.BitBuffer;
import dev.backblast.internal.message.EventCodec;
import dev.backblast.internal.message.EventSender;
import dev.backblast.internal.message.Receipt;
import dev.backblast.internal.message.Snapshot;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.message.WorldCodec;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.LoadedGame;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** Builds one client's snapshots: each a delta against the newest that it has acknowledged, with its events. */
public final class Replicator {
    /** What UDP, IP and the connection layer add to a snapshot's body, roughly. */
    private static final int OVERHEAD_BYTES = 56;

    private record Sent(long tick, long frame, DeliveryGauge.Mark mark) {}

    private final LoadedGame game;
    private final WorldCodec codec;
    private final FrameHistory history;
    private final int ownSlot;
    private final EventSender events;
    private final SnapshotPacer pacer = new SnapshotPacer();
    private final ArrayDeque<Sent> unacknowledged = new ArrayDeque<>();
    private final long startNanos;

    private long lastSent = FrameHistory.NONE;
    private long acknowledged = FrameHistory.NONE;
    private @Nullable PriorityPacker packer;

    public Replicator(
            LoadedGame game,
            WorldCodec codec,
            EventCodec eventCodec,
            FrameHistory history,
            int ownSlot,
            long nowNanos) {
        this.game = game;
        this.codec = codec;
        this.events = new EventSender(eventCodec);
        this.history = history;
        this.ownSlot = ownSlot;
        this.startNanos = nowNanos;
    }

    public EventSender events() {
        return events;
    }

    public double roundTripSeconds() {
        return pacer.link().roundTrip();
    }

    /** Does nothing unless the tick names a snapshot that was sent, and is newer than any acknowledged before. */
    public void acknowledge(long tick, Receipt receipt, int heldMillis, long nowNanos) {
        while (!unacknowledged.isEmpty() && unacknowledged.getFirst().tick <= tick) {
            Sent sent = unacknowledged.removeFirst();
            if (sent.tick == tick) {
                acknowledged = sent.frame;
                events.acknowledge(tick, receipt);
                pacer.link().acknowledged(sent.mark, seconds(nowNanos), heldMillis / 1e3);
            }
        }
    }

    /** Whether the client's link has room for a snapshot of the room's newest frame. */
    public boolean hasRoom(long nowNanos) {
        return pacer.allows(seconds(nowNanos));
    }

    /** Fills in a snapshot's tick, baseline and body for the room's newest frame. */
    public void write(int maxBodyBytes, Snapshot snapshot, long nowNanos) {
        Frame frame = history.newestFrame();
        Frame base = history.baseline(acknowledged);
        long baseline = base == null ? FrameHistory.NONE : acknowledged;
        FrameHistory.Coding world = history.against(baseline);
        snapshot.tick = (int) frame.tick();
        snapshot.baselineAge = base == null ? 0 : (int) (frame.tick() - base.tick());

        BitBuffer personal = history.scratch();
        codec.writePersonal(frame, base, ownSlot, personal);
        int maxBits = maxBodyBytes * Byte.SIZE - personal.length();
        int reserved = frame.slots() * WorldCodec.HELD_BITS + world.length(ownSlot);
        BitBuffer body = snapshot.body;
        body.clear();
        // Events may take two thirds of what the own player and the list of slots leave over.
        events.write(frame.tick(), (maxBits - reserved) * 2 / 3, history.eventScratch(), body);
        WorldCodec.writeSlotCount(frame, body);
        if (body.length() + world.length() <= maxBits && (packer == null || !packer.packed(baseline))) {
            world.copyAll(body);
        } else {
            packer().write(baseline, lastSent, maxBits - body.length(), body);
        }
        body.append(personal, 0, personal.length());

        lastSent = history.newest();
        if (unacknowledged.size() == Wire.MAX_UNACKNOWLEDGED) {
            unacknowledged.removeFirst();
        }
        unacknowledged.addLast(new Sent(
                frame.tick(), lastSent, pacer.sent(seconds(nowNanos), OVERHEAD_BYTES + body.length() / Byte.SIZE)));
    }

    private double seconds(long nowNanos) {
        return (nowNanos - startNanos) / 1e9;
    }

    private PriorityPacker packer() {
        if (packer == null) {
            packer = new PriorityPacker(history, ownSlot, game); // Most rooms never need one.
        }
        return packer;
    }
}
