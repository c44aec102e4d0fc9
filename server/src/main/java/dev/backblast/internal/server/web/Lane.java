package dev.backblast.internal.server.web;

import dev.backblast.internal.server.http.Visitors;
import dev.backblast.internal.server.web.WebCounters.Refusal;
import io.netty.channel.EventLoop;
import io.netty.channel.SingleThreadEventLoop;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The connections of one carrier, on their thread. It opens no packet. The core gives strangers only silence, and talks
 * to its clients ten times a second, so a connection may stay for as long as the core answers it.
 */
final class Lane {
    static final Visitors.Bounds STRANGERS = new Visitors.Bounds(1024, 64, Duration.ofSeconds(5));
    static final int MAX_UNANSWERED_SECONDS = 5;

    /** Beyond one for each player, for those who are on their way in or out. */
    static final int SPARE_CONNECTIONS = 1024;

    /**
     * With so many players, QUIC's thread naps between reads, so that one system call moves several datagrams. That
     * saves a sixth of the CPU.
     */
    private static final int NAP_PLAYERS = 32;

    private static final long NAP_NANOS = 1_000_000;

    final Carrier carrier;
    final EventLoop loop;
    final WebCounters counters;
    final Mailbox inbox;
    final Mailbox outbox;

    private final Visitors strangers;
    private final Set<WebPeer> admitted = new HashSet<>();
    private final int maxAdmitted;
    private final AtomicBoolean woken = new AtomicBoolean();
    private volatile boolean tickedSinceSweep;
    private volatile @Nullable Thread napper;
    private boolean napDue;
    private long answers;

    Lane(Carrier carrier, EventLoop loop, int maxPlayers, WebCounters counters) {
        this.carrier = carrier;
        this.loop = loop;
        this.counters = counters;
        inbox = new Mailbox(counters);
        outbox = new Mailbox(counters);
        strangers = new Visitors(STRANGERS, counters::showOut);
        maxAdmitted = maxPlayers + SPARE_CONNECTIONS;
        var unused = loop.scheduleWithFixedDelay(this::sweep, 1, 1, TimeUnit.SECONDS);
    }

    boolean hasRoomFor(InetSocketAddress stranger) {
        return strangers.hasRoomFor(stranger);
    }

    /** Starts the time in which a new connection must show a token. */
    void open(WebPeer peer, InetSocketAddress from) {
        counters.open(carrier);
        counters.move(carrier, false, 1);
        strangers.add(peer.channel, from);
        var unused = peer.channel.closeFuture().addListener(closed -> {
            admitted.remove(peer);
            counters.move(carrier, peer.admitted, -1);
        });
    }

    /** For the tick thread, once it has filled the outbox. */
    void ticked() {
        tickedSinceSweep = true;
        if (!outbox.isEmpty() && !loop.isShuttingDown() && !woken.getAndSet(true)) {
            loop.execute(this::send);
            LockSupport.unpark(napper);
        }
    }

    /** Hands the core a datagram. */
    void receive(WebPeer from, byte[] datagram) {
        inbox.post(from, datagram);
        if (carrier == Carrier.WEBTRANSPORT
                && !napDue
                && admitted.size() >= NAP_PLAYERS
                && loop instanceof SingleThreadEventLoop thread) {
            napDue = true;
            thread.executeAfterEventLoopIteration(this::nap);
        }
    }

    /** A tick's snapshots cut it short. */
    private void nap() {
        napDue = false;
        napper = Thread.currentThread();
        if (outbox.isEmpty()) {
            LockSupport.parkNanos(NAP_NANOS);
        }
        napper = null;
    }

    private void send() {
        woken.set(false);
        outbox.empty((peer, datagram) -> {
            if (peer.channel.isActive()) {
                if (!peer.admitted) {
                    admit(peer);
                }
                peer.unansweredSeconds = 0;
                peer.lastAnswer = answers++;
                peer.write(datagram);
            }
        });
    }

    /** The core challenges newcomers too slowly for all the spare connections to have heard from it since a player has. */
    private void admit(WebPeer peer) {
        if (admitted.size() >= maxAdmitted) {
            Collections.min(admitted, Comparator.comparingLong(each -> each.lastAnswer))
                    .refuse(Refusal.CROWDED);
        }
        strangers.remove(peer.channel);
        admitted.add(peer);
        peer.admitted = true;
        peer.refill();
        counters.move(carrier, false, -1);
        counters.move(carrier, true, 1);
    }

    /** A second in which the core stood still counts against nobody. */
    private void sweep() {
        int seconds = tickedSinceSweep ? 1 : 0;
        tickedSinceSweep = false;
        for (WebPeer peer : List.copyOf(admitted)) {
            peer.refill();
            peer.unansweredSeconds += seconds;
            if (peer.unansweredSeconds > MAX_UNANSWERED_SECONDS) {
                Visitors.closeAtOnce(peer.channel);
            }
        }
    }
}
