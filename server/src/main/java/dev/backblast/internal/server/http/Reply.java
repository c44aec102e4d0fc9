package dev.backblast.internal.server.http;

import com.google.gson.JsonElement;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/** Builds responses, which let a page of ours load only what its own server has. */
public final class Reply {
    private static final String ONLY_OUR_OWN_CONTENT = "default-src 'self'; img-src data:; frame-ancestors 'none'";

    /** A response whose body is read as it is sent, and then closed. */
    static final class Streamed extends DefaultFullHttpResponse {
        final InputStream body;

        Streamed(InputStream body) {
            super(HttpVersion.HTTP_1_1, HttpResponseStatus.OK, Unpooled.EMPTY_BUFFER);
            this.body = body;
        }
    }

    private Reply() {}

    /** Somebody else's file, which sets its own policy. */
    public static FullHttpResponse file(String contentType, long length, InputStream body) {
        FullHttpResponse response = new Streamed(body);
        response.headers()
                .set(HttpHeaderNames.CONTENT_TYPE, contentType)
                .set(HttpHeaderNames.CONTENT_LENGTH, length)
                .set("x-content-type-options", "nosniff");
        return response;
    }

    public static FullHttpResponse text(HttpResponseStatus status, String line) {
        return of(status, "text/plain; charset=utf-8", (line + "\n").getBytes(StandardCharsets.UTF_8));
    }

    /** Refuses a request's method, and names those that are served. */
    public static FullHttpResponse onlyAllowed(String... methods) {
        FullHttpResponse refusal = text(HttpResponseStatus.METHOD_NOT_ALLOWED, "only " + String.join(" and ", methods));
        refusal.headers().set(HttpHeaderNames.ALLOW, String.join(", ", methods));
        return refusal;
    }

    public static FullHttpResponse ok(String contentType, byte[] body) {
        return of(HttpResponseStatus.OK, contentType, body);
    }

    public static FullHttpResponse json(JsonElement json) {
        return ok("application/json", json.toString().getBytes(StandardCharsets.UTF_8));
    }

    private static FullHttpResponse of(HttpResponseStatus status, String contentType, byte[] body) {
        FullHttpResponse response =
                new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status, Unpooled.wrappedBuffer(body));
        response.headers()
                .set(HttpHeaderNames.CONTENT_TYPE, contentType)
                .setInt(HttpHeaderNames.CONTENT_LENGTH, body.length)
                .set(HttpHeaderNames.CACHE_CONTROL, "no-store")
                .set(HttpHeaderNames.CONTENT_SECURITY_POLICY, ONLY_OUR_OWN_CONTENT)
                .set("x-content-type-options", "nosniff");
        return response;
    }
}
