package dev.backblast.internal.harness;

/** A server's reason for refusing a client is for any client, so it cannot name our flags. */
public final class WrongGame {
    private WrongGame() {}

    /** Why a client has ended, and if it has another game than the server, how to give {@code whom} the right one. */
    public static String withRemedy(String reason, String whom) {
        return reason.startsWith("the server runs the game ") || reason.startsWith("the client has another schema")
                ? reason + "; give " + whom + " the server's game, with --game-jar FILE or --game NAME"
                : reason;
    }
}
