package dev.backblast.internal.swarm;

import dev.backblast.internal.bot.Bot;
import dev.backblast.internal.io.DatagramHandler;
import dev.backblast.internal.io.DatagramSink;
import dev.backblast.internal.udp.ClientLoop;
import dev.backblast.internal.udp.ClientSocket;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One thread's bots, each on its own socket. A single timer serves them all: a pass scans an array of wake times,
 * which for thousands of bots costs less than keeping them sorted.
 */
final class UdpLane implements Driver.Lane {
    /** Passes keep this far apart for each bot, so that a full lane wakes several in each. */
    private static final long GAP_PER_BOT_NANOS = 2_000;

    private static final long MAX_GAP_NANOS = 1_000_000;
    /** Sockets are read between passes, a datagram at a time, so long passes would leave a growing backlog in them. */
    private static final long MAX_PASS_NANOS = 2_000_000;

    private static final long NEVER = Long.MAX_VALUE;

    private final ClientLoop loop;
    private final List<Attached> bots = new ArrayList<>();
    private final Runnable pass = this::pass;
    private long[] wakeNanos = new long[16];
    private @Nullable Lateness lateness;
    private @Nullable Future<?> timer;
    private int cursor;
    private long timerNanos = NEVER;
    private long lastPassNanos = System.nanoTime();
    /** What a bot's code threw, kept for the thread that leads the run. */
    private volatile @Nullable Throwable failure;

    UdpLane(ClientLoop loop) {
        this.loop = loop;
    }

    @Override
    public <T> Future<T> submit(Callable<T> task) {
        if (failure != null) {
            throw new IllegalStateException("a bot failed", failure);
        }
        return loop.executor().submit(task);
    }

    @Override
    public void watch(Lateness watcher) {
        lateness = watcher;
    }

    @Override
    public Driver.Tether attach(InetSocketAddress server, Function<DatagramSink, Bot> factory) throws IOException {
        Attached attached = new Attached(server, factory);
        if (bots.size() == wakeNanos.length) {
            wakeNanos = Arrays.copyOf(wakeNanos, 2 * wakeNanos.length);
        }
        attached.index = bots.size();
        bots.add(attached);
        attached.nudge();
        return attached;
    }

    void close() {
        loop.close();
    }

    private void pass() {
        timer = null;
        timerNanos = NEVER;
        lastPassNanos = System.nanoTime();
        try {
            wakeThoseDue();
        } catch (RuntimeException | Error e) {
            failure = e;
            return;
        }
        if (lateness != null) {
            lateness.endPass();
        }
        long nextNanos = NEVER;
        for (int i = 0; i < bots.size(); i++) {
            nextNanos = Math.min(nextNanos, wakeNanos[i]);
        }
        passBy(nextNanos);
    }

    /** Goes round from where the last pass stopped, so that under overload all bots are equally late. */
    private void wakeThoseDue() {
        long nowNanos = lastPassNanos;
        for (int left = bots.size(); left > 0 && nowNanos - lastPassNanos < MAX_PASS_NANOS; left--) {
            cursor = cursor + 1 < bots.size() ? cursor + 1 : 0;
            if (wakeNanos[cursor] <= nowNanos) {
                bots.get(cursor).wake(nowNanos);
                nowNanos = System.nanoTime();
            }
        }
    }

    private void passBy(long dueNanos) {
        long atNanos = Math.max(dueNanos, lastPassNanos + Math.min(MAX_GAP_NANOS, bots.size() * GAP_PER_BOT_NANOS));
        if (atNanos < timerNanos) {
            if (timer != null) {
                timer.cancel(false);
            }
            timerNanos = atNanos;
            timer = loop.executor().schedule(pass, atNanos - System.nanoTime(), TimeUnit.NANOSECONDS);
        }
    }

    private final class Attached implements Driver.Tether, DatagramHandler {
        private final ClientSocket socket;
        private final Bot bot;
        private int index;

        Attached(InetSocketAddress server, Function<DatagramSink, Bot> factory) throws IOException {
            socket = loop.open(server, this);
            bot = factory.apply(socket);
        }

        @Override
        public Bot bot() {
            return bot;
        }

        @Override
        public void receive(InetSocketAddress from, byte[] data, int length, long nowNanos) {
            bot.receive(from, data, length, nowNanos);
        }

        @Override
        public void nudge() {
            wakeNanos[index] = bot.nextSendNanos();
            passBy(wakeNanos[index]);
        }

        @Override
        public void close() {
            socket.close();
            Attached last = bots.remove(bots.size() - 1);
            if (index < bots.size()) {
                bots.set(index, last);
                wakeNanos[index] = wakeNanos[last.index];
                last.index = index;
            }
        }

        private void wake(long nowNanos) {
            if (lateness != null && bot.client().hasPlayed()) {
                lateness.woke(nowNanos - wakeNanos[index]);
            }
            bot.catchUp(nowNanos);
            wakeNanos[index] = bot.nextSendNanos();
        }
    }
}
