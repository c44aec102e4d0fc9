package dev.backblast.internal.server.core.replication;

import dev.backblast.internal.message.BitBuffer;
import dev.backblast.internal.message.EventCodec;
import dev.backblast.internal.message.Snapshot;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.message.WorldCodec;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.LoadedGame;
import org.jspecify.annotations.Nullable;

/** Builds one client's snapshots: each a delta against the newest that it has acknowledged, with its events. */
public final class Replicator {
    /** The snapshots whose acknowledgement is still understood. One too old for a baseline still confirms events. */
    private static final int REMEMBERED = 256;

    private final LoadedGame game;
    private final WorldCodec codec;
    private final FrameHistory history;
    private final int ownSlot;
    private final long firstFrame;
    private final EventQueue events;

    /** For each remembered snapshot, the low bits of its tick, and of the number after its last event. */
    private final char[] sent = new char[2 * REMEMBERED];

    private long lastSent = FrameHistory.NONE;
    private long eventsSent = Wire.FIRST_EVENT;
    private long acknowledged = FrameHistory.NONE;
    private @Nullable PriorityPacker packer;

    public Replicator(LoadedGame game, WorldCodec codec, EventCodec eventCodec, FrameHistory history, int ownSlot) {
        this.events = new EventQueue(eventCodec);
        this.game = game;
        this.codec = codec;
        this.history = history;
        this.ownSlot = ownSlot;
        this.firstFrame = history.newest() + 1;
    }

    public EventQueue events() {
        return events;
    }

    /** Does nothing unless the tick names a snapshot that was sent, and is newer than any acknowledged before. */
    public void acknowledge(int tickLowBits) {
        long oldest = Math.max(Math.max(firstFrame, acknowledged + 1), lastSent - REMEMBERED + 1);
        for (long frame = lastSent; frame >= oldest; frame--) {
            if (sent[at(frame)] == tickLowBits) {
                acknowledged = frame;
                events.acknowledge(Wire.widen(sent[at(frame) + 1], Wire.EVENT_BITS, eventsSent));
                return;
            }
        }
    }

    /** Fills in a snapshot's tick, baseline and body for the room's newest frame. */
    public void write(int maxBodyBytes, Snapshot snapshot) {
        Frame frame = history.newestFrame();
        Frame base = history.baseline(acknowledged);
        long baseline = base == null ? FrameHistory.NONE : acknowledged;
        FrameHistory.Coding world = history.against(baseline);
        snapshot.tick = (int) frame.tick();
        snapshot.baselineAge = base == null ? 0 : (int) (frame.tick() - base.tick());
        BitBuffer personal = history.scratch();
        codec.writePersonal(frame, base, ownSlot, personal);

        // Events may take two thirds of what the own player and the list of slots leave over.
        int maxBits = maxBodyBytes * Byte.SIZE - personal.length();
        int reserved = frame.slots() * WorldCodec.HELD_BITS + world.length(ownSlot);
        BitBuffer body = snapshot.body;
        body.clear();
        eventsSent = events.write((maxBits - reserved) * 2 / 3, new BitBuffer(), body);
        WorldCodec.writeSlotCount(frame, body);
        if (body.length() + world.length() <= maxBits && (packer == null || !packer.packed(baseline))) {
            world.copyAll(body);
        } else {
            packer().write(baseline, maxBits - body.length(), body);
        }
        body.append(personal, 0, personal.length());
        lastSent = history.newest();
        sent[at(lastSent)] = (char) frame.tick();
        sent[at(lastSent) + 1] = (char) eventsSent;
    }

    private PriorityPacker packer() {
        if (packer == null) {
            packer = new PriorityPacker(history, ownSlot, game); // Most rooms never need one.
        }
        return packer;
    }

    private static int at(long frameNumber) {
        return 2 * (int) (frameNumber & (REMEMBERED - 1));
    }
}
