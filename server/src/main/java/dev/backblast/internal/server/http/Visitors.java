package dev.backblast.internal.server.http;

import dev.backblast.internal.io.Addresses;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Connections that anybody may have opened, bounded in time, for each address and in all. When a bound is reached, the
 * one that has waited longest makes way, so that idle or slow clients cannot keep an honest one out. One thread owns it.
 */
public final class Visitors {
    public record Bounds(int inAll, int perAddress, Duration patience) {}

    /** Why a visitor was shown out. */
    public enum Exit {
        CROWDED,
        TIMED_OUT
    }

    private record Visit(long network, Future<?> timer) {}

    private final Bounds bounds;
    private final Consumer<Exit> onExit;

    // In both, the one that has waited longest comes first.
    private final Map<Channel, Visit> visits = new LinkedHashMap<>();
    private final Map<Long, Set<Channel>> byNetwork = new HashMap<>();

    public Visitors(Bounds bounds, Consumer<Exit> onExit) {
        this.bounds = bounds;
        this.onExit = onExit;
    }

    /** Closes a connection past its handlers, since those of TLS and WebSocket would wait for a goodbye to be read. */
    public static void closeAtOnce(Channel channel) {
        ChannelHandlerContext first = channel.pipeline().firstContext();
        var unused = first == null ? channel.close() : first.close();
    }

    /** Whether a newcomer would oust nobody. */
    public boolean hasRoomFor(InetSocketAddress from) {
        return visits.size() < bounds.inAll
                && byNetwork
                                .getOrDefault(Addresses.networkOf(from.getAddress()), Set.of())
                                .size()
                        < bounds.perAddress;
    }

    public void add(Channel channel, InetSocketAddress from) {
        long network = Addresses.networkOf(from.getAddress());
        Set<Channel> neighbours = byNetwork.getOrDefault(network, Set.of());
        if (!hasRoomFor(from)) {
            Set<Channel> crowd = neighbours.size() >= bounds.perAddress ? neighbours : visits.keySet();
            showOut(crowd.iterator().next(), Exit.CROWDED);
        }
        enter(channel, network);
        var unused = channel.closeFuture().addListener(closed -> remove(channel));
    }

    /** Starts a visitor's time afresh. */
    public void renew(Channel channel) {
        Visit visit = visits.get(channel);
        if (visit != null) {
            remove(channel);
            enter(channel, visit.network);
        }
    }

    /** Stops a visitor's time until it is renewed, since waiting for us is not being idle. */
    public void pause(Channel channel) {
        Visit visit = visits.get(channel);
        if (visit != null) {
            visit.timer.cancel(false);
        }
    }

    /** Frees a connection from these bounds, and leaves it open. */
    public void remove(Channel channel) {
        Visit visit = visits.remove(channel);
        if (visit != null) {
            visit.timer.cancel(false);
            byNetwork.computeIfPresent(
                    visit.network, (network, its) -> its.remove(channel) && its.isEmpty() ? null : its);
        }
    }

    private void enter(Channel channel, long network) {
        Future<?> timer = channel.eventLoop()
                .schedule(() -> showOut(channel, Exit.TIMED_OUT), bounds.patience.toNanos(), TimeUnit.NANOSECONDS);
        visits.put(channel, new Visit(network, timer));
        byNetwork.computeIfAbsent(network, unused -> new LinkedHashSet<>()).add(channel);
    }

    private void showOut(Channel channel, Exit why) {
        remove(channel);
        onExit.accept(why);
        closeAtOnce(channel);
    }
}
