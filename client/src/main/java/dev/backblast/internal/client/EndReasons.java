package dev.backblast.internal.client;

import dev.backblast.internal.connection.NetcodeClient;
import dev.backblast.internal.io.ServerAddress;
import dev.backblast.internal.message.MalformedException;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.text.UsageException;
import java.util.stream.Collectors;

/** Says in words for a player why a connection has failed, when the server could not say so itself. */
final class EndReasons {
    private static final String NARROW_PATH = "MTU is under 1,106 bytes";

    private EndReasons() {}

    /** For a connection layer that has ended. */
    static String of(NetcodeClient netcode) {
        String server = netcode.serverAddress().toString();
        String tried = netcode.tried().stream().map(ServerAddress::toString).collect(Collectors.joining(" or "));
        return switch (netcode.state()) {
            case DENIED -> "the server at " + server + " is full or shutting down";
            case TOKEN_EXPIRED -> "the connect token expired before " + tried + " answered";
            // The server ignores what it cannot trust, so the client can only guess.
            case REQUEST_TIMED_OUT ->
                "no answer from " + tried + "; likely causes: no server runs at that address, the key differs, "
                        + "the protocol id differs, the address is not the server's public address, or the path's "
                        + NARROW_PATH;
            case RESPONSE_TIMED_OUT -> "the server at " + server + " stopped answering while connecting";
            case NEGLECTED ->
                "the connection to " + server + " timed out, since the client was not updated for too long";
            case TIMED_OUT -> "the connection to " + server + " timed out";
            default -> "the server at " + server + " closed the connection";
        };
    }

    static String noTerms(NetcodeClient netcode) {
        return "connected to " + netcode.serverAddress()
                + ", but only its short datagrams arrive; the likely cause is a path, such as a tunnel, whose "
                + NARROW_PATH;
    }

    static String otherGame(UsageException refusal) {
        return "this client's game differs from the server's: " + Wire.printable(String.valueOf(refusal.getMessage()));
    }

    static String damagedTerms(NetcodeClient netcode, MalformedException damage) {
        return "the server at " + netcode.serverAddress() + " sent a damaged game: " + damage.getMessage();
    }

    static String noRoom(NetcodeClient netcode) {
        return "connected to " + netcode.serverAddress() + ", but it never offered a room";
    }
}
