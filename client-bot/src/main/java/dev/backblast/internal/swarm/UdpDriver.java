package dev.backblast.internal.swarm;

import dev.backblast.internal.udp.ClientLoop;
import dev.backblast.internal.udp.Transport;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** Real time and real sockets, with a thread for each lane. */
public final class UdpDriver implements Driver {
    private final List<UdpLane> lanes;

    public UdpDriver(Transport transport, int threads) {
        lanes = IntStream.range(0, threads)
                .mapToObj(index -> new UdpLane(new ClientLoop(transport, "backblast-bots-" + index)))
                .toList();
    }

    @Override
    public List<Lane> lanes() {
        return List.copyOf(lanes);
    }

    @Override
    public long nowNanos() {
        return System.nanoTime();
    }

    @Override
    public void passUntil(long nanos) {
        while (nanos > nowNanos() && !Thread.currentThread().isInterrupted()) {
            LockSupport.parkNanos(nanos - nowNanos());
        }
    }

    @Override
    public void close() {
        lanes.forEach(UdpLane::close);
    }
}
