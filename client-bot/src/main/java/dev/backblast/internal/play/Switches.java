package dev.backblast.internal.play;

import dev.backblast.internal.client.ClientSession;
import dev.backblast.internal.harness.LocalServer;
import dev.backblast.internal.server.core.ServerCore;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.server.core.input.ServerAids;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The person's switches, which outlast a connection, and what is truly on. It belongs to the pilot's thread. */
final class Switches {
    /**
     * A switch as the page shows it.
     *
     * @param on null if that is not known
     * @param lock why it cannot be switched, if it cannot
     */
    record Switch(
            String name,
            String help,
            String link,
            @Nullable Boolean on,
            @Nullable String lock) {}

    private final Set<Mechanism> wanted = EnumSet.allOf(Mechanism.class);
    private final long clientId;
    private final @Nullable LocalServer server;
    private final ServerSettings settings;
    private @Nullable ClientSession session;

    Switches(long clientId, @Nullable LocalServer server) {
        this.clientId = clientId;
        this.server = server;
        settings = server == null ? ServerSettings.DEFAULTS : server.ask(ServerCore::settings);
    }

    Switch read(Mechanism mechanism) {
        if (mechanism.isOnServer() && server == null) {
            return new Switch(
                    mechanism.label(),
                    mechanism.help,
                    mechanism.link,
                    null,
                    "Only the server of --server knows whether this is on.");
        }
        String absence = session == null
                ? null
                : mechanism.absence(session.game(), settings).orElse(null);
        return new Switch(
                mechanism.label(),
                mechanism.help,
                mechanism.link,
                absence == null && wanted.contains(mechanism),
                absence);
    }

    boolean predicts() {
        return wanted.contains(Mechanism.PREDICTION);
    }

    void set(Mechanism mechanism, boolean on) {
        if (read(mechanism).lock == null
                && (on ? wanted.add(mechanism) : wanted.remove(mechanism))
                && session != null) {
            applyTo(session);
        }
    }

    /** Call it for each room that the person gets into. */
    void applyTo(ClientSession joined) {
        session = joined;
        joined.setAids(Mechanism.clientAids(wanted));
        if (server != null) {
            ServerAids aids = Mechanism.serverAids(wanted);
            server.ask(core -> {
                core.rooms().forEach(room -> room.setAids(clientId, aids));
                return aids;
            });
        }
    }
}
