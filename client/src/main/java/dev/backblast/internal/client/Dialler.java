package dev.backblast.internal.client;

import dev.backblast.client.Transport;
import dev.backblast.internal.io.Outlet;
import dev.backblast.internal.io.ServerAddress;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Joins a client to a {@link Transport}: it keeps one channel, to the server that the client is talking to. Any checked
 * exception counts as an {@link IOException}, since a transport in Kotlin may throw any.
 */
public final class Dialler implements Outlet<ServerAddress> {
    /** More than a socket's buffer holds, and few enough that a flood cannot keep the game from its frame. */
    static final int MAX_READS = 2048;

    /** Above the largest valid datagram, so that an oversized one, which a socket cuts silently, still looks so. */
    private final byte[] buffer = new byte[1280];

    private record Line(ServerAddress server, Transport.Channel channel) {}

    private final Transport transport;
    private final Set<ServerAddress> unreachable = new HashSet<>();
    private Line line;
    private boolean closed;

    /** Fails only if no server can be dialled at all, since a machine without IPv6 may still reach a later one. */
    public Dialler(Transport transport, List<ServerAddress> servers) throws IOException {
        this.transport = transport;
        line = dialFirst(servers);
    }

    @Override
    public void send(ServerAddress to, byte[] data, int length) {
        if (closed || unreachable.contains(to)) {
            return;
        }
        try {
            if (!to.equals(line.server)) {
                Line earlier = line;
                line = dial(to);
                hangUp(earlier);
            }
            line.channel.send(data, length);
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception lost) {
            // The client repeats what matters, and names the server if it never answers.
        }
    }

    /** Hands the client what has arrived. */
    public void deliverTo(ClientCore client, long nowNanos) {
        try {
            for (int reads = 0; reads < MAX_READS && !closed; reads++) {
                int length = line.channel.poll(buffer);
                if (length < 0) {
                    return;
                }
                client.receive(line.server, buffer, length, nowNanos);
            }
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception lost) {
            // A channel that stays broken ends as a timeout.
        }
    }

    public void close() {
        if (!closed) {
            closed = true;
            hangUp(line);
        }
    }

    private Line dialFirst(List<ServerAddress> servers) throws IOException {
        try {
            return dial(servers.get(0));
        } catch (Exception e) {
            if (servers.size() == 1 || e instanceof RuntimeException) {
                throw e;
            }
            return dialFirst(servers.subList(1, servers.size()));
        }
    }

    private Line dial(ServerAddress server) throws IOException {
        unreachable.add(server);
        Line dialled = new Line(server, transport.dial(server.toString()));
        unreachable.remove(server);
        return dialled;
    }

    private static void hangUp(Line line) {
        try {
            line.channel.close();
        } catch (Exception ignored) {
            // Nothing more is wanted of it.
        }
    }
}
