package dev.backblast.internal.server.admin;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.server.host.ServerHost;
import dev.backblast.internal.server.host.TickMonitor;
import dev.backblast.internal.server.http.HttpServer;
import dev.backblast.internal.server.http.Reply;
import dev.backblast.internal.server.view.GameJson;
import dev.backblast.internal.server.view.Json;
import dev.backblast.internal.server.view.PageAssets;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What the admin port answers at each path, on a thread of its own. Nothing here changes the server. */
public final class AdminServer implements HttpServer.Responder {
    private static final Logger LOG = LoggerFactory.getLogger(AdminServer.class);
    private static final PageAssets ASSETS = new PageAssets(AdminServer.class);
    private static final String LIVE = "/live/";

    private final ServerHost host;
    private final ResultStatus results;
    private final TickQueries queries;
    private final ViewerGate gate;
    private final LiveView view = new LiveView();

    private @Nullable PrometheusMetrics metrics;

    private AdminServer(ServerHost host, ResultStatus results, TickQueries queries, ViewerGate gate) {
        this.host = host;
        this.results = results;
        this.queries = queries;
        this.gate = gate;
    }

    /**
     * Opens the port.
     *
     * @param secret the live view's password; without one, the view works only on loopback
     * @throws IOException with one line that names the cause
     */
    public static HttpServer start(
            ServerHost host, ResultStatus results, InetSocketAddress address, @Nullable AdminSecret secret)
            throws IOException {
        boolean onLoopback = address.getAddress().isLoopbackAddress();
        ViewerGate gate = new ViewerGate(onLoopback, secret);
        HttpServer http;
        try {
            http = new HttpServer(
                    "backblast-admin",
                    address,
                    thread -> new AdminServer(host, results, new TickQueries(host, thread), gate));
        } catch (IOException e) {
            throw new IOException("cannot bind the admin port " + Addresses.format(address) + ": " + e.getMessage(), e);
        }
        LOG.info("Admin port at {}", http.url());
        if (!onLoopback && secret == null) {
            LOG.warn("The live view is off: away from loopback it needs --admin-secret-file");
        }
        return http;
    }

    @Override
    public CompletableFuture<FullHttpResponse> answer(FullHttpRequest request) {
        if (!request.method().equals(HttpMethod.GET) && !request.method().equals(HttpMethod.HEAD)) {
            return completedFuture(Reply.onlyAllowed("GET", "HEAD"));
        }
        QueryStringDecoder uri = new QueryStringDecoder(request.uri());
        String path = uri.rawPath();
        return switch (path) {
            case "/healthz" -> completedFuture(health());
            case "/readyz" -> completedFuture(readiness());
            case "/web" ->
                completedFuture(host.web()
                        .map(web -> Reply.json(
                                new Json().put("hashes", web.hashes()).object()))
                        .orElseGet(() -> Reply.text(HttpResponseStatus.NOT_FOUND, "this server has no --web")));
            case "/metrics" -> fromTick(metrics(), metrics()::page);
            default -> {
                if (!path.equals("/") && !path.startsWith(LIVE)) {
                    yield completedFuture(notFound());
                }
                yield gate.refusal(request)
                        .map(CompletableFuture::completedFuture)
                        .orElseGet(() -> live(uri));
            }
        };
    }

    private CompletableFuture<FullHttpResponse> live(QueryStringDecoder uri) {
        Map<String, List<String>> query;
        try {
            query = uri.parameters();
        } catch (IllegalArgumentException e) {
            return completedFuture(Reply.text(HttpResponseStatus.BAD_REQUEST, "a % in the query starts no escape"));
        }
        return switch (uri.rawPath()) {
            case "/" -> completedFuture(ASSETS.serve("index.html").orElseThrow());
            case "/live/room" ->
                fromTick(
                        new LiveView.Reader(first(query, "name")),
                        sample -> Reply.json(view.json(sample, host.isDraining())));
            case "/live/game" ->
                completedFuture(Reply.json(new GameJson(host.game(first(query, "mode")))
                        .description()
                        .object()));
            default ->
                completedFuture(
                        ASSETS.serve(uri.rawPath().substring(LIVE.length())).orElseGet(AdminServer::notFound));
        };
    }

    private static String first(Map<String, List<String>> query, String name) {
        return query.getOrDefault(name, List.of("")).get(0);
    }

    private <T> CompletableFuture<FullHttpResponse> fromTick(
            Function<TickMonitor, T> reader, Function<T, FullHttpResponse> page) {
        return queries.ask(reader)
                .handle((value, failure) ->
                        failure == null ? page.apply(value) : unavailable("the tick thread is busy or has stopped"));
    }

    private FullHttpResponse readiness() {
        if (host.isDraining()) {
            return unavailable("draining");
        }
        return results.isFailing() ? unavailable("results cannot be delivered") : health();
    }

    private FullHttpResponse health() {
        return host.isTicking() ? Reply.text(HttpResponseStatus.OK, "ok") : unavailable("ticks have stopped");
    }

    /** Made on the first scrape, since loading the JVM's instruments would slow the start. */
    private PrometheusMetrics metrics() {
        if (metrics == null) {
            metrics = new PrometheusMetrics(host, results);
        }
        return metrics;
    }

    private static FullHttpResponse unavailable(String reason) {
        return Reply.text(HttpResponseStatus.SERVICE_UNAVAILABLE, reason);
    }

    private static FullHttpResponse notFound() {
        return Reply.text(HttpResponseStatus.NOT_FOUND, "not found; try /, /metrics, /healthz or /readyz");
    }
}
