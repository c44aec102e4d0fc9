package dev.backblast.internal.server.admin;

import dev.backblast.internal.server.http.Loopback;
import dev.backblast.internal.server.http.Reply;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides who may see the live view, which shows every player's position. */
final class ViewerGate {
    private final boolean onLoopback;
    private final @Nullable AdminSecret secret;

    ViewerGate(boolean onLoopback, @Nullable AdminSecret secret) {
        this.onLoopback = onLoopback;
        this.secret = secret;
    }

    /** The answer for a request that may not pass. */
    Optional<FullHttpResponse> refusal(HttpRequest request) {
        if (secret != null) {
            if (secret.matches(password(request.headers().get(HttpHeaderNames.AUTHORIZATION, "")))) {
                return Optional.empty();
            }
            FullHttpResponse challenge =
                    Reply.text(HttpResponseStatus.UNAUTHORIZED, "give any user name, and the admin secret as password");
            // A browser would hold a script's request behind a password dialog, and the page could not say why.
            String scheme = request.headers().contains(HttpHeaderNames.X_REQUESTED_WITH)
                    ? "Bearer realm=\"Backblast\""
                    : "Basic realm=\"Backblast\", charset=\"UTF-8\"";
            challenge.headers().set(HttpHeaderNames.WWW_AUTHENTICATE, scheme);
            return Optional.of(challenge);
        }
        if (onLoopback && Loopback.isHostOf(request)) {
            return Optional.empty();
        }
        return Optional.of(Reply.text(
                HttpResponseStatus.FORBIDDEN,
                "the live view needs --admin-secret-file, unless it is bound to and opened at a loopback address"));
    }

    /** The password of a Basic header, which browsers ask for, or the token of a Bearer header. */
    private static String password(String authorization) {
        String[] parts = authorization.strip().split(" +", 2);
        if (parts.length < 2) {
            return "";
        }
        if (parts[0].equalsIgnoreCase("Bearer")) {
            return parts[1];
        }
        try {
            String pair = new String(Base64.getDecoder().decode(parts[1]), StandardCharsets.UTF_8);
            return parts[0].equalsIgnoreCase("Basic") ? pair.substring(pair.indexOf(':') + 1) : "";
        } catch (IllegalArgumentException notBase64) {
            return "";
        }
    }
}
