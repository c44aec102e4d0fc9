package dev.backblast.internal.server.web;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;

/** Datagrams on their way from one thread to another. It takes no lock, so neither thread can hold up the other. */
final class Mailbox {
    static final int CAPACITY = 16_384;

    @SuppressWarnings("ArrayRecordComponent") // Letters are never compared.
    private record Letter(WebPeer peer, byte[] datagram) {}

    private final Queue<Letter> letters = new ConcurrentLinkedQueue<>();
    private final AtomicInteger waiting = new AtomicInteger();
    private final WebCounters counters;

    Mailbox(WebCounters counters) {
        this.counters = counters;
    }

    void post(WebPeer peer, byte[] datagram) {
        if (waiting.get() >= CAPACITY) {
            counters.drop(WebCounters.Drop.QUEUE_FULL);
        } else {
            letters.add(new Letter(peer, datagram));
            waiting.incrementAndGet();
        }
    }

    boolean isEmpty() {
        return waiting.get() == 0;
    }

    /** Takes only those already waiting, so that a steady sender cannot keep the reader here. */
    void empty(BiConsumer<WebPeer, byte[]> reader) {
        for (int left = waiting.getAndSet(0); left > 0; left--) {
            Letter letter = letters.remove();
            reader.accept(letter.peer, letter.datagram);
        }
    }
}
