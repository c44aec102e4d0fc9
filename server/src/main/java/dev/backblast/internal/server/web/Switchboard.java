package dev.backblast.internal.server.web;

import dev.backblast.internal.io.DatagramSink;
import dev.backblast.internal.io.DutyCycle;
import java.net.SocketAddress;
import java.util.Arrays;
import java.util.List;

/**
 * The tick thread's end of the web endpoint. It stands around the core, to which a browser is one more peer.
 *
 * <pre>
 * UDP socket ──────────────────────┐         ┌──► UDP socket
 * WebTransport lane ─► inbox ──────┼─► core ─┼──► outbox ─► WebTransport lane
 * WebSocket lane ────► inbox ──────┘         └──► outbox ─► WebSocket lane
 * </pre>
 */
public final class Switchboard {
    private final List<Lane> lanes;

    Switchboard(List<Lane> lanes) {
        this.lanes = lanes;
    }

    /** The core's sink. */
    public DatagramSink around(DatagramSink socket) {
        return (to, data, length) -> {
            if (to instanceof WebPeer peer) {
                peer.lane.outbox.post(peer, Arrays.copyOf(data, length));
            } else {
                socket.send(to, data, length);
            }
        };
    }

    /** What the tick thread drives. */
    public DutyCycle around(DutyCycle core) {
        return new DutyCycle() {
            @Override
            public void receive(SocketAddress from, byte[] data, int length, long nowNanos) {
                core.receive(from, data, length, nowNanos);
            }

            @Override
            public long nextTickNanos() {
                return core.nextTickNanos();
            }

            @Override
            public void advance(long nowNanos) {
                for (Lane lane : lanes) {
                    lane.inbox.empty((peer, datagram) -> core.receive(peer, datagram, datagram.length, nowNanos));
                }
                core.advance(nowNanos);
                lanes.forEach(Lane::ticked);
            }

            @Override
            public void cycleFinished(long lateNanos, long workNanos, long readNanos) {
                core.cycleFinished(lateNanos, workNanos, readNanos);
            }

            @Override
            public void stop() {
                lanes.forEach(Lane::ticked);
                core.stop();
            }
        };
    }
}
