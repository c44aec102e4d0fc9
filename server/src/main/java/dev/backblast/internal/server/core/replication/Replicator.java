package dev.backblast.internal.server.core.replication;

import dev.backblast.internal.message.BitBuffer;
import dev.backblast.internal.message.EventSender;
import dev.backblast.internal.message.Launch;
import dev.backblast.internal.message.Receipt;
import dev.backblast.internal.message.Snapshot;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.message.WorldCodec;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.LoadedGame;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds one client's snapshots: each a delta against the newest that it has acknowledged, with its events. */
public final class Replicator {
    /** With the headers of its stream. */
    private static final int LONGEST_EVENT_BITS = 8 * 310;

    private final LoadedGame game;
    private final WorldCodec codec;
    private final FrameHistory history;
    private final Viewpoint viewpoint;

    private final EventSender events = new EventSender();
    private final SnapshotPacer pacer = new SnapshotPacer();
    private final PathLimit path = new PathLimit();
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

    /** The tick of the newest snapshot that the client has acknowledged, or {@link Long#MIN_VALUE}. */
    public long acknowledgedTick() {
        return acknowledgedTick;
    }

    /** The slot in which the client finds its own player. It is known once the rules have been asked what it sees. */
    public int ownPlace() {
        return viewpoint.ownSlot() == Frame.NO_SLOT
                ? Frame.NO_SLOT
                : viewpoint.lineup().placeOf(viewpoint.ownSlot());
    }

    public double roundTripSeconds() {
        return pacer.link().roundTrip();
    }

    double normalRoundTripSeconds() {
        return pacer.normalRoundTrip();
    }

    /**
     * Takes the acknowledgement if it names a snapshot that was sent and is newer than any before, and says whether it
     * did.
     */
    public boolean acknowledge(long tick, Receipt receipt, int heldMillis, long nowNanos) {
        long number = unacknowledged.takeUpTo(tick);
        if (number > 0) {
            acknowledged = unacknowledged.frame(number);
            acknowledgedTick = tick;
            events.acknowledge(tick, receipt);
            path.acknowledged(tick, nowNanos);
            double whenSent = seconds(unacknowledged.nanos(number));
            pacer.link()
                    .acknowledged(
                            number, whenSent, unacknowledged.bytesInAll(number), seconds(nowNanos), heldMillis / 1e3);
        }
        return number > 0;
    }

    /** Asks the rules what the member sees of the room's newest frame. Every frame needs this, sent or not. */
    public void look() {
        viewpoint.look();
    }

    public boolean linkHasRoom(long nowNanos) {
        return pacer.allows(seconds(nowNanos));
    }

    /** Fills in a snapshot's tick and baseline, and adds the events and the entities that the rules let it see. */
    public void write(int maxBodyBytes, Snapshot snapshot, long nowNanos) {
        Frame frame = history.newestFrame();
        Frame base = history.baseline(acknowledged);
        long baseline = base == null ? FrameHistory.NONE : acknowledged;
        int ownSlot = viewpoint.ownSlot();
        snapshot.tick = (int) frame.tick();
        snapshot.parting = false;
        snapshot.baselineAge = base == null ? 0 : (int) (frame.tick() - base.tick());
        BitBuffer body = snapshot.body;

        BitBuffer personal = history.scratch();
        codec.writePersonal(frame, base, ownSlot, personal);
        boolean launches = game.layout().steps() && ownSlot != Frame.NO_SLOT;
        int maxBits = (maxBodyBytes - path.withheldBytes(nowNanos)) * Byte.SIZE
                - personal.length()
                - (launches ? Launch.END_BITS : 0);
        int reserved = WorldCodec.BARE_BITS
                + (ownSlot == Frame.NO_SLOT ? 0 : newsBits(baseline, ownSlot))
                + (game.layout().hasState() ? newsBits(baseline, 0) : 0);

        // Events may take two thirds of what the own player, the room's fields and all that is predicted leave over.
        int spare = maxBits - reserved;
        int share = (spare - predictedBits(baseline)) * 2 / 3;
        events.write(frame.tick(), Math.max(share, Math.min(spare, LONGEST_EVENT_BITS)), body);
        WorldCodec.writeSlotCount(viewpoint.lineup().length(), body);
        if (!isApart()
                && body.length() + history.against(baseline).length() <= maxBits
                && (packer == null || !packer.packed(baseline))) {
            history.against(baseline).copyAll(body);
        } else {
            packer().write(baseline, lastSent, maxBits - body.length(), body);
        }
        body.append(personal);
        if (launches && viewpoint.member().hasLaunched()) {
            packer().writeLaunches(baseline, body);
        } else if (launches) {
            Launch.writeAll(List.of(), false, frame.tick(), body);
        }

        lastSent = history.newest();
        path.sent(frame.tick(), maxBodyBytes - (body.length() + Byte.SIZE - 1) / Byte.SIZE);
        sent(frame.tick(), body, nowNanos);
    }

    /** Fills in a snapshot with events alone, for a client that is no longer in the room. */
    public void writeParting(long tick, int maxBodyBytes, Snapshot snapshot, long nowNanos) {
        snapshot.tick = (int) tick;
        snapshot.parting = true;
        events.write(
                tick, (maxBodyBytes - PathLimit.DOUBTFUL_BYTES) * Byte.SIZE - snapshot.body.length(), snapshot.body);
        sent(tick, snapshot.body, nowNanos);
    }

    private void sent(long tick, BitBuffer body, long nowNanos) {
        long bytesInAll = pacer.sent(seconds(nowNanos), Wire.OVERHEAD_BYTES + body.length() / Byte.SIZE);
        unacknowledged.add(tick, lastSent, nowNanos, bytesInAll);
    }

    /** Whether its entities take other bits than the room's coding has. */
    private boolean isApart() {
        return viewpoint.selective() || viewpoint.member().hasLaunched();
    }

    private int predictedBits(long baseline) {
        Lineup lineup = viewpoint.lineup();
        int bits = 0;
        for (int place = 0; place < lineup.length() && game.layout().predictsOthers(); place++) {
            int slot = lineup.slotAt(place);
            bits += slot != Lineup.NONE && viewpoint.predicts(slot) ? newsBits(baseline, slot) : 0;
        }
        return bits;
    }

    private int newsBits(long baseline, int slot) {
        return isApart()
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
