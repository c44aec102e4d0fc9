package dev.backblast.internal.connection;

import dev.backblast.internal.io.ServerAddress;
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
@SuppressWarnings("ArrayRecordComponent") // Terms are never compared.
record ConnectionTerms(int timeoutSeconds, List<ServerAddress> servers, byte[] upKey, byte[] downKey) {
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
        List<ServerAddress> servers = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            byte type = in.get();
            if (type != IPV4 && type != IPV6) {
                return null;
            }
            servers.add(
                    new ServerAddress(ServerAddress.readParts(in, type == IPV4), Short.toUnsignedInt(in.getShort())));
        }
        return new ConnectionTerms(
                timeoutSeconds,
                List.copyOf(servers),
                Netcode.take(in, Netcode.KEY_BYTES),
                Netcode.take(in, Netcode.KEY_BYTES));
    }

    void write(ByteBuffer out) {
        out.putInt(timeoutSeconds).putInt(servers.size());
        for (ServerAddress server : servers) {
            if (server.isIpv4()) {
                out.put(IPV4);
                server.parts().forEach(part -> out.put(part.byteValue()));
            } else {
                out.put(IPV6);
                server.parts().forEach(part -> out.putShort(part.shortValue()));
            }
            out.putShort((short) server.port());
        }
        out.put(upKey).put(downKey);
    }

    /** A token with no positive timeout never times out. */
    long timeoutNanos() {
        return timeoutSeconds > 0 ? timeoutSeconds * Netcode.SECOND : Long.MAX_VALUE;
    }
}
