package dev.backblast.internal.server.web;

import dev.backblast.internal.server.http.Visitors;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/** The running totals of a web endpoint. Any thread may write and read them. */
public final class WebCounters {
    /** Why a connection or a request was turned away. */
    public enum Refusal {
        /** It came from a page of another origin. */
        ORIGIN,
        /** It made way for a newer one. */
        CROWDED,
        /** It showed no valid token in time, or left an HTTP connection idle. */
        TIMED_OUT,
        /** It sent more bytes than it may. */
        GREEDY,
        /** It broke the rules of HTTP/3 or WebSocket. */
        MALFORMED,
        /** It asked for a guest's ticket too soon. */
        TICKET_RATE
    }

    /** Why a datagram was dropped. */
    public enum Drop {
        /** Too short to open a QUIC connection, or not a packet of the session's. */
        MALFORMED,
        /** A QUIC handshake beyond the rate, or for which there was no room. */
        RATE_LIMITED,
        /** A QUIC handshake with a retry token that is not ours. */
        FORGED,
        /** The other thread was too far behind. */
        QUEUE_FULL,
        /** Its WebSocket had yet to deliver earlier ones. */
        BACKED_UP
    }

    private enum Tally {
        OPENED,
        STRANGERS,
        ADMITTED,
        TICKETS
    }

    private record OfCarrier(Tally tally, Carrier carrier) {}

    private final Map<Object, LongAdder> totals = new ConcurrentHashMap<>();

    public long opened(Carrier carrier) {
        return total(new OfCarrier(Tally.OPENED, carrier)).sum();
    }

    public long strangers(Carrier carrier) {
        return total(new OfCarrier(Tally.STRANGERS, carrier)).sum();
    }

    public long admitted(Carrier carrier) {
        return total(new OfCarrier(Tally.ADMITTED, carrier)).sum();
    }

    public long refused(Refusal reason) {
        return total(reason).sum();
    }

    public long dropped(Drop reason) {
        return total(reason).sum();
    }

    public long tickets() {
        return total(Tally.TICKETS).sum();
    }

    void open(Carrier carrier) {
        total(new OfCarrier(Tally.OPENED, carrier)).increment();
    }

    /** Counts a connection in or out, among those that have shown a token or those that have not. */
    void move(Carrier carrier, boolean admitted, int change) {
        total(new OfCarrier(admitted ? Tally.ADMITTED : Tally.STRANGERS, carrier))
                .add(change);
    }

    void refuse(Refusal reason) {
        total(reason).increment();
    }

    void showOut(Visitors.Exit exit) {
        refuse(exit == Visitors.Exit.CROWDED ? Refusal.CROWDED : Refusal.TIMED_OUT);
    }

    void drop(Drop reason) {
        total(reason).increment();
    }

    void giveTicket() {
        total(Tally.TICKETS).increment();
    }

    private LongAdder total(Object key) {
        return totals.computeIfAbsent(key, unused -> new LongAdder());
    }
}
