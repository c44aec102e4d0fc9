package dev.backblast.internal.server.core.room;

import dev.backblast.internal.message.MalformedException;
import dev.backblast.internal.message.Message.Fetch;
import dev.backblast.internal.sim.Ticks;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Sends loading clients the pieces that they ask for, after each tick's snapshots. They take turns within one budget, so
 * however many there are, they take the same small share of a tick and of the server's link.
 */
final class Shipping {
    /** About 4 MB. */
    private static final int PIECES_PER_SECOND = 4200;

    /** A burst that a client's socket holds with ease. */
    private static final int MAX_PIECES_PER_CLIENT_AND_TICK = 32;

    /** A client that fetches more slowly than about 4 KB a second runs out of time. */
    private static final long NANOS_PER_PIECE = Ticks.NANOS_PER_SECOND / 4;

    /** One connection's loading of one mode. It holds the numbers of pieces, and no copy of any. */
    static final class Order {
        final Mode mode;
        private final int slot;
        private final Set<Integer> wanted = new LinkedHashSet<>();

        /** Whether the offer must be repeated, since the client did not ask for it and has not answered. */
        boolean unheard;

        /** The time that its pieces add to that in which a connection must join. */
        long allowedNanos;

        private int sent;

        Order(int slot, Mode mode) {
            this.slot = slot;
            this.mode = mode;
        }

        void cancel() {
            wanted.clear();
        }
    }

    private final MessageSender sender;
    private final int piecesPerTick;

    /** Those with pieces to send, whose turn is next first. */
    private final ArrayDeque<Order> waiting = new ArrayDeque<>();

    Shipping(MessageSender sender, int tickRate) {
        this.sender = sender;
        this.piecesPerTick = PIECES_PER_SECOND / tickRate;
    }

    /** Takes a request. A malformed one throws before it has changed anything. */
    void add(Order order, Fetch fetch) {
        fetch.pieces()
                .forEach(piece -> MalformedException.inRange(piece, 0, order.mode.pieces.size() - 1, "no such piece"));
        if (order.wanted.isEmpty() && !fetch.pieces().isEmpty()) {
            waiting.addLast(order);
        }
        fetch.pieces().stream().limit(Fetch.MAX_UNDERWAY - order.wanted.size()).forEach(order.wanted::add);
    }

    void tick(long nowNanos) {
        int left = piecesPerTick;
        for (int round = 0; round < MAX_PIECES_PER_CLIENT_AND_TICK; round++) {
            for (int turns = waiting.size(); turns > 0 && left > 0; turns--, left--) {
                serve(waiting.removeFirst(), nowNanos);
            }
        }
    }

    private void serve(Order order, long nowNanos) {
        if (!order.wanted.isEmpty()) { // Or else it was cancelled.
            Integer piece = order.wanted.iterator().next();
            order.wanted.remove(piece);
            if (order.sent++ < order.mode.pieces.size()) { // Waiting for its turn is not its fault.
                order.allowedNanos += NANOS_PER_PIECE + 2 * Ticks.toNanos(waiting.size(), PIECES_PER_SECOND);
            }
            sender.send(order.slot, order.mode.piece(piece), nowNanos);
        }
        if (!order.wanted.isEmpty()) {
            waiting.addLast(order);
        }
    }
}
