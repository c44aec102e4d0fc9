package dev.backblast.internal.server.view;

import dev.backblast.internal.server.http.Reply;
import io.netty.handler.codec.http.FullHttpResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The files of one page: the resources beside its classes, and then the shared ones beside this class. They form one flat
 * folder, so any module imports another as {@code "./stage.js"}.
 */
public final class PageAssets {
    private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9-]*\\.(html|css|js|d\\.ts)");
    private static final Map<String, String> MEDIA_TYPES =
            Map.of("html", "text/html", "css", "text/css", "js", "text/javascript", "d.ts", "text/plain");

    private final List<Class<?>> owners;

    public PageAssets(Class<?>... owners) {
        this.owners =
                Stream.concat(Stream.of(owners), Stream.of(PageAssets.class)).toList();
    }

    /** The response that serves a file, if there is one of that name. The name may come from a request. */
    public Optional<FullHttpResponse> serve(String name) {
        return read(name)
                .map(bytes ->
                        Reply.ok(MEDIA_TYPES.get(name.substring(name.indexOf('.') + 1)) + "; charset=utf-8", bytes));
    }

    /** A file that must exist, with its lines ended as a browser reads them, whatever the checkout did to them. */
    public String text(String name) {
        byte[] bytes = read(name).orElseThrow(() -> new IllegalStateException("no page asset is named " + name));
        return new String(bytes, StandardCharsets.UTF_8).replace("\r\n", "\n");
    }

    private Optional<byte[]> read(String name) {
        if (!NAME.matcher(name).matches()) {
            return Optional.empty();
        }
        return owners.stream().flatMap(owner -> read(owner, name).stream()).findFirst();
    }

    private static Optional<byte[]> read(Class<?> neighbour, String name) {
        try (InputStream in = neighbour.getResourceAsStream(name)) {
            return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
