package dev.backblast.client;

import java.io.Closeable;
import java.io.IOException;

/**
 * A game's own way to carry datagrams, such as a platform's relay, in place of the client's UDP socket. The datagrams
 * are encrypted and at most 1,225 bytes long. Each must arrive whole or not at all, and may be lost, repeated or
 * overtaken. All calls come from the thread that uses the {@link GameClient}, so none should wait.
 */
@FunctionalInterface
public interface Transport {
    /**
     * Opens a channel to one of the token's servers. A client that gets no place there dials the next server, and then
     * closes this channel.
     *
     * @param server an IP address and a port, like {@code 203.0.113.10:40000} or {@code [2001:db8::1]:40000}
     * @throws IOException if there is no way to that server, which the client then treats as a silent one
     */
    Channel dial(String server) throws IOException;

    /** The way to one server and back. An {@link IOException} from it counts as a lost datagram. */
    interface Channel extends Closeable {
        /** Sends the first {@code length} bytes of {@code data}. The client reuses the array once this returns. */
        void send(byte[] data, int length) throws IOException;

        /**
         * Copies the next datagram from this server to the start of {@code buffer}, which has room for any valid one.
         *
         * @return its length, or -1 if none is waiting
         */
        int poll(byte[] buffer) throws IOException;
    }
}
