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
import dev.backblast.internal.sim.RoomMember;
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
    private final Viewpoint viewpoint;

    private final int ownSlot;
    private final EventSender events;
    private final SnapshotPacer pacer = new SnapshotPacer();
    private final ArrayDeque<Sent> unacknowledged = new ArrayDeque<>();
    private final long startNanos;

    private long lastSent = FrameHistory.NONE;
    private long acknowledged = FrameHistory.NONE;
    private long acknowledgedTick = Long.MIN_VALUE;
    private @Nullable PriorityPacker packer;

    public Replicator(LoadedGame game, WorldCodec codec, EventCodec eventCodec, Viewpoint viewpoint, long nowNanos) {
        this.game = game;
        this.codec = codec;
        this.events = new EventSender(eventCodec);
        this.history = viewpoint.history();
        this.viewpoint = viewpoint;

        this.ownSlot = viewpoint.ownSlot();
        this.startNanos = nowNanos;
    }

    public EventSender events() {
        return events;
    }

    public Viewpoint viewpoint() {
        return viewpoint;
    }

    /** The tick of the newest snapshot that the client is known to have. */
    public long acknowledgedTick() {
        return acknowledgedTick;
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
                acknowledgedTick = tick;
                events.acknowledge(tick, receipt);
                pacer.link().acknowledged(sent.mark, seconds(nowNanos), heldMillis / 1e3);
            }
        }
    }

    /** Whether the client's link has room for a snapshot of the room's newest frame. */
    public boolean hasRoom(long nowNanos) {
        return pacer.allows(seconds(nowNanos));
    }

    /** Asks the rules what the client may see of the room's newest frame. */
    public void look() {
        if (viewpoint.selective()) {
            viewpoint.look();
        }
    }

    /** After {@link #look}: fills in a snapshot's tick and baseline, and adds the events and entities to its body. */
    public void write(int maxBodyBytes, Snapshot snapshot, long nowNanos) {
        Frame frame = history.newestFrame();
        Frame base = history.baseline(acknowledged);
        long baseline = base == null ? FrameHistory.NONE : acknowledged;

        snapshot.tick = (int) frame.tick();
        snapshot.baselineAge = base == null ? 0 : (int) (frame.tick() - base.tick());

        BitBuffer personal = history.scratch();
        codec.writePersonal(frame, base, ownSlot, personal);
        int maxBits = maxBodyBytes * Byte.SIZE - personal.length();
        int reserved = viewpoint.slots() * PriorityPacker.leftOutBits(viewpoint)
                + (ownSlot == RoomMember.NO_SLOT ? 0 : newsBits(baseline, ownSlot))
                + (game.layout().hasState() ? newsBits(baseline, 0) : 0);
        BitBuffer body = snapshot.body;
        // Events may take two thirds of what the own player, the room's fields and the list of slots leave over.
        events.write(frame.tick(), (maxBits - reserved) * 2 / 3, history.eventScratch(), body);
        body.writeBit(viewpoint.selective());
        WorldCodec.writeSlotCount(viewpoint.slots(), body);
        if (!viewpoint.selective()
                && body.length() + history.against(baseline).length() <= maxBits
                && (packer == null || !packer.packed(baseline))) {
            history.against(baseline).copyAll(body);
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
