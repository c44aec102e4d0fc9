package dev.backblast.internal.play;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Predicate;

/** Speaks over the page's WebSocket, with no browser. */
final class FakePage implements WebSocket.Listener, AutoCloseable {
    final CompletableFuture<Boolean> closed = new CompletableFuture<>();
    volatile boolean reading = true;
    private final BlockingQueue<JsonObject> received = new LinkedBlockingQueue<>();
    private final StringBuilder partial = new StringBuilder();
    private final WebSocket socket;

    FakePage(String url) {
        socket = HttpClient.newHttpClient()
                .newWebSocketBuilder()
                .header("Origin", url.replaceFirst("/$", ""))
                .buildAsync(URI.create(url.replace("http:", "ws:") + "socket"), this)
                .join();
    }

    /** Sends JSON in which single quotes stand for double ones. */
    void send(String json) {
        socket.sendText(json.replace('\'', '"'), true).join();
    }

    /** The next message of a type. Those before it are dropped. */
    JsonObject next(String type) {
        List<JsonObject> found = new ArrayList<>();
        PlayRun.await("a message of type " + type, () -> {
            JsonObject message = received.poll();
            return message != null && message.get("type").getAsString().equals(type) && found.add(message);
        });
        return found.get(0);
    }

    /** Asks for frames, with some keys down, until one is as wanted. */
    JsonObject frameWhere(String keys, Predicate<JsonObject> wanted) {
        List<JsonObject> found = new ArrayList<>();
        PlayRun.await("the frame is as wanted", () -> {
            send("{'type':'frame','time':0,'keys':[" + keys + "]}");
            JsonObject frame = next("frame");
            return wanted.test(frame) && found.add(frame);
        });
        return found.get(0);
    }

    @Override
    public CompletionStage<?> onText(WebSocket from, CharSequence text, boolean last) {
        partial.append(text);
        if (last) {
            received.add(JsonParser.parseString(partial.toString()).getAsJsonObject());
            partial.setLength(0);
        }
        if (reading) {
            from.request(1);
        }
        return CompletableFuture.completedFuture(true);
    }

    @Override
    public CompletionStage<?> onClose(WebSocket from, int status, String reason) {
        closed.complete(true);
        return closed;
    }

    @Override
    public void onError(WebSocket from, Throwable error) {
        closed.complete(true);
    }

    @Override
    public void close() {
        socket.abort();
    }
}
