package dev.backblast.internal.harness;

import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.backblast.internal.connection.ConnectToken;
import dev.backblast.internal.connection.UserData;
import dev.backblast.internal.text.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Fetches each token with a GET, so that a load test needs no server key. The answer is the token's 2,048 bytes, those
 * in Base64, or a JSON object with the Base64 in {@code token} or {@code connect_token}.
 */
public final class Matchmaker implements TokenSource {
    private static final int PARALLEL_REQUESTS = 32;
    private static final int TIMEOUT_MILLIS = 5000;
    private static final int MAX_BODY_BYTES = 64 << 10;
    private static final Pattern HEADER = Pattern.compile("([\\w-]+):\\s*([\\x20-\\x7e]+)");
    private static final List<String> JSON_KEYS = List.of("token", "connect_token", "connectToken");

    private final String template;
    private final String shown;
    private final Map<String, String> headers = new LinkedHashMap<>();
    /** Its queue holds about one request for each seat. Its threads end with the process. */
    private final ExecutorService pool = Executors.newFixedThreadPool(PARALLEL_REQUESTS, task -> {
        Thread thread = new Thread(task, "backblast-tokens");
        thread.setDaemon(true);
        return thread;
    });

    /**
     * Checks the URL and the headers. Neither a query nor a header is ever shown, as they may hold a secret.
     *
     * @param template a URL in which {@code {id}}, {@code {name}}, {@code {group}}, {@code {room}}, {@code {mode}},
     *     {@code {spectator}} and {@code {data}} are filled in
     */
    public Matchmaker(String template, List<String> headerLines) {
        this.template = template;
        URI uri = uri(new Request(0, new UserData("room", "name"), "group", 0));
        shown = template.replaceFirst("[?#].*", "");
        if (!String.valueOf(uri.getScheme()).matches("(?i)https?") || uri.getHost() == null || uri.getPort() > 65_535) {
            throw new UsageException("--token-url must be like https://HOST/PATH");
        }
        if (uri.getUserInfo() != null) {
            throw new UsageException("--token-url cannot hold a password; use --token-header 'Authorization: ...'");
        }
        for (String line : headerLines) {
            Matcher header = HEADER.matcher(line.strip());
            if (!header.matches()) {
                throw new UsageException("--token-header must be 'Name: value'");
            }
            headers.put(header.group(1), header.group(2));
        }
    }

    @Override
    public CompletableFuture<ConnectToken> issue(Request request) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try {
                        return decode(fetch(uri(request)));
                    } catch (IOException | UsageException e) {
                        String reason = e instanceof UnknownHostException ? "unknown host" : e.getMessage();
                        throw new IllegalStateException("no token from " + shown + ": " + reason, e);
                    }
                },
                pool);
    }

    /** The URL without its query. */
    @Override
    public String toString() {
        return shown;
    }

    private URI uri(Request request) {
        try {
            return new URI(template.replace("{id}", Long.toString(request.clientId()))
                    .replace("{name}", encode(request.userData().name()))
                    .replace("{group}", encode(request.group()))
                    .replace("{mode}", encode(request.userData().mode()))
                    .replace("{spectator}", Boolean.toString(request.userData().spectator()))
                    .replace(
                            "{data}",
                            HexFormat.of().formatHex(request.userData().dataBytes()))
                    .replace("{room}", encode(request.userData().room())));
        } catch (URISyntaxException e) {
            throw new UsageException("--token-url is not a URL: " + e.getReason(), e);
        }
    }

    private byte[] fetch(URI uri) throws IOException {
        HttpURLConnection http = (HttpURLConnection) uri.toURL().openConnection();
        http.setConnectTimeout(TIMEOUT_MILLIS);
        http.setReadTimeout(TIMEOUT_MILLIS);
        http.setInstanceFollowRedirects(false); // The headers are for this host alone.
        http.setRequestProperty("Accept", "*/*");
        headers.forEach(http::setRequestProperty);
        int status = http.getResponseCode();
        if (status / 100 != 2) {
            http.disconnect();
            throw new IOException("it answered HTTP " + status);
        }
        try (InputStream body = http.getInputStream()) {
            return body.readNBytes(MAX_BODY_BYTES);
        }
    }

    private static ConnectToken decode(byte[] body) throws IOException {
        if (body.length == ConnectToken.BYTES) {
            return ConnectToken.parse(body);
        }
        byte[] bytes;
        try {
            String text = new String(body, StandardCharsets.UTF_8).strip();
            String base64 = text.startsWith("{") ? fromJson(text) : text;
            bytes = Base64.getDecoder()
                    .decode(base64.replaceAll("\\s", "").replace('-', '+').replace('_', '/'));
        } catch (IllegalArgumentException | JsonParseException e) {
            throw new IOException("its answer is not a token as 2048 bytes, Base64, or JSON with a \"token\"", e);
        }
        return ConnectToken.parse(bytes);
    }

    private static String fromJson(String text) {
        return JSON_KEYS.stream()
                .map(JsonParser.parseString(text).getAsJsonObject()::get)
                .filter(value -> value != null && value.isJsonPrimitive())
                .map(JsonElement::getAsString)
                .findFirst()
                .orElseThrow(() -> new JsonParseException("no token"));
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
    }
}
