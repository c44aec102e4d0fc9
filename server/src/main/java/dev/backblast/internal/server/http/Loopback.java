package dev.backblast.internal.server.http;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpRequest;
import java.util.regex.Pattern;

/** Any web page can point a name of its own at 127.0.0.1, so being reached over loopback proves too little. */
public final class Loopback {
    private static final Pattern HOST =
            Pattern.compile("(?i)(localhost|127(\\.\\d{1,3}){3}|\\[(::|(0:){7})1])(:\\d+)?");

    private Loopback() {}

    /** Whether the browser, too, thinks that it is talking to a loopback address. */
    public static boolean isHostOf(HttpRequest request) {
        return isHost(request.headers().get(HttpHeaderNames.HOST, ""));
    }

    /** Whether a host, with or without a port, can only be this machine. */
    public static boolean isHost(String authority) {
        return HOST.matcher(authority).matches();
    }

    /** Whether a request says that it comes from a page of the host that it is for. */
    public static boolean isOwnOriginOf(HttpRequest request) {
        HttpHeaders headers = request.headers();
        return headers.contains(HttpHeaderNames.ORIGIN, "http://" + headers.get(HttpHeaderNames.HOST), true);
    }
}
