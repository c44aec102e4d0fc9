package dev.backblast.internal.play;

import dev.backblast.client.ClientState;
import dev.backblast.internal.client.ClientCore;
import dev.backblast.internal.client.ClientSession;
import dev.backblast.internal.harness.Harness;
import dev.backblast.internal.harness.LocalServer;
import dev.backblast.internal.harness.Network;
import dev.backblast.internal.link.LinkSpec;
import dev.backblast.internal.server.core.input.ServerAids;
import dev.backblast.internal.text.UsageException;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * The person in the game: a connection at a time, and the link and switches that outlast it. It belongs to its network's
 * thread, except where a method says otherwise.
 */
final class Pilot implements AutoCloseable {
    private final PlayPlan plan;
    private final Network network;
    private final Harness harness;
    private final Set<Mechanism> on = EnumSet.allOf(Mechanism.class);
    private final FrameClock clock = new FrameClock();

    private LinkSpec link;
    private LinkedClient client;

    /** Starts to connect, on the harness's first network. Any thread may call it. */
    Pilot(PlayPlan plan, Harness harness) {
        this.plan = plan;
        this.harness = harness;
        network = harness.networks().get(0);
        link = plan.link();
        client = network.ask(this::connect);
    }

    /** Runs a task on this pilot's thread, from any other, and waits for its answer. */
    <T> T ask(Supplier<T> task) {
        return network.ask(task);
    }

    /** The room that the person is playing in. Any thread may ask. */
    Optional<String> room() {
        return ask(() -> session().map(ClientSession::room));
    }

    /** Lets go of the keys. Any thread may call it. */
    void letGo() {
        network.call(() -> client.letGo());
    }

    LinkedClient client() {
        return client;
    }

    Optional<ClientSession> session() {
        return Optional.of(client.core())
                .filter(core -> core.state() == ClientState.PLAYING)
                .map(ClientCore::session);
    }

    /** Connects with a fresh token, unless the connection is alive. */
    void join() {
        if (client.core().state() == ClientState.ENDED) {
            LinkedClient ended = client;
            client = connect();
            ended.close();
        }
    }

    /** Runs the client for a frame that began at a time on the page's clock. */
    void frame(Hands hands, long pageNanos) {
        long nowNanos = network.nowNanos();
        client.frame(hands, clock.timeOf(pageNanos, nowNanos), nowNanos);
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
        client.changeLink(link, network.nowNanos());
    }

    boolean isOn(Mechanism mechanism) {
        return on.contains(mechanism);
    }

    /** Why a mechanism cannot be switched, if it cannot. */
    Optional<String> lock(Mechanism mechanism) {
        return mechanism.onServer && harness.server() == null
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
        network.call(() -> client.close());
    }

    private LinkedClient connect() {
        return new LinkedClient(network, harness.token(plan.clientId(), plan.wish()), plan, link, this::applySwitches);
    }

    private void applySwitches(ClientSession session) {
        session.setAids(Mechanism.clientAids(on));
        LocalServer server = harness.server();
        if (server != null) {
            ServerAids aids = Mechanism.serverAids(on);
            server.ask(core -> {
                core.rooms().forEach(room -> room.setAids(plan.clientId(), aids));
                return aids;
            });
        }
    }
}
