package dev.backblast.internal.server.admin;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.backblast.internal.server.host.ServerHost;
import dev.backblast.internal.server.host.TickMonitor;
import dev.backblast.internal.server.http.HttpServer;
import dev.backblast.internal.server.http.Reply;
import dev.backblast.internal.server.view.GameJson;
import dev.backblast.internal.server.view.PageAssets;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the admin port answers at each path. Nothing here changes the server. For the admin thread only. */
final class Routes implements HttpServer.Responder {
    private static final Function<TickMonitor, ServerReading> READ_METRICS = ServerReading::of;
    private static final PageAssets ASSETS = new PageAssets(Routes.class);
    private static final String LIVE = "/live/";

    private final ServerHost host;
    private final TickQueries queries;
    private final ViewerGate gate;
    private final LiveView view = new LiveView();

    private @Nullable PrometheusMetrics metrics;

    Routes(ServerHost host, TickQueries queries, ViewerGate gate) {
        this.host = host;
        this.queries = queries;
        this.gate = gate;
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
            case "/readyz" -> completedFuture(host.isDraining() ? unavailable("draining") : health());
            case "/metrics" -> fromTick(READ_METRICS, reading -> metrics().page(reading));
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
        if (uri.rawPath().equals("/live/room")) {
            return fromTick(
                    new LiveView.Reader(first(query, "name")),
                    sample -> Reply.json(view.json(sample, host.isDraining())));
        }
        return completedFuture(
                switch (uri.rawPath()) {
                    case "/" -> ASSETS.serve("index.html").orElseThrow();
                    case "/live/game" -> Reply.json(new GameJson(host.game(first(query, "mode"))).description());
                    default ->
                        ASSETS.serve(uri.rawPath().substring(LIVE.length())).orElseGet(Routes::notFound);
                });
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

    private FullHttpResponse health() {
        return host.isTicking() ? Reply.text(HttpResponseStatus.OK, "ok") : unavailable("ticks have stopped");
    }

    /** Made on the first scrape, since loading the JVM's instruments would slow the start. */
    private PrometheusMetrics metrics() {
        if (metrics == null) {
            metrics = new PrometheusMetrics(host);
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
