package dev.backblast.internal.server.web;

import io.netty.handler.codec.http3.Http3;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import javax.net.ssl.SSLException;

/** A certificate with its private key, and with the chain that vouches for it. */
public record Identity(PrivateKey key, List<X509Certificate> chain) {
    /** The hash by which a ticket names a certificate. */
    public static String hashOf(Certificate certificate) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(certificate.getEncoded()));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every JDK has SHA-256, and can encode what it has read", e);
        }
    }

    String hash() {
        return hashOf(chain.get(0));
    }

    Instant expiry() {
        return chain.get(0).getNotAfter().toInstant();
    }

    QuicSslContext forQuic() {
        return QuicSslContextBuilder.forServer(key, null, chain.toArray(X509Certificate[]::new))
                .applicationProtocols(Http3.supportedApplicationProtocols())
                .build();
    }

    SslContext forTcp() throws SSLException {
        return SslContextBuilder.forServer(key, chain)
                .sslProvider(SslProvider.JDK)
                .build();
    }

    @Override
    public String toString() {
        return "Identity[" + hash() + "]";
    }
}
