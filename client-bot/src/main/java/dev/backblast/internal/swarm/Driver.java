package dev.backblast.internal.swarm;

import dev.backblast.internal.bot.Bot;
import dev.backblast.internal.io.DatagramSink;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.function.Function;

/** Carries bots to a server and keeps their time: real sockets and threads, or a virtual network. */
public interface Driver extends AutoCloseable {
    /** A thread's worth of bots. Once the run has begun, other threads only {@link #submit}. */
    interface Lane {
        <T> Future<T> submit(Callable<T> task);

        /** Asks to hear how late the lane wakes its bots. In virtual time it never is. */
        default void watch(Lateness lateness) {}

        /**
         * Gives a new bot a socket of its own, and drives it until its tether is closed.
         *
         * @throws IOException with one line that names the cause and the remedy
         */
        Tether attach(InetSocketAddress server, Function<DatagramSink, Bot> factory) throws IOException;
    }

    /** A bot that is being driven. */
    interface Tether {
        Bot bot();

        /** Says that the bot was given an order, and may need waking sooner. */
        void nudge();

        void close();
    }

    List<Lane> lanes();

    long nowNanos();

    /** Lets the bots play until then. */
    void passUntil(long nanos);

    @Override
    void close();
}
