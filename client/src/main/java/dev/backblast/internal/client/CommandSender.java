package dev.backblast.internal.client;

import dev.backblast.game.Kind;
import dev.backblast.game.Schema;
import dev.backblast.internal.message.BitBuffer;
import dev.backblast.internal.message.CommandCodec;
import dev.backblast.internal.message.Commands;
import dev.backblast.internal.message.MalformedException;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.sim.Draft;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Ticks;
import dev.backblast.internal.sim.Tuple;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The commands that the rules have not had yet. They are sent at once, and again until a snapshot says that they have. */
final class CommandSender {
    private static final int QUEUE_SECONDS = 4;
    private static final int MIN_QUEUE = 8;
    private static final long RESEND_NANOS = Ticks.NANOS_PER_SECOND / 20;

    /** Commands may wait seconds for their rate, and repeating long ones all that time would fill a thin uplink. */
    private static final long RESEND_BITS_PER_SECOND = 24_000;

    private final Schema schema;
    private final CommandCodec codec;
    private final long tickNanos;

    /** Those whose fields the game may still be setting. */
    private final List<Draft> open = new ArrayList<>();

    private final ArrayDeque<Tuple> underway = new ArrayDeque<>(0);
    private long first = Wire.FIRST_COMMAND;

    /** How many of the player's earlier connections' commands wait on the server, ahead of these. */
    private int earlier;

    private long sentNanos;
    private long resendAfterNanos = RESEND_NANOS;
    private boolean retired;

    CommandSender(LoadedGame game, CommandCodec codec, long nowNanos) {
        this.schema = game.schema();
        this.codec = codec;
        this.tickNanos = Ticks.toNanos(1, game.tickRate());
        this.sentNanos = nowNanos - tickNanos;
    }

    boolean hasRoom(Kind kind) {
        int most = Math.max(MIN_QUEUE, QUEUE_SECONDS * schema.perSecond(kind));
        open.removeIf(Draft::isCancelled);
        long taken = Stream.concat(
                        underway.stream().map(Tuple::kind), open.stream().map(Draft::kind))
                .filter(kind::equals)
                .count();
        return !retired && taken < most;
    }

    Draft start(Kind kind) {
        if (retired) {
            throw new IllegalStateException(
                    "cannot send '" + kind + "': the room has changed its mode, and these are the old controls");
        } else if (!hasRoom(kind)) {
            throw new IllegalStateException("too many '" + kind + "' commands are under way: the rules take "
                    + schema.perSecond(kind) + " a second; ask canSend first");
        }
        open.add(new Draft(kind));
        return open.get(open.size() - 1);
    }

    /** Reads how many more the rules have had, or else minus how many earlier ones wait. It changes nothing. */
    int readProgress(BitBuffer in) {
        int least = first == Wire.FIRST_COMMAND ? -Commands.WINDOW : 0;
        return MalformedException.inRange(
                codec.readProgress(first, in) - first, least, underway.size(), "commands that were never sent");
    }

    void delivered(int count) {
        earlier = Math.max(0, -count);
        for (int i = 0; i < count; i++) {
            underway.removeFirst();
            first++;
            resendAfterNanos = RESEND_NANOS; // The next message may have room for some that were never sent.
        }
    }

    /** How many commands the rules must still take until they have had all of these. */
    int awaited() {
        return pending() == 0 ? 0 : earlier + pending();
    }

    /** How many the rules are not known to have had. */
    private int pending() {
        open.removeIf(Draft::isCancelled);
        return underway.size() + open.size();
    }

    /** The connection is over, so the listener hears of those that are pending. */
    void abandon(Listeners listeners) {
        finishOpen();
        while (!underway.isEmpty()) {
            Tuple command = underway.removeFirst();
            listeners.tell(listener -> listener.commandLost(command.kind(), command));
        }
    }

    /** As {@link #abandon}, at a change of mode. Nothing would send a later command or report it, so none is taken. */
    void retire(Listeners listeners) {
        retired = true;
        abandon(listeners);
    }

    /** Returns whether a message is due, in which case it is filled in. */
    boolean update(long nowNanos, Commands message) {
        if (pending() == 0) {
            return false;
        }
        if (nowNanos - sentNanos < (open.isEmpty() ? resendAfterNanos : tickNanos / 2)) {
            return false;
        }
        finishOpen();
        sentNanos = nowNanos;
        codec.write(first, underway, message);
        resendAfterNanos =
                Math.max(RESEND_NANOS, message.body.length() * Ticks.NANOS_PER_SECOND / RESEND_BITS_PER_SECOND);
        return true;
    }

    private void finishOpen() {
        open.stream().filter(draft -> !draft.isCancelled()).forEach(draft -> underway.addLast(draft.finish()));
        open.clear();
    }
}
