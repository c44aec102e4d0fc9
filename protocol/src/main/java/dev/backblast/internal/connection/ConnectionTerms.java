package dev.backblast.internal.connection;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of a token that appears twice: in the clear for the client, and sealed for the server.
 *
 * <pre>
 * timeout seconds i32 | address count u32 | addresses | client-to-server key | server-to-client key
 * address:  1, four bytes, port u16    or    2, eight groups u16, port u16
 * </pre>
 */
record ConnectionTerms(int timeoutSeconds, List<InetSocketAddress> servers, Key upKey, Key downKey) {
    static final int MAX_SERVERS = 32;

    private static final byte IPV4 = 1;
    private static final byte IPV6 = 2;

    /** Returns null when the address list is invalid. */
    static @Nullable ConnectionTerms read(ByteBuffer in) {
        int timeoutSeconds = in.getInt();
        int count = in.getInt();
        if (count < 1 || count > MAX_SERVERS) {
            return null;
        }
        List<InetSocketAddress> servers = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            byte type = in.get();
            if (type != IPV4 && type != IPV6) {
                return null;
            }
            InetAddress host = host(swapGroups(Netcode.take(in, type == IPV4 ? 4 : 16)));
            servers.add(new InetSocketAddress(host, Short.toUnsignedInt(in.getShort())));
        }
        return new ConnectionTerms(timeoutSeconds, List.copyOf(servers), Key.read(in), Key.read(in));
    }

    void write(ByteBuffer out) {
        out.putInt(timeoutSeconds).putInt(servers.size());
        for (InetSocketAddress server : servers) {
            byte[] host = server.getAddress().getAddress();
            out.put(host.length == 4 ? IPV4 : IPV6).put(swapGroups(host)).putShort((short) server.getPort());
        }
        out.put(upKey.bytes()).put(downKey.bytes());
    }

    /** A token with no positive timeout never times out. */
    long timeoutNanos() {
        return timeoutSeconds > 0 ? timeoutSeconds * Netcode.SECOND : Long.MAX_VALUE;
    }

    /** The groups of an IPv6 address are little-endian in a token, like every other number. */
    private static byte[] swapGroups(byte[] host) {
        if (host.length == 4) {
            return host;
        }
        byte[] swapped = new byte[host.length];
        for (int i = 0; i < host.length; i++) {
            swapped[i] = host[i ^ 1];
        }
        return swapped;
    }

    private static InetAddress host(byte[] bytes) {
        try {
            return InetAddress.getByAddress(bytes);
        } catch (UnknownHostException e) {
            throw new AssertionError("4 or 16 bytes are always an address", e);
        }
    }
}
