package dev.backblast.internal.harness;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import dev.backblast.internal.connection.ConnectToken;
import dev.backblast.internal.connection.UserData;
import dev.backblast.internal.connection.WebAddress;
import dev.backblast.internal.text.Durations;
import dev.backblast.internal.text.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLEncoder;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.hc.client5.http.ClientProtocolException;
import org.apache.hc.core5.http.ConnectionClosedException;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.NoHttpResponseException;
import org.apache.hc.core5.http.TruncatedChunkException;
import org.apache.hc.core5.http.message.BasicHeader;
import org.jspecify.annotations.Nullable;

/**
 * Fetches each token with a GET, so that a load test needs no server key. The answer is the token's 2,048 bytes, those
 * in Base64, or a JSON object with the Base64 in {@code token} or {@code connect_token}, such as a browser's
 * ticket.
 */
public final class Matchmaker implements TokenSource {
    private static final Duration DEADLINE = Duration.ofSeconds(10);
    private static final Pattern HEADER = Pattern.compile("([\\w-]+):\\s*+([\\x20-\\x7e]+)");
    private static final List<String> JSON_KEYS = List.of("token", "connect_token", "connectToken");

    /** These would change how the request or its answer is framed. */
    private static final Pattern RESERVED_HEADER = Pattern.compile("(?i)content-length|transfer-encoding|upgrade");

    private final String template;
    private final String shown;
    private final List<Header> headers = new ArrayList<>();
    private final Duration deadline;
    private final TokenRequests requests;

    /**
     * Checks the URL and the headers. Neither a query nor a header is ever shown, as they may hold a secret.
     *
     * @param template a URL in which {@code {id}}, {@code {name}}, {@code {group}}, {@code {room}}, {@code {mode}},
     *     {@code {spectator}} and {@code {data}} are filled in
     */
    public Matchmaker(String template, List<String> headerLines) {
        this(template, headerLines, DEADLINE);
    }

    Matchmaker(String template, List<String> headerLines, Duration deadline) {
        this.template = template;
        this.deadline = deadline;
        this.requests = new TokenRequests(deadline);
        check(uri(new Request(0, new UserData("room", "name"), "group", 0)));
        shown = template.replaceFirst("[?#].*", "");
        headerLines.forEach(this::addHeader);
    }

    @Override
    public CompletableFuture<Ticket> issue(Request request) {
        return requests.get(uri(request), headers).handle((body, failure) -> {
            if (failure != null) {
                throw noToken(failure);
            }
            try {
                return decode(body);
            } catch (IOException | UsageException e) {
                throw noToken(e);
            }
        });
    }

    /** The URL without its query. */
    @Override
    public String toString() {
        return shown;
    }

    private static void check(URI uri) {
        URL url;
        try {
            url = String.valueOf(uri.getScheme()).matches("(?i)https?") ? uri.toURL() : null;
        } catch (MalformedURLException e) {
            url = null;
        }
        if (url == null || url.getHost().isEmpty() || url.getPort() > 65_535) {
            throw new UsageException("--token-url must be like https://HOST/PATH");
        }
        if (url.getUserInfo() != null) {
            throw new UsageException("--token-url cannot hold a password; use --token-header 'Authorization: ...'");
        }
    }

    private void addHeader(String line) {
        Matcher header = HEADER.matcher(line.strip());
        if (!header.matches()) {
            throw new UsageException("--token-header must be 'Name: value'");
        }
        String name = header.group(1);
        if (RESERVED_HEADER.matcher(name).matches()) {
            throw new UsageException("--token-header cannot set " + name + ", since the request is a plain GET");
        }
        if (name.equalsIgnoreCase("Host")
                && headers.stream().map(Header::getName).anyMatch(name::equalsIgnoreCase)) {
            throw new UsageException("--token-header gives Host twice, and a request has only one");
        }
        headers.add(new BasicHeader(name, header.group(2)));
    }

    private IllegalStateException noToken(Throwable cause) {
        String reason = cause.getMessage();
        if (cause instanceof TimeoutException) {
            reason = "no whole answer within " + Durations.format(deadline);
        } else if (cause instanceof UnknownHostException) {
            reason = "unknown host";
        } else if (cause instanceof NoHttpResponseException) {
            reason = "it closed the connection without an HTTP answer";
        } else if (cause instanceof ConnectionClosedException || cause instanceof TruncatedChunkException) {
            reason = "its answer was cut short";
        } else if (cause instanceof ClientProtocolException) {
            reason = "its answer is not valid HTTP";
        }
        return new IllegalStateException("no token from " + shown + ": " + reason, cause);
    }

    private URI uri(Request request) {
        try {
            URI uri = new URI(template.replace("{id}", Long.toString(request.clientId()))
                    .replace("{name}", encode(request.userData().name()))
                    .replace("{group}", encode(request.group()))
                    .replace("{mode}", encode(request.userData().mode()))
                    .replace("{spectator}", Boolean.toString(request.userData().spectator()))
                    .replace(
                            "{data}",
                            HexFormat.of().formatHex(request.userData().dataBytes()))
                    .replace("{room}", encode(request.userData().room())));
            return new URI(uri.toASCIIString());
        } catch (URISyntaxException e) {
            throw new UsageException("--token-url is not a URL: " + e.getReason(), e);
        }
    }

    private static Ticket decode(byte[] body) throws IOException {
        if (body.length == ConnectToken.BYTES) {
            return new Ticket(ConnectToken.parse(body), null);
        }
        byte[] bytes;
        JsonObject json = new JsonObject();
        try {
            InputStream unmarked = BOMInputStream.builder().setByteArray(body).get();
            String text = IOUtils.toString(unmarked, StandardCharsets.UTF_8).strip();
            String base64 = text;
            if (text.startsWith("{")) {
                json = JsonParser.parseString(text).getAsJsonObject();
                base64 = tokenIn(json);
            }
            bytes = Base64.getDecoder()
                    .decode(base64.replaceAll("\\s", "").replace('-', '+').replace('_', '/'));
        } catch (IllegalArgumentException | JsonParseException e) {
            throw new IOException("its answer is not a token as 2048 bytes, Base64, or JSON with a \"token\"", e);
        }
        return new Ticket(ConnectToken.parse(bytes), webIn(json));
    }

    /** A matchmaker for UDP alone may mean something else by that name. */
    private static @Nullable WebAddress webIn(JsonObject json) {
        try {
            return json.get("web") instanceof JsonPrimitive web ? WebLookup.read(web.getAsString(), json) : null;
        } catch (UsageException notATicket) {
            return null;
        }
    }

    private static String tokenIn(JsonObject json) {
        return JSON_KEYS.stream()
                .map(json::get)
                .filter(value -> value != null && value.isJsonPrimitive())
                .map(JsonElement::getAsString)
                .findFirst()
                .orElseThrow(() -> new JsonParseException("no token"));
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
    }
}
