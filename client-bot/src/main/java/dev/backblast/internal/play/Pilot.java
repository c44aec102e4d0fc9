package dev.backblast.internal.play;

import dev.backblast.client.ClientState;
import dev.backblast.internal.client.ClientCore;
import dev.backblast.internal.client.ClientSession;
import dev.backblast.internal.connection.ConnectToken;
import dev.backblast.internal.harness.LocalServer;
import dev.backblast.internal.harness.Network;
import dev.backblast.internal.harness.TokenSource;
import dev.backblast.internal.link.LinkSpec;
import dev.backblast.internal.server.core.input.ServerAids;
import dev.backblast.internal.text.UsageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The person in the game: a connection at a time, and the link and switches that outlast it. It belongs to its network's
 * thread, except where a method says otherwise.
 */
final class Pilot implements AutoCloseable {
    private final PlayPlan plan;
    private final Network network;
    private final TokenSource tokens;
    private final @Nullable LocalServer server;
    private final Set<Mechanism> on = EnumSet.allOf(Mechanism.class);
    private final FrameClock clock = new FrameClock();

    private LinkSpec link;
    private @Nullable LinkedClient client;

    Pilot(PlayPlan plan, Network network, TokenSource tokens, @Nullable LocalServer server) {
        this.plan = plan;
        this.network = network;
        this.tokens = tokens;
        this.server = server;
        this.link = plan.link();
    }

    /** Runs a task on this pilot's thread, from any other, and waits for its answer. */
    <T> T ask(Supplier<T> task) {
        return Network.await(network.submit(task));
    }

    /** The room that the person is playing in. Any thread may ask. */
    Optional<String> room() {
        return ask(() -> session().map(ClientSession::room));
    }

    LinkedClient client() {
        return Objects.requireNonNull(client, "join comes first");
    }

    Optional<ClientSession> session() {
        return Optional.ofNullable(client)
                .map(LinkedClient::core)
                .filter(core -> core.state() == ClientState.PLAYING)
                .map(ClientCore::session);
    }

    /** Connects with a fresh token, unless a connection is alive. */
    void join() {
        if (client != null && client.core().state() != ClientState.ENDED) {
            return;
        }
        ConnectToken token = Network.await(tokens.issue(new TokenSource.Request(plan.clientId(), plan.wish(), "", 0)));
        try {
            LinkedClient next = new LinkedClient(network, token, plan, link, this::applySwitches);
            leave();
            client = next;
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    /** Runs the client for a frame that began at a time on the page's clock. */
    void frame(Hands hands, long pageNanos) {
        long nowNanos = network.nowNanos();
        client().frame(hands, clock.timeOf(pageNanos, nowNanos), nowNanos);
    }

    LinkSpec link() {
        return link;
    }

    LinkSpec firstLink() {
        return plan.link();
    }

    /** Throws a {@link UsageException} for a bad text. A page may not name a file: it has only the trace of the flag. */
    void changeLink(String text) {
        if (text.strip().equals(plan.link().toString())) {
            link = plan.link();
        } else if (text.toLowerCase(Locale.ROOT).contains("trace")) {
            throw new UsageException("this page cannot open files; give a trace to --link when you start play");
        } else {
            link = LinkSpec.parse(text);
        }
        client().changeLink(link, network.nowNanos());
    }

    boolean isOn(Mechanism mechanism) {
        return on.contains(mechanism);
    }

    /** Why a mechanism cannot be switched, if it cannot. */
    Optional<String> lock(Mechanism mechanism) {
        return mechanism.onServer && server == null
                ? Optional.of("With --server, the grey switches are that server's, and no client can change them.")
                : Optional.empty();
    }

    void set(Mechanism mechanism, boolean wanted) {
        if (lock(mechanism).isEmpty() && (wanted ? on.add(mechanism) : on.remove(mechanism))) {
            session().ifPresent(this::applySwitches);
        }
    }

    /** Leaves the game. Any thread may call it. */
    @Override
    public void close() {
        network.call(this::leave);
    }

    private void leave() {
        if (client != null) {
            client.close();
        }
    }

    private void applySwitches(ClientSession session) {
        session.setAids(Mechanism.clientAids(on));
        if (server != null) {
            ServerAids aids = Mechanism.serverAids(on);
            server.ask(core -> {
                core.rooms().forEach(room -> room.setAids(plan.clientId(), aids));
                return aids;
            });
        }
    }
}
