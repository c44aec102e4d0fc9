package dev.backblast.testkit;

import dev.backblast.internal.io.DatagramSink;
import dev.backblast.internal.io.Node;
import dev.backblast.internal.netcode.ConnectToken;
import dev.backblast.internal.netcode.UserData;
import dev.backblast.internal.server.core.ServerCore;
import java.util.function.Function;

/** Where a match takes place: its clock, its server and its sockets. */
interface Venue {
    /** One bot's socket. */
    interface Socket extends DatagramSink {
        /** Starts driving a node, or takes note that it is next due at another time. */
        void attach(Node node);

        void rebind();
    }

    long nowNanos();

    void runUntil(long endNanos);

    /** Asks the server's thread, between two ticks. */
    <T> T onServer(Function<ServerCore, T> question);

    void pauseServer(long nanos);

    ConnectToken token(UserData userData);

    Socket open();

    void close();
}
