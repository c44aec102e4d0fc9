package dev.backblast.internal.swarm;

import dev.backblast.internal.bot.Bot;
import dev.backblast.internal.io.DatagramSink;
import dev.backblast.internal.virtual.VirtualNetwork;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Function;

/** Virtual time, with one lane that runs on the caller's thread. */
public final class VirtualDriver implements Driver, Driver.Lane {
    private final VirtualNetwork network;

    public VirtualDriver(VirtualNetwork network) {
        this.network = network;
    }

    @Override
    public List<Lane> lanes() {
        return List.of(this);
    }

    @Override
    public long nowNanos() {
        return network.nowNanos();
    }

    @Override
    public void passUntil(long nanos) {
        network.runUntil(nanos);
    }

    @Override
    public <T> Future<T> submit(Callable<T> task) {
        FutureTask<T> future = new FutureTask<>(task);
        future.run();
        return future;
    }

    @Override
    public Tether attach(InetSocketAddress server, Function<DatagramSink, Bot> factory) {
        VirtualNetwork.Port port = network.open();
        Bot bot = factory.apply(port);
        port.attach(bot);
        return new Attached(bot, port);
    }

    @Override
    public void close() {}

    private record Attached(Bot bot, VirtualNetwork.Port port) implements Tether {
        @Override
        public void nudge() {
            port.reschedule();
        }

        @Override
        public void close() {
            port.close();
        }
    }
}
