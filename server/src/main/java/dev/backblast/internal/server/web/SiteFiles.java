package dev.backblast.internal.server.web;

import dev.backblast.internal.server.http.Reply;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** Serves the files of one folder. Nothing outside it is served, even through a link, and nothing whose name starts with a dot. */
record SiteFiles(Path root) {
    private static final Pattern HIDDEN = Pattern.compile("[/\\\\]\\.");

    /** What a browser insists on, and not every JDK knows. */
    private static final Map<String, String> MEDIA_TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "mjs", "text/javascript; charset=utf-8",
            "ts", "text/plain; charset=utf-8",
            "json", "application/json",
            "wasm", "application/wasm");

    /** {@code rawPath} is as the request has it, with its escapes. */
    FullHttpResponse serve(HttpRequest request, String rawPath) {
        try {
            String path = Objects.requireNonNullElse(new URI(rawPath).getPath(), "");
            if (!path.startsWith("/") || HIDDEN.matcher(path).find()) {
                throw new NoSuchFileException(path);
            }
            Path file = root.resolve("." + path + (path.endsWith("/") ? "index.html" : ""));
            return Files.isDirectory(inside(file)) ? redirect(rawPath, request) : send(file, request);
        } catch (IOException | URISyntaxException | InvalidPathException e) {
            return Reply.text(HttpResponseStatus.NOT_FOUND, "not found");
        }
    }

    /** The folder is looked up each time, since a deployment may replace it by moving a link. */
    private Path inside(Path file) throws IOException {
        Path real = file.toRealPath();
        if (!real.startsWith(root.toRealPath()) || !(Files.isRegularFile(real) || Files.isDirectory(real))) {
            throw new NoSuchFileException(file.toString());
        }
        return real;
    }

    /** To the folder's own address, so that its page's relative links hold. */
    private static FullHttpResponse redirect(String rawPath, HttpRequest request) {
        String query = request.uri().substring(rawPath.length()).replaceAll("[^!-~]", "");
        FullHttpResponse response = Reply.text(HttpResponseStatus.FOUND, "this is a folder");
        response.headers()
                .set(HttpHeaderNames.LOCATION, "." + rawPath.substring(rawPath.lastIndexOf('/')) + "/" + query);
        return response;
    }

    private FullHttpResponse send(Path file, HttpRequest request) throws IOException {
        HttpHeaders asked = request.headers();
        Path packed = file.resolveSibling(file.getFileName() + ".gz");
        boolean gzip = asked.containsValue(HttpHeaderNames.ACCEPT_ENCODING, HttpHeaderValues.GZIP, true)
                && Files.isRegularFile(packed)
                && Files.getLastModifiedTime(packed).compareTo(Files.getLastModifiedTime(file)) >= 0;
        Path sent = inside(gzip ? packed : file);
        long length = Files.size(sent);
        String tag = "\"" + Files.getLastModifiedTime(sent).toMillis() + "-" + length + "\"";
        boolean unchanged = asked.containsValue(HttpHeaderNames.IF_NONE_MATCH, tag, false);
        boolean bodiless = unchanged || request.method().equals(HttpMethod.HEAD);
        FullHttpResponse response = Reply.file(
                mediaType(file.getFileName().toString()),
                length,
                bodiless ? InputStream.nullInputStream() : Files.newInputStream(sent));
        // A stale game.js would mispredict, so a browser must ask each time.
        response.headers()
                .set(HttpHeaderNames.CACHE_CONTROL, HttpHeaderValues.NO_CACHE)
                .set(HttpHeaderNames.ETAG, tag)
                .set(HttpHeaderNames.VARY, HttpHeaderNames.ACCEPT_ENCODING);
        if (gzip) {
            response.headers().set(HttpHeaderNames.CONTENT_ENCODING, HttpHeaderValues.GZIP);
        }
        return unchanged ? response.setStatus(HttpResponseStatus.NOT_MODIFIED) : response;
    }

    private static String mediaType(String name) {
        String known = MEDIA_TYPES.get(name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT));
        return known != null
                ? known
                : Objects.requireNonNullElse(URLConnection.guessContentTypeFromName(name), "application/octet-stream");
    }
}
