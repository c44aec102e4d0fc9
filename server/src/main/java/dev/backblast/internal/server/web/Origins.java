package dev.backblast.internal.server.web;

import dev.backblast.internal.server.http.Loopback;
import dev.backblast.internal.server.launch.WebOptions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whose pages may connect: the server's own, and those that the operator names. A browser lets any site dial any other,
 * and only says which site it is.
 *
 * @param secure whether the server's own pages come over TLS
 * @param onLoopback any site can point a name of its own at this machine, and then seems to be the server's own
 */
record Origins(List<String> others, boolean secure, boolean onLoopback) {
    /**
     * Judges a request.
     *
     * @param origin null from a program that is no browser, which could say what it liked
     * @param authority the host and port that the request was sent to
     */
    boolean allow(@Nullable CharSequence origin, @Nullable CharSequence authority) {
        if (origin == null || others.contains(WebOptions.ANY_ORIGIN)) {
            return true;
        }
        String page = WebOptions.withoutUsualPort(origin.toString());
        return others.contains(page) || (authority != null && isOwn(page, authority.toString()));
    }

    private boolean isOwn(String page, String authority) {
        if (Loopback.isHost(authority)) {
            // The ticket of a page at localhost names the address behind that name.
            return isAt(page, authority) || isAt(page, authority.replaceFirst("^(\\[.*]|[^:]*)", "localhost"));
        }
        return (secure || !onLoopback) && isAt(page, authority);
    }

    /** A proxy in front of a plain server may add TLS. */
    private boolean isAt(String page, String authority) {
        return page.equals(WebOptions.withoutUsualPort("https://" + authority))
                || (!secure && page.equals(WebOptions.withoutUsualPort("http://" + authority)));
    }
}
