package dev.backblast.internal.bot;

import dev.backblast.bot.Behavior;
import dev.backblast.client.ClientListener;
import dev.backblast.client.Controls;
import dev.backblast.client.Scene;
import dev.backblast.game.Game;
import dev.backblast.internal.client.ClientCore;
import dev.backblast.internal.client.ClientObserver;
import dev.backblast.internal.client.ClientSettings;
import dev.backblast.internal.io.DatagramHandler;
import dev.backblast.internal.io.DatagramSink;
import dev.backblast.internal.io.Node;
import dev.backblast.internal.link.Link;
import dev.backblast.internal.netcode.ConnectToken;
import java.net.InetSocketAddress;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A real client with a behaviour for a player and a conditioned link for a network. Like the client, it has no socket,
 * clock or thread: its driver passes on datagrams, and calls {@link #advance} at {@link #nextWakeNanos}.
 *
 * <p>The client reads what has arrived once a tick, as a game reads its socket once a frame.
 */
public final class Bot implements Node {
    private final Behaviors.Maker maker;
    private final RandomGenerator random;
    private final Link uplink;
    private final Link downlink;
    private final DatagramHandler toNetwork;
    private final DatagramHandler toClient;
    private final ClientCore client;
    private @Nullable Behavior behavior;
    private long nowNanos;
    private long suspendedUntilNanos;

    // The client's clock reads localBase + (now - trueBase) * clockRate.
    private long trueBaseNanos;
    private long localBaseNanos;
    private double clockRate = 1;

    public Bot(
            BotSpec spec,
            ConnectToken token,
            long seed,
            ClientListener listener,
            ClientObserver observer,
            DatagramSink sink,
            long startNanos) {
        SplittableRandom seeds = new SplittableRandom(seed);
        maker = spec.behavior().maker();
        random = seeds.split();
        uplink = new Link(spec.uplink(), seeds.nextLong());
        downlink = uplink.reverse(spec.downlink());
        nowNanos = startNanos;
        suspendedUntilNanos = startNanos;
        trueBaseNanos = startNanos;
        localBaseNanos = startNanos;
        ClientSettings settings = new ClientSettings(
                spec.client().inputRate(),
                spec.client().backTime(),
                spec.behavior().cheating());
        client = new ClientCore(
                token,
                spec.game(),
                settings,
                this::steer,
                listener,
                observer,
                (to, data, length) -> uplink.send(to, data, length, nowNanos),
                startNanos);
        toNetwork = (to, data, length, unused) -> sink.send(to, data, length);
        toClient = (from, data, length, atNanos) -> client.receive(from, data, length, local(nowNanos));
    }

    /** For its state, and why it ended. */
    public ClientCore client() {
        return client;
    }

    public Link uplink() {
        return uplink;
    }

    public Link downlink() {
        return downlink;
    }

    @Override
    public void receive(InetSocketAddress from, byte[] data, int length, long arrivalNanos) {
        downlink.send(from, data, length, arrivalNanos);
    }

    /** When there is next work, or {@link Long#MAX_VALUE} once the client has ended and its last packet has left. */
    @Override
    public long nextWakeNanos() {
        return Math.min(nextTickNanos(), uplink.nextDueNanos());
    }

    @Override
    public void advance(long wakeNanos) {
        nowNanos = wakeNanos;
        if (nowNanos >= nextTickNanos()) {
            downlink.deliver(nowNanos, toClient);
            client.advance(local(nowNanos));
        }
        uplink.deliver(nowNanos, toNetwork);
    }

    /** As {@link #nextWakeNanos}, for a driver that calls {@link #catchUp}: it passes over ticks that send nothing. */
    public long nextSendNanos() {
        return Math.min(trueNanos(client.nextPacketNanos()), uplink.nextDueNanos());
    }

    /**
     * Runs the ticks that were passed over, each as of its own time and with the datagrams that had arrived by then,
     * and then advances. The bot does just what it would have done, but its memory is fetched once rather than on every
     * tick.
     */
    public void catchUp(long wakeNanos) {
        while (client.nextTickNanos() < client.nextPacketNanos() && nextTickNanos() <= wakeNanos) {
            advance(Math.max(nowNanos, nextTickNanos()));
        }
        advance(wakeNanos);
    }

    /** Stops firing, so that the shots under way can get their verdicts. */
    public void settle() {
        if (client.hasPlayed()) {
            client.play().holdFire();
        }
    }

    public boolean settled() {
        return !client.hasPlayed() || client.play().settled();
    }

    /** Disconnects. The goodbye crosses the link like any packet, so keep advancing until there is no more work. */
    public void leave(long leaveNanos) {
        nowNanos = leaveNanos;
        client.leave(local(nowNanos));
        uplink.deliver(nowNanos, toNetwork);
    }

    /** Replaces the bot's mind from its next tick on. */
    public void behave(Behavior next) {
        behavior = next;
    }

    /** Freezes the client, as a hitch or a sleeping laptop would. Packets wait for it. */
    public void suspendUntil(long wakeNanos) {
        suspendedUntilNanos = wakeNanos;
    }

    /** Makes the client's clock run fast or slow from now on: 1.01 is 1% fast. */
    public void setClockRate(double rate) {
        localBaseNanos = local(nowNanos);
        trueBaseNanos = nowNanos;
        clockRate = rate;
    }

    private long nextTickNanos() {
        return trueNanos(client.nextTickNanos());
    }

    private long trueNanos(long local) {
        if (local == Long.MAX_VALUE) {
            return local;
        }
        long sinceBase = clockRate == 1 ? local - localBaseNanos : (long) ((local - localBaseNanos) / clockRate) + 2;
        return Math.max(trueBaseNanos + sinceBase, suspendedUntilNanos);
    }

    private long local(long trueNanos) {
        return localBaseNanos
                + (clockRate == 1 ? trueNanos - trueBaseNanos : (long) ((trueNanos - trueBaseNanos) * clockRate));
    }

    private void steer(Game game, Scene scene, Controls controls) {
        if (behavior == null) {
            behavior = maker.make(game, random);
        }
        behavior.act(scene, controls);
    }
}
