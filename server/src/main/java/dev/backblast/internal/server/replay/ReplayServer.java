package dev.backblast.internal.server.replay;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.gson.JsonObject;
import dev.backblast.internal.server.http.HttpServer;
import dev.backblast.internal.server.http.Loopback;
import dev.backblast.internal.server.http.Reply;
import dev.backblast.internal.server.record.Block;
import dev.backblast.internal.text.UsageException;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Serves a recording's page on loopback. The page asks for a few seconds of chunks at a time. */
public final class ReplayServer implements HttpServer.Responder {
    private static final Pattern CHUNKS = Pattern.compile("/chunks/(\\d{1,15})-(\\d{1,15})");
    private static final int MAX_ANSWER_BYTES = 4 * Block.MAX_PAYLOAD_BYTES;

    private final RecordingFile file;

    /** It takes a second or two for each hour, which pass while a person opens the page. */
    private final CompletableFuture<JsonObject> overview;

    private ReplayServer(RecordingFile file, TickSpan span) {
        this.file = file;
        this.overview = CompletableFuture.supplyAsync(() -> overviewOf(file, span));
    }

    /** Listens until it is closed. The file must stay open as long. */
    public static HttpServer start(RecordingFile file, TickSpan span, InetSocketAddress address) {
        return HttpServer.forPage(address, new ReplayServer(file, span));
    }

    @Override
    public CompletableFuture<FullHttpResponse> answer(FullHttpRequest request) {
        String path = new QueryStringDecoder(request.uri()).rawPath();
        Matcher chunks = CHUNKS.matcher(path);
        if (!Loopback.isHostOf(request)
                || (request.headers().contains(HttpHeaderNames.ORIGIN) && !Loopback.isOwnOriginOf(request))) {
            return completedFuture(
                    Reply.text(HttpResponseStatus.FORBIDDEN, "a recording is shown only to its own page, on loopback"));
        } else if (!request.method().equals(HttpMethod.GET)) {
            return completedFuture(Reply.onlyAllowed("GET"));
        } else if (chunks.matches()) {
            return completedFuture(
                    chunks(new TickSpan(Long.parseLong(chunks.group(1)), Long.parseLong(chunks.group(2)))));
        } else if (path.equals("/overview")) {
            return overview.thenApply(Reply::json)
                    .exceptionally(failure -> unreadable(Objects.requireNonNullElse(failure.getCause(), failure)));
        }
        return completedFuture(ReplayPage.ASSETS
                .serve(path.equals("/") ? ReplayPage.PAGE : path.replaceFirst("^/", ""))
                .orElseGet(() -> Reply.text(HttpResponseStatus.NOT_FOUND, "not found")));
    }

    private static JsonObject overviewOf(RecordingFile file, TickSpan span) {
        try {
            return Overview.of(file, span);
        } catch (IOException e) {
            throw new CompletionException(e);
        }
    }

    private static FullHttpResponse unreadable(Throwable cause) {
        return Reply.text(HttpResponseStatus.CONFLICT, "cannot read the recording: " + cause.getMessage());
    }

    private FullHttpResponse chunks(TickSpan wanted) {
        ByteArrayOutputStream blocks = new ByteArrayOutputStream();
        try {
            file.forEachChunk(wanted, chunk -> {
                if (blocks.size() + chunk.block().length() > MAX_ANSWER_BYTES) {
                    throw new IOException("that is too long a stretch for one answer");
                }
                blocks.write(file.reader().bytes(chunk));
            });
            return Reply.ok("application/octet-stream", blocks.toByteArray());
        } catch (IOException | UsageException e) {
            return unreadable(e);
        }
    }
}
