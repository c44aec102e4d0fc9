package dev.backblast.internal.server.core.session;

import dev.backblast.internal.connection.UserData;

/** A client that asks for a place in a room, with what its token and its Hello said. */
record Applicant(int connection, int wireVersion, UserData wish) {
    String name() {
        return wish.name().isEmpty() ? "player-" + connection : wish.name();
    }
}
