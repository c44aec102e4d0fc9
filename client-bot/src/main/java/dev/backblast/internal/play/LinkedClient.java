package dev.backblast.internal.play;

import dev.backblast.internal.bot.ServerPeers;
import dev.backblast.internal.client.ClientCore;
import dev.backblast.internal.client.ClientSession;
import dev.backblast.internal.client.InputLimits;
import dev.backblast.internal.connection.ConnectToken;
import dev.backblast.internal.harness.Network;
import dev.backblast.internal.harness.Node;
import dev.backblast.internal.harness.WrongGame;
import dev.backblast.internal.link.Link;
import dev.backblast.internal.link.LinkSpec;
import java.net.SocketAddress;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One connection of the person: the core of a {@link dev.backblast.client.GameClient} behind a link. A page's frames
 * drive its loop. When they stop it runs by itself, and soon lets go of the keys.
 */
final class LinkedClient implements Node {
    /** After so long without a frame, inputs would reach the server noticeably late. */
    private static final long UNDRIVEN_NANOS = 40_000_000;

    private static final long SILENT_NANOS = 500_000_000;
    private static final Logger LOG = LoggerFactory.getLogger(LinkedClient.class);

    private final Network.Port port;
    private final ServerPeers peers;
    private final Link uplink;
    private final Link downlink;
    private final ClientCore client;
    private final Happenings happenings = new Happenings();
    private final Consumer<ClientSession> onJoin;
    private final Silence silence;
    private final boolean tokenKnownGood;

    /** There once the client is in a room, and made anew for each mode. */
    private @Nullable Steering steering;

    private long nowNanos;
    /** The client's own time, which a frame may set a little before the present. It never runs backwards. */
    private long loopNanos;

    private long drivenNanos;
    private String lossReason = "";

    /**
     * Starts to connect.
     *
     * @param tokenKnownGood whether the server has taken such a token before
     * @param onJoin hears when the client is in a room
     */
    LinkedClient(
            Network network,
            ConnectToken token,
            boolean tokenKnownGood,
            PlayPlan plan,
            LinkSpec link,
            Consumer<ClientSession> onJoin) {
        this.onJoin = onJoin;
        this.tokenKnownGood = tokenKnownGood;
        nowNanos = network.nowNanos();
        silence = new Silence(nowNanos);
        loopNanos = nowNanos;
        drivenNanos = nowNanos - SILENT_NANOS;
        port = network.open(token.servers());
        peers = new ServerPeers(token.servers());
        uplink = new Link(link, plan.seed());
        downlink = uplink.reverse(link);
        client = new ClientCore(
                token,
                plan.game(),
                plan.client(),
                InputLimits.HONEST,
                news -> news.accept(happenings),
                happenings,
                (to, data, length) -> uplink.send(peers.peerOf(to), data, length, nowNanos),
                nowNanos);
        changeLink(link, nowNanos);
        port.attach(this);
    }

    ClientCore core() {
        return client;
    }

    String endReason() {
        return lossReason.isEmpty() ? client.endReason() : lossReason;
    }

    Silence silence() {
        return silence;
    }

    boolean isTokenKnownGood() {
        return tokenKnownGood || client.hasPlayed();
    }

    Happenings happenings() {
        return happenings;
    }

    /** An outage, a ramp or a single stall counts from now. */
    void changeLink(LinkSpec spec, long atNanos) {
        for (Link link : List.of(uplink, downlink)) {
            link.change(spec);
            link.startRun(atNanos);
        }
    }

    /** One turn of a game's loop. The input comes first, so a shot names the scene that the page is showing. */
    void frame(Hands hands, long frameNanos, long atNanos) {
        steer(hands, Math.max(0, frameNanos - loopNanos) / 1e9);
        nowNanos = atNanos;
        drivenNanos = atNanos;
        turn(frameNanos);
        deliverUplink();
        port.reschedule();
    }

    void letGo() {
        steer(Hands.OFF, 0);
    }

    /** Says goodbye, and frees the socket. */
    void close() {
        client.leave(loopNanos);
        client.hangUp(loopNanos);
        rush(uplink, port);
        port.close();
    }

    /** Sends all that waits in a link at once, before a port is closed, so that a goodbye is not left in it. */
    static void rush(Link link, Network.Port port) {
        link.deliver(Long.MAX_VALUE - 1, (to, data, length, unused) -> port.send(to, data, length));
    }

    @Override
    public void receive(SocketAddress from, byte[] data, int length, long arrivalNanos) {
        silence.serverSpoke();
        downlink.send(from, data, length, arrivalNanos);
    }

    @Override
    public long nextWakeNanos() {
        return Math.min(nextOwnTurnNanos(), uplink.nextDueNanos());
    }

    @Override
    public void advance(long wakeNanos) {
        nowNanos = wakeNanos;
        if (nowNanos >= nextOwnTurnNanos()) {
            if (nowNanos - drivenNanos >= SILENT_NANOS) {
                letGo();
                happenings.forgetCues();
            }
            turn(nowNanos);
        }
        deliverUplink();
    }

    private long nextOwnTurnNanos() {
        return Math.max(client.nextTickNanos(), drivenNanos + UNDRIVEN_NANOS);
    }

    private void steer(Hands hands, double seconds) {
        if (steering != null && client.hasSession()) {
            steering.apply(hands, seconds);
        }
    }

    private void turn(long frameNanos) {
        loopNanos = Math.max(loopNanos, frameNanos);
        silence.lastsUntil(nowNanos);
        downlink.deliver(nowNanos, (from, data, length, unused) -> {
            silence.broken();
            client.receive(peers.serverAt(from), data, length, loopNanos);
        });
        if (client.hasSession() && (steering == null || !steering.works(client.session()))) {
            steering = new Steering(client.session());
            onJoin.accept(client.session());
        }
        client.turn(loopNanos);
        if (client.lost() && lossReason.isEmpty()) {
            lossReason = explainLoss();
            LOG.warn("You are out of the game: {}", lossReason);
        }
    }

    /** The client can only guess why no answer came, while this sees both ends of the link. */
    private String explainLoss() {
        boolean isExplained = silence.isLong() && (silence.isTheLinksFault() || isTokenKnownGood());
        return isExplained
                ? "the connection timed out, since " + silence.cause()
                : WrongGame.withRemedy(client.endReason(), "play");
    }

    private void deliverUplink() {
        uplink.deliver(nowNanos, (to, data, length, unused) -> {
            silence.serverWasAsked();
            port.send(to, data, length);
        });
    }
}
