package dev.backblast.internal.server.agones;

import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/** The calls of the Agones SDK that we use, over its REST gateway in the same pod. */
final class Sidecar {
    static final String COUNTER = "players";
    private static final String COUNTER_PATH = "/v1beta1/counters/" + COUNTER;
    private static final Duration TIMEOUT = Duration.ofSeconds(2);

    /** The counter with all the changes that the sidecar has taken, even those that it has not yet passed on. */
    record Counter(long count, long capacity) {}

    private final URI base;
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .connectTimeout(TIMEOUT)
            .build();

    Sidecar(int port) {
        base = URI.create("http://localhost:" + port);
    }

    GameServerResource gameServer() throws IOException {
        return get("/gameserver", GameServerResource::from);
    }

    Counter counter() throws IOException {
        return get(COUNTER_PATH, json -> new Counter(number(json, "count"), number(json, "capacity")));
    }

    /** Calls {@code /ready}, {@code /health}, {@code /allocate} or {@code /shutdown}, which refuse an empty body. */
    void post(String path) throws IOException {
        send("POST", path, HttpRequest.BodyPublishers.ofString("{}"));
    }

    /** Sets the GameServer's annotation {@code agones.dev/sdk-KEY}. */
    void annotate(String key, String value) throws IOException {
        JsonObject annotation = new JsonObject();
        annotation.addProperty("key", key);
        annotation.addProperty("value", value);
        send("PUT", "/metadata/annotation", HttpRequest.BodyPublishers.ofString(annotation.toString()));
    }

    void setCounter(Counter counter) throws IOException {
        updateCounter("count", counter.count(), counter.capacity());
    }

    /** Adds to whatever the count is by the time that the change reaches the cluster. */
    void moveCounter(long difference, long capacity) throws IOException {
        updateCounter("countDiff", difference, capacity);
    }

    private void updateCounter(String field, long value, long capacity) throws IOException {
        JsonObject update = new JsonObject();
        update.addProperty(field, Long.toString(value)); // Protobuf's JSON writes 64-bit integers as strings.
        update.addProperty("capacity", Long.toString(capacity));
        send("PATCH", COUNTER_PATH, HttpRequest.BodyPublishers.ofString(update.toString()));
    }

    private <T> T get(String path, Function<JsonObject, T> reader) throws IOException {
        String body = send("GET", path, HttpRequest.BodyPublishers.noBody());
        try {
            return reader.apply(JsonParser.parseString(body).getAsJsonObject());
        } catch (JsonParseException | IllegalStateException | UnsupportedOperationException | NumberFormatException e) {
            throw new IOException("the answer to GET " + path + " cannot be read", e);
        }
    }

    /** Protobuf's JSON may leave out a zero. */
    private static long number(JsonObject json, String name) {
        return json.has(name) ? json.get(name).getAsLong() : 0;
    }

    private String send(String method, String path, HttpRequest.BodyPublisher body) throws IOException {
        HttpRequest request = HttpRequest.newBuilder(base.resolve(path))
                .method(method, body)
                .header("Content-Type", "application/json")
                .build();
        // A request's own timeout would not cover the body of the answer.
        Future<HttpResponse<String>> answer = http.sendAsync(request, HttpResponse.BodyHandlers.ofString());
        HttpResponse<String> response;
        try {
            response = answer.get(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException | TimeoutException e) {
            answer.cancel(true);
            throw new IOException("no sidecar answers at " + base, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        }
        if (response.statusCode() != 200) {
            throw new IOException(method + " " + path + " got " + response.statusCode() + " "
                    + response.body().strip());
        }
        return response.body();
    }
}
