package dev.backblast.internal.server.host;

import dev.backblast.internal.connection.Key;
import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.text.UsageException;
import dev.backblast.internal.udp.SocketDriver;
import java.net.InetSocketAddress;
import java.util.List;

/**
 * Where a server listens and whom it lets in.
 *
 * @param publicAddresses what tokens may name, besides the bound address
 * @param socketBufferBytes what to ask the kernel for
 */
public record HostSettings(
        InetSocketAddress bind,
        List<InetSocketAddress> publicAddresses,
        Key key,
        long protocolId,
        SocketDriver transport,
        int socketBufferBytes) {

    public static final int DEFAULT_SOCKET_BUFFER_BYTES = 4 << 20;

    public HostSettings {
        publicAddresses = List.copyOf(publicAddresses);
        if (key.isDevelopment() && !bind.getAddress().isLoopbackAddress()) {
            throw new UsageException("the development key is public, so it allows only a loopback bind, not "
                    + Addresses.format(bind) + "; make a key with 'backblast keygen' and give --key-file");
        }
    }
}
