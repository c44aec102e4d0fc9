package dev.backblast.internal.play;

import dev.backblast.client.ClientState;
import dev.backblast.internal.client.ClientCore;
import dev.backblast.internal.client.ClientSession;
import dev.backblast.internal.harness.Harness;
import dev.backblast.internal.harness.Network;
import dev.backblast.internal.link.LinkSpec;
import dev.backblast.internal.text.UsageException;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The person in the game: a connection at a time, and the link and switches that outlast it. It belongs to its network's
 * thread, except where a method says otherwise.
 */
final class Pilot implements AutoCloseable {
    private final PlayPlan plan;
    private final Network network;
    private final Harness harness;
    private final Switches switches;
    private final FrameClock clock = new FrameClock();

    private LinkSpec link;

    /** There from a page's first frame, so that no match begins without the person. */
    private @Nullable LinkedClient client;

    /** It plays on the harness's first network. Any thread may call it. */
    Pilot(PlayPlan plan, Harness harness) {
        this.plan = plan;
        this.harness = harness;
        network = harness.networks().get(0);
        switches = new Switches(plan.clientId(), harness.server());
        link = plan.link();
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
        network.call(() -> connection().ifPresent(LinkedClient::letGo));
    }

    /** The connection, which the first call makes. */
    LinkedClient client() {
        if (client == null) {
            client = connect(false);
            if (!plan.bots().isEmpty()) {
                client.happenings().say("bots", Opponents.WARMING_UP);
            }
        }
        return client;
    }

    Optional<ClientSession> session() {
        return connection()
                .map(LinkedClient::core)
                .filter(core -> core.state() == ClientState.PLAYING)
                .map(ClientCore::session);
    }

    Switches switches() {
        return switches;
    }

    /** Connects with a fresh token, unless the connection is alive. */
    void join() {
        LinkedClient ended = client();
        if (ended.core().state() == ClientState.ENDED) {
            client = connect(ended.isTokenKnownGood());
            ended.close();
        }
    }

    /** Runs the client for a frame that began at a time on the page's clock. */
    void frame(Hands hands, long pageNanos) {
        LinkedClient linked = client();
        long nowNanos = network.nowNanos();
        linked.frame(hands, clock.timeOf(pageNanos, nowNanos), nowNanos);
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
        connection().ifPresent(linked -> linked.changeLink(link, network.nowNanos()));
    }

    /** Leaves the game. Any thread may call it. */
    @Override
    public void close() {
        network.call(() -> connection().ifPresent(LinkedClient::close));
    }

    private Optional<LinkedClient> connection() {
        return Optional.ofNullable(client);
    }

    private LinkedClient connect(boolean tokenKnownGood) {
        return new LinkedClient(
                network, harness.token(plan.clientId(), plan.wish()), tokenKnownGood, plan, link, switches::applyTo);
    }
}
