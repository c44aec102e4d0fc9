package dev.backblast.internal.server.agones;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

/** The calls of the Agones SDK that we use, over its REST gateway in the same pod. */
final class Sidecar {
    static final String COUNTER = "players";
    private static final Duration TIMEOUT = Duration.ofSeconds(2);

    private final URI base;
    private final Gson gson = new Gson();
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .connectTimeout(TIMEOUT)
            .build();

    Sidecar(int port) {
        base = URI.create("http://localhost:" + port);
    }

    GameServerResource gameServer() throws IOException {
        String body = send("GET", "/gameserver", HttpRequest.BodyPublishers.noBody());
        try {
            return GameServerResource.from(gson.fromJson(body.isBlank() ? "{}" : body, JsonObject.class));
        } catch (JsonParseException | IllegalStateException | UnsupportedOperationException | NumberFormatException e) {
            throw new IOException("the answer to GET /gameserver is not a GameServer", e);
        }
    }

    /** Calls {@code /ready}, {@code /health}, {@code /allocate} or {@code /shutdown}, which refuse an empty body. */
    void post(String path) throws IOException {
        send("POST", path, HttpRequest.BodyPublishers.ofString("{}"));
    }

    void setCounter(int count, int capacity) throws IOException {
        JsonObject update = new JsonObject();
        update.addProperty("count", Integer.toString(count)); // Protobuf's JSON writes 64-bit integers as strings.
        update.addProperty("capacity", Integer.toString(capacity));
        send("PATCH", "/v1beta1/counters/" + COUNTER, HttpRequest.BodyPublishers.ofString(update.toString()));
    }

    private String send(String method, String path, HttpRequest.BodyPublisher body) throws IOException {
        HttpRequest request = HttpRequest.newBuilder(base.resolve(path))
                .method(method, body)
                .header("Content-Type", "application/json")
                .timeout(TIMEOUT)
                .build();
        HttpResponse<String> response;
        try {
            response = http.send(request, HttpResponse.BodyHandlers.ofString());
        } catch (ConnectException e) {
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
