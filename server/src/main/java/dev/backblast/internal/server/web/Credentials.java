package dev.backblast.internal.server.web;

import io.netty.handler.codec.quic.Quic;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.ssl.SslContext;
import java.util.List;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * One certificate, ready for new connections. Those already open keep the one that they began with.
 *
 * @param quic missing where QUIC's native library does not load
 * @param tls missing for a certificate of the server's own, which no browser would take over TCP
 */
record Credentials(
        Identity identity,
        List<String> hashes,
        @Nullable QuicSslContext quic,
        @Nullable SslContext tls) {
    static Credentials of(Identity identity, List<String> hashes) throws SSLException {
        return new Credentials(
                identity,
                hashes,
                Quic.isAvailable() ? identity.forQuic() : null,
                hashes.isEmpty() ? identity.forTcp() : null);
    }
}
