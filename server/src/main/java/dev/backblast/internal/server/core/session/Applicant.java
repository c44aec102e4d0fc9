package dev.backblast.internal.server.core.session;

import dev.backblast.internal.connection.UserData;
import dev.backblast.internal.message.Message;
import java.util.function.Consumer;

/**
 * A client that asks for a place in a room, with what its token and its Hello said.
 *
 * @param mode whose terms it was offered
 * @param dismissal tells its session that it has no place, or no longer has one
 */
record Applicant(int connection, long clientId, UserData wish, Mode mode, Consumer<Message.Farewell> dismissal) {

    String name() {
        return wish.name().isEmpty() ? "player-" + connection : wish.name();
    }
}
