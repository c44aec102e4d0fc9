package dev.backblast.internal.server.agones;

import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The Agones sidecar's REST gateway, refusing what the real one refuses: a wrong method, a body that is empty or not
 * JSON, an undeclared counter, a count beyond the capacity, and any way back from Shutdown. As there, a change of state
 * is acknowledged first and shows only later, here after one more look at the GameServer.
 */
final class StandInSidecar implements AutoCloseable {
    private static final String GET_COUNTER = "GET /v1beta1/counters/players";

    private final HttpServer http;
    private final List<String> calls = new ArrayList<>();
    private final List<String> refused = new ArrayList<>();
    private final Map<String, String> annotations = new HashMap<>();

    private boolean up = true;
    private boolean counterDeclared = true;
    private String address = "127.0.0.2";
    private int hostPort = 7654;
    private String state = "Scheduled";
    private String nextState = state;
    private int allocations;
    private int racingPlaces;
    private String internalIp = "";
    private long count;
    private long capacity = 1;

    StandInSidecar() throws IOException {
        http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        http.createContext("/", this::serve);
        http.start();
    }

    int port() {
        return http.getAddress().getPort();
    }

    synchronized void schedule(String address, int hostPort) {
        this.address = address;
        this.hostPort = hostPort;
    }

    synchronized String state() {
        return nextState;
    }

    synchronized long calls(String call) {
        return calls.stream().filter(call::equals).count();
    }

    synchronized List<String> refused() {
        return List.copyOf(refused);
    }

    synchronized Map<String, String> annotations() {
        return Map.copyOf(annotations);
    }

    synchronized String counter() {
        return count + "/" + capacity;
    }

    synchronized void setUp(boolean up) {
        this.up = up;
    }

    synchronized void undeclareCounter() {
        counterDeclared = false;
    }

    synchronized void allocateByMatchmaker() {
        state = nextState = "Allocated";
        allocations++;
    }

    /** As allocation.yaml does: matches only if the places are free, and then takes them. */
    synchronized boolean allocate(int places) {
        if (capacity - count < places) {
            return false;
        }
        count += places;
        allocateByMatchmaker();
        return true;
    }

    /** Lets an allocation come between the server's next look at the counter and its update. */
    synchronized void allocateAfterNextRead(int places) {
        racingPlaces = places;
    }

    /** As when the server's own return to Ready takes effect just after an allocation. */
    synchronized void overwriteWithReady() {
        state = nextState = "Ready";
    }

    synchronized void listInternalIp(String ip) {
        internalIp = ip;
    }

    @Override
    public void close() {
        http.stop(0);
    }

    private synchronized void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            String call = exchange.getRequestMethod() + " " + exchange.getRequestURI();
            String body = new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
            int status = up ? handle(call, body) : 503;
            (status == 200 ? calls : refused).add(call);
            byte[] reply = (status == 200 ? answer(call) : "{}").getBytes(StandardCharsets.UTF_8);
            exchange.getResponseHeaders().set("Connection", "close"); // Spares each call a delayed ACK.
            exchange.sendResponseHeaders(status, reply.length);
            exchange.getResponseBody().write(reply);
        }
    }

    private int handle(String call, String body) {
        if (call.equals("GET /gameserver")) {
            return 200;
        }
        if (call.equals(GET_COUNTER)) {
            return counterDeclared ? 200 : 404;
        }
        try {
            JsonObject json = JsonParser.parseString(body).getAsJsonObject();
            return switch (call) {
                case "POST /health" -> 200;
                case "PUT /metadata/annotation" -> annotate(json);
                case "POST /ready" -> enter("Ready");
                case "POST /allocate" -> enter("Allocated");
                case "POST /shutdown" -> enter("Shutdown");
                case "PATCH /v1beta1/counters/players" -> counterDeclared ? updateCounter(json) : 404;
                default -> 404;
            };
        } catch (JsonParseException | IllegalStateException | NumberFormatException e) {
            return 400;
        }
    }

    private int annotate(JsonObject pair) {
        annotations.put(
                "agones.dev/sdk-" + pair.get("key").getAsString(),
                pair.get("value").getAsString());
        return 200;
    }

    private int enter(String wanted) {
        if (!nextState.equals("Shutdown")) {
            nextState = wanted;
            allocations += wanted.equals("Allocated") ? 1 : 0;
        }
        return 200;
    }

    private int updateCounter(JsonObject update) {
        long newCapacity = update.has("capacity") ? update.get("capacity").getAsLong() : capacity;
        long newCount = update.has("count") ? update.get("count").getAsLong() : count;
        long difference = update.has("countDiff") ? update.get("countDiff").getAsLong() : 0;
        newCount += difference;
        if (!(update.has("count") || update.has("capacity") || difference != 0)
                || newCount < 0
                || newCount > newCapacity) {
            return 400;
        }
        count = newCount;
        capacity = newCapacity;
        return 200;
    }

    private String answer(String call) {
        if (!call.equals(GET_COUNTER)) {
            return call.equals("GET /gameserver") ? look() : "{}";
        }
        String counter = "{\"name\": \"players\", \"count\": \"%d\", \"capacity\": \"%d\"}".formatted(count, capacity);
        if (racingPlaces > 0 && allocate(racingPlaces)) {
            racingPlaces = 0;
        }
        return counter;
    }

    private String look() {
        String shown = state;
        state = nextState;
        return """
                {"object_meta": {"name": "backblast-x", "generation": "1", "annotations": {%s}},
                 "spec": {"health": {"disabled": false, "period_seconds": 5, "failure_threshold": 3}},
                 "status": {"state": "%s", "address": "%s", "players": null,
                  "addresses": [{"type": "Hostname", "address": "node-1"}, {"type": "PodIP", "address": "127.0.0.9"},
                                          {"type": "InternalIP", "address": "%s"}],
                  "ports": [{"name": "voice", "port": 7001}, {"name": "game", "port": %d}],
                  "counters": {"players": {"count": "%d", "capacity": "%d"}}}}
                """.formatted(
                        allocations == 0 ? "" : "\"agones.dev/last-allocated\": \"" + allocations + "\"",
                        shown,
                        address,
                        internalIp,
                        hostPort,
                        count,
                        capacity);
    }
}
