package dev.backblast.internal.harness;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.backblast.internal.connection.WebAddress;
import dev.backblast.internal.server.web.WebRoutes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeoutException;
import org.apache.hc.core5.http.HttpStatus;

/** Learns which certificates a web endpoint has, for bots that make their own tokens and so get no ticket. */
public final class WebLookup {
    private static final Duration DEADLINE = Duration.ofSeconds(10);

    private WebLookup() {}

    /** Throws an {@link UncheckedIOException} with one line that names the cause. */
    public static WebAddress ask(String authority) {
        try {
            byte[] body = new TokenRequests(DEADLINE)
                    .get(URI.create("http://" + authority + WebRoutes.CONNECT_PATH), List.of())
                    .join();
            return read(
                    authority,
                    JsonParser.parseString(new String(body, StandardCharsets.UTF_8))
                            .getAsJsonObject());
        } catch (CompletionException | JsonParseException | IllegalStateException | IllegalArgumentException e) {
            Throwable cause = e.getCause();
            if (!(e instanceof CompletionException)
                    || (cause instanceof TokenRequests.Refusal refusal && refusal.status == HttpStatus.SC_NOT_FOUND)
                    || cause instanceof ConnectException
                    || cause instanceof UnknownHostException
                    || cause instanceof TimeoutException) {
                throw new UncheckedIOException(
                        "no web endpoint answers at " + authority
                                + "; give the server and the bots the same --web HOST:PORT",
                        new IOException(e));
            }
            // It takes no plain HTTP, so it has a certificate of the operator's.
            return new WebAddress(authority, List.of());
        }
    }

    /** Takes the {@code hashes} of a ticket or of an endpoint's answer. */
    static WebAddress read(String authority, JsonObject json) {
        List<JsonElement> hashes = json.get("hashes") instanceof JsonArray listed ? listed.asList() : List.of();
        return new WebAddress(
                authority,
                hashes.stream()
                        .map(hash -> hash.isJsonPrimitive() ? hash.getAsString() : "")
                        .toList());
    }
}
