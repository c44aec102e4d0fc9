package dev.backblast.internal.harness;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.apache.hc.client5.http.HttpRoute;
import org.apache.hc.client5.http.RouteInfo.LayerType;
import org.apache.hc.client5.http.RouteInfo.TunnelType;
import org.apache.hc.client5.http.classic.HttpClient;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.impl.routing.SystemDefaultRoutePlanner;
import org.apache.hc.client5.http.routing.HttpRoutePlanner;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.message.BasicHeader;

/**
 * How a matchmaker is asked: one connection for each GET, as each player would make, with a deadline on the whole of it.
 * The JDK's client will not do, as it refuses an underscore in a host and a Host header, and dials only one address.
 */
final class TokenRequests {
    private static final int PARALLEL = 32;
    private static final int MAX_BYTES = 64 << 10;
    private static final int MAX_HEADERS = 200;

    /** An answer with any status but 2xx. */
    static final class Refusal extends IOException {
        private static final long serialVersionUID = 1;

        final int status;

        Refusal(int status) {
            super("it answered HTTP " + status);
            this.status = status;
        }
    }

    private final Duration deadline;
    private final HttpClient client;
    /** Its queue holds about one request for each seat. Its threads end with the process. */
    private final ExecutorService pool = Executors.newFixedThreadPool(PARALLEL, task -> {
        Thread thread = new Thread(task, "backblast-tokens");
        thread.setDaemon(true);
        return thread;
    });

    TokenRequests(Duration deadline) {
        this.deadline = deadline;
        Http1Config bounds = Http1Config.custom()
                .setMaxLineLength(MAX_BYTES)
                .setMaxHeaderCount(MAX_HEADERS)
                .build();
        client = HttpClients.custom()
                .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                        .useSystemProperties()
                        .setConnectionFactory(ManagedHttpClientConnectionFactory.builder()
                                .http1Config(bounds)
                                .build())
                        .setConnectionConfigResolver(this::shareOfTheTime)
                        .setMaxConnPerRoute(PARALLEL)
                        .setMaxConnTotal(PARALLEL)
                        .build())
                .setRoutePlanner(throughTunnels())
                .setDefaultRequestConfig(
                        RequestConfig.custom().setProtocolUpgradeEnabled(false).build())
                .setUserAgent("backblast")
                .setDefaultHeaders(List.of(new BasicHeader("Accept", "*/*"), new BasicHeader("Connection", "close")))
                .disableRedirectHandling() // The headers are for this host alone.
                .disableAutomaticRetries()
                .disableCookieManagement()
                .disableContentCompression()
                .build();
    }

    /** The body of a 2xx answer. It fails with an {@code IOException}, or at the deadline a {@code TimeoutException}. */
    CompletableFuture<byte[]> get(URI uri, List<Header> headers) {
        HttpGet get = new HttpGet(uri);
        headers.forEach(get::addHeader);
        CompletableFuture<byte[]> body = new CompletableFuture<>();
        pool.execute(() -> {
            // Cancelling hangs up at once, where closing the answer would first read it to its end.
            var unused = body.orTimeout(deadline.toNanos(), TimeUnit.NANOSECONDS)
                    .whenComplete((bytes, failure) -> get.cancel());
            try {
                body.complete(bodyOf(client.executeOpen(null, get, null)));
            } catch (IOException | RuntimeException e) {
                body.completeExceptionally(e);
            }
        });
        return body;
    }

    private static byte[] bodyOf(ClassicHttpResponse response) throws IOException {
        if (response.getCode() / 100 != 2) {
            throw new Refusal(response.getCode());
        }
        HttpEntity entity = response.getEntity();
        byte[] body = entity == null ? new byte[0] : entity.getContent().readNBytes(MAX_BYTES + 1);
        if (body.length > MAX_BYTES) {
            throw new IOException("its answer is over " + (MAX_BYTES >> 10) + " KB");
        }
        return body;
    }

    /** A silent address must leave time for the host's others. */
    private ConnectionConfig shareOfTheTime(HttpRoute route) {
        try {
            int addresses = InetAddress.getAllByName(route.getHopTarget(0).getHostName()).length;
            return ConnectionConfig.custom()
                    .setConnectTimeout(deadline.toMillis() / addresses, TimeUnit.MILLISECONDS)
                    .build();
        } catch (UnknownHostException e) {
            return ConnectionConfig.DEFAULT; // Connecting reports it.
        }
    }

    /** Plain HTTP is tunnelled too, since a proxy that forwards a request replaces its Host header. */
    private static HttpRoutePlanner throughTunnels() {
        HttpRoutePlanner system = new SystemDefaultRoutePlanner(ProxySelector.getDefault());
        return (target, context) -> {
            HttpRoute route = system.determineRoute(target, context);
            return route.getProxyHost() == null || route.isSecure()
                    ? route
                    : new HttpRoute(
                            route.getTargetHost(),
                            null,
                            route.getProxyHost(),
                            false,
                            TunnelType.TUNNELLED,
                            LayerType.PLAIN);
        };
    }
}
