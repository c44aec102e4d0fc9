package dev.backblast.internal.server.http;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpRequest;
import java.util.regex.Pattern;

/** Any web page can point a name of its own at 127.0.0.1, so being reached over loopback proves too little. */
public final class Loopback {
    private static final Pattern HOST =
            Pattern.compile("(?i)(localhost|127(\\.\\d{1,3}){3}|\\[(::|(0:){7})1])(:\\d+)?");

    private Loopback() {}

    /** Whether the browser, too, thinks that it is talking to a loopback address. */
    public static boolean isHostOf(HttpRequest request) {
        return HOST.matcher(request.headers().get(HttpHeaderNames.HOST, "")).matches();
    }
}
