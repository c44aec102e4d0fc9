package dev.backblast.internal.harness;

import dev.backblast.internal.bot.Bot;
import dev.backblast.internal.connection.ConnectToken;
import dev.backblast.internal.io.DatagramSink;
import dev.backblast.internal.measure.Lateness;
import java.net.SocketAddress;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A bot on a port of a network. */
public final class RunningBot implements Node {
    private final Network network;
    private final Network.Port port;
    private final Bot bot;
    private final @Nullable Lateness lateness;
    private long dueNanos;
    private @Nullable Consumer<Throwable> onFailure;
    private boolean failed;

    /**
     * Starts a bot, on the network's thread.
     *
     * @param lateness given under load in real time, where the bot is then woken only when it has something to send
     */
    public RunningBot(
            Network network, ConnectToken token, @Nullable Lateness lateness, Function<DatagramSink, Bot> factory) {
        this(network, network.open(token.servers()), lateness, factory);
    }

    /** Starts a bot on a port of the network that is already open. */
    public RunningBot(
            Network network, Network.Port port, @Nullable Lateness lateness, Function<DatagramSink, Bot> factory) {
        this.network = network;
        this.lateness = lateness;
        this.port = port;
        bot = factory.apply(port);
        port.attach(this);
    }

    public Bot bot() {
        return bot;
    }

    /** Has what the game's code throws stop this bot and go to a handler, rather than to whoever runs the network. */
    public void onFailure(Consumer<Throwable> handler) {
        onFailure = handler;
    }

    /** Does something to the bot, from any thread, that may change when it is next due. */
    public void order(Consumer<Bot> change) {
        network.call(() -> {
            try {
                change.accept(bot);
            } finally {
                port.reschedule();
            }
        });
    }

    /** Disconnects the bot, from any thread. */
    public void leave() {
        order(unused -> leave(network.nowNanos()));
    }

    public Network.Port port() {
        return port;
    }

    @Override
    public void receive(SocketAddress from, byte[] data, int length, long nowNanos) {
        bot.receive(from, data, length, nowNanos);
    }

    @Override
    public long nextWakeNanos() {
        dueNanos = lateness == null ? bot.nextWakeNanos() : bot.nextSendNanos();
        return dueNanos;
    }

    @Override
    public void advance(long nowNanos) {
        try {
            wake(nowNanos);
        } catch (Throwable e) {
            if (!handOver(e)) {
                throw e;
            }
            leave(nowNanos);
        }
    }

    /** Leaving tells the game's listeners, so it too may throw. */
    private void leave(long nowNanos) {
        try {
            bot.leave(nowNanos);
        } catch (Throwable e) {
            if (!handOver(e)) {
                throw e;
            }
        }
    }

    /** Returns whether a failure is the handler's, which hears only of a bot's first. */
    private boolean handOver(Throwable failure) {
        if (onFailure == null || failure instanceof OutOfMemoryError) {
            return false;
        }
        if (!failed) {
            failed = true;
            onFailure.accept(failure);
        }
        return true;
    }

    private void wake(long nowNanos) {
        if (lateness == null) {
            bot.advance(nowNanos);
            return;
        }
        if (bot.client().hasSession()) {
            lateness.woke(
                    nowNanos, nowNanos - dueNanos, bot.client().session().game().tickRate());
        }
        bot.catchUp(nowNanos);
    }
}
