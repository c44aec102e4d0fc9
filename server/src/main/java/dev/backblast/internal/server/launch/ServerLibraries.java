package dev.backblast.internal.server.launch;

import dev.backblast.internal.io.Library;
import io.netty.buffer.Unpooled;

/** Checks, before a server starts in somebody else's program, each {@link Library} that it will use. */
public final class ServerLibraries {
    private ServerLibraries() {}

    /** For a server in virtual time. */
    public static void requireForCore() {
        Library.BOUNCY_CASTLE.require();
        Library.KRYO.require();
    }

    /** For a server on a socket. */
    public static void require(Configuration settings) {
        requireForCore();
        // The buffers' jar has no class that is new in 4.2.
        Library.NETTY.require(() -> Unpooled.buffer(0).release());
        if (settings.isGiven(WebOptions.WEB)) {
            Library.NETTY_HTTP3.require();
        }
        if (settings.isGiven(HostOptions.ADMIN)) {
            Library.PROMETHEUS.require();
        }
    }
}
