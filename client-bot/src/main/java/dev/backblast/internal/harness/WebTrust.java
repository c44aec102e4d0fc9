package dev.backblast.internal.harness;

import dev.backblast.internal.server.web.Identity;
import io.netty.handler.codec.http3.Http3;
import io.netty.handler.codec.quic.Quic;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLException;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/**
 * Bots trust what a browser would: a certificate that their ticket lists, or with no list, one that Java's own store vouches
 * for. One thread owns it.
 */
final class WebTrust {
    /** With more servers than this, their contexts are made anew. */
    private static final int MAX_CONTEXTS = 256;

    private final Map<List<String>, QuicSslContext> quicByHashes = new HashMap<>();
    private @Nullable SslContext tcp;

    QuicSslContext forQuic(List<String> hashes) {
        if (!Quic.isAvailable()) {
            String problem = "QUIC's library does not load here, so use --via websocket: " + Quic.unavailabilityCause();
            throw new UncheckedIOException(problem, new IOException(Quic.unavailabilityCause()));
        } else if (quicByHashes.size() == MAX_CONTEXTS) {
            quicByHashes.clear();
        }
        return quicByHashes.computeIfAbsent(hashes, listed -> {
            QuicSslContextBuilder tls =
                    QuicSslContextBuilder.forClient().applicationProtocols(Http3.supportedApplicationProtocols());
            return (listed.isEmpty()
                            ? tls.endpointIdentificationAlgorithm("HTTPS")
                            : tls.endpointIdentificationAlgorithm(null).trustManager(new Listed(listed)))
                    .build();
        });
    }

    /** A server with certificates of its own has no TLS on TCP. */
    @Nullable
    SslContext forTcp(List<String> hashes) {
        if (tcp == null && hashes.isEmpty()) {
            try {
                tcp = SslContextBuilder.forClient()
                        .sslProvider(SslProvider.JDK)
                        .endpointIdentificationAlgorithm("HTTPS")
                        .build();
            } catch (SSLException e) {
                throw new UncheckedIOException("cannot set up TLS: " + e.getMessage(), e);
            }
        }
        return hashes.isEmpty() ? tcp : null;
    }

    private record Listed(List<String> hashes) implements X509TrustManager {
        @Override
        public void checkServerTrusted(X509Certificate[] chain, String authType) throws CertificateException {
            if (!hashes.contains(Identity.hashOf(chain[0]))) {
                throw new CertificateException("the ticket does not list the server's certificate");
            }
            chain[0].checkValidity();
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String authType) throws CertificateException {
            throw new CertificateException("a bot is no server");
        }

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }
}
