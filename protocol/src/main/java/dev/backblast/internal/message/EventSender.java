package dev.backblast.internal.message;

/**
 * The server's end of one client's events. Verdicts have a {@link RepeatingStream} of their own, and so never wait
 * behind the room's events, which have a {@link SelectiveStream}.
 */
public final class EventSender {
    /** Repeats of the room's events take this share at most of what events may take. */
    private static final int REPEAT_SHARE = 8;

    /** The cues of other players' shots are only for show, so a client that has this much to catch up on gets none. */
    private static final int CUELESS_UNSENT = 64;

    private static final int CUELESS_UNACKNOWLEDGED = Wire.MAX_UNACKNOWLEDGED / 8;

    private final RepeatingStream repeating = new RepeatingStream();
    private final SelectiveStream selective = new SelectiveStream();
    private boolean overflowed;

    /** Whether the client has acknowledged every event. */
    public boolean isEmpty() {
        return repeating.size() + selective.size() == 0;
    }

    /** Whether the client has fallen so far behind that it can no longer have each event exactly once. */
    public boolean overflowed() {
        return overflowed;
    }

    public void add(CodedEvent event) {
        overflowed |= repeating.size() + selective.size() == Wire.MAX_UNACKNOWLEDGED;
        if (overflowed || (event.isCue() && !hasRoomForCues())) {
            return;
        }
        if (event.isVerdict()) {
            repeating.add(event);
        } else {
            selective.add(event);
        }
    }

    /** Writes the events of a tick's snapshot. */
    public void write(long tick, int maxBits, BitBuffer out) {
        int start = out.length();
        repeating.write(tick, maxBits / 2, out);
        selective.write(tick, maxBits - (out.length() - start), maxBits / REPEAT_SHARE, out);
    }

    /** The client has the snapshot of a tick, which is newer than any that it has acknowledged before. */
    public void acknowledge(long tick, Receipt receipt) {
        repeating.acknowledge(tick);
        selective.acknowledge(tick, receipt);
    }

    private boolean hasRoomForCues() {
        return selective.unsent() < CUELESS_UNSENT && selective.size() < CUELESS_UNACKNOWLEDGED;
    }
}
