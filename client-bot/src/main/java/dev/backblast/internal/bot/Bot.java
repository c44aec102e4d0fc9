package dev.backblast.internal.bot;

import dev.backblast.bot.Behavior;
import dev.backblast.bot.Tally;
import dev.backblast.client.ClientListener;
import dev.backblast.client.ClientState;
import dev.backblast.internal.client.ClientCore;
import dev.backblast.internal.client.ClientSession;
import dev.backblast.internal.client.Listeners;
import dev.backblast.internal.client.SharedGame;
import dev.backblast.internal.connection.ConnectToken;
import dev.backblast.internal.io.DatagramHandler;
import dev.backblast.internal.io.DatagramSink;
import dev.backblast.internal.io.ServerAddress;
import dev.backblast.internal.link.Link;
import dev.backblast.internal.measure.Meter;
import dev.backblast.internal.measure.TallyMeter;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Ticks;
import java.net.SocketAddress;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A real client with a behaviour for a player and a conditioned link for a network. It runs the client's loop as a game
 * does: read the socket, update, draw, give input. Like the client, it has no socket, clock or thread: its driver
 * passes on datagrams, and calls {@link #advance} at {@link #nextWakeNanos}.
 */
public final class Bot implements DatagramHandler {
    /** The listener of a bot to which only its behaviour listens. */
    public static final ClientListener DEAF = new ClientListener() {};

    private final BotSpec spec;
    private final Meter meter;
    private final RandomGenerator random;
    private final ServerPeers peers;
    private final Link uplink;
    private final Link downlink;
    private final DatagramHandler toNetwork;
    private final DatagramHandler toClient = this::read;
    private final DriftingClock clock = new DriftingClock();
    private final ClientCore client;
    private final long startNanos;

    private @Nullable Behavior chosen;
    private @Nullable Mind mind;
    private @Nullable Tally tally;
    private long nowNanos;
    private long heardNanos;
    private long suspendedUntilNanos = Long.MIN_VALUE;
    private long frames;
    private boolean settling;

    private record Mind(ClientSession session, Behavior behavior, ClientListener ears) {}

    public Bot(
            BotSpec spec,
            SharedGame game,
            ConnectToken token,
            long seed,
            ClientListener listener,
            Meter meter,
            DatagramSink sink,
            long startNanos) {
        SplittableRandom seeds = new SplittableRandom(seed);
        this.spec = spec;
        this.meter = meter;
        this.startNanos = startNanos;
        nowNanos = startNanos;
        peers = new ServerPeers(token.servers());
        random = seeds.split();
        uplink = new Link(spec.uplink(), seeds.nextLong());
        downlink = uplink.reverse(spec.downlink());
        clock.setRate(1 + spec.clockDrift() * seeds.nextDouble(-1, 1), startNanos);
        Listeners both = news -> {
            news.accept(listener);
            if (hasMind() && mind().ears != listener) {
                news.accept(mind().ears);
            }
        };
        client = new ClientCore(
                token, game, spec.client(), spec.behavior().limits(), both, meter, this::send, startNanos);
        toNetwork = (to, data, length, unused) -> sink.send(to, data, length);
    }

    /** For its state, and why it ended. */
    public ClientCore client() {
        return client;
    }

    public Meter meter() {
        return meter;
    }

    public Link uplink() {
        return uplink;
    }

    public Link downlink() {
        return downlink;
    }

    /** When the client last read a datagram. */
    public long heardNanos() {
        return heardNanos;
    }

    @Override
    public void receive(SocketAddress from, byte[] data, int length, long arrivalNanos) {
        downlink.send(from, data, length, arrivalNanos);
    }

    /** When there is next work, or {@link Long#MAX_VALUE} once the client has ended and its last packet has left. */
    public long nextWakeNanos() {
        return Math.min(whenAwake(nextFrameNanos()), uplink.nextDueNanos());
    }

    public void advance(long wakeNanos) {
        setTime(wakeNanos);
        if (nowNanos >= whenAwake(nextFrameNanos())) {
            frame(clock.local(nowNanos));
        }
        finish();
    }

    /** As {@link #nextWakeNanos}, for a driver that calls {@link #catchUp}: it passes over frames that send nothing. */
    public long nextSendNanos() {
        return Math.min(whenAwake(Math.max(nextFrameNanos(), client.nextPacketNanos())), uplink.nextDueNanos());
    }

    /**
     * Runs the frames that were passed over, each as of its own time and with the datagrams that had arrived by then,
     * and then advances. The bot does just what it would have done, but is woken less often.
     */
    public void catchUp(long wakeNanos) {
        while (nextFrameNanos() < client.nextPacketNanos() && whenAwake(nextFrameNanos()) <= wakeNanos) {
            advance(Math.max(nowNanos, whenAwake(nextFrameNanos())));
        }
        advance(wakeNanos);
    }

    /** Sets the time from which an outage of the link counts. */
    public void startRun(long nanos) {
        uplink.startRun(nanos);
        downlink.startRun(nanos);
    }

    /** Stops firing, so that the shots under way can get their verdicts. */
    public void settle() {
        settling = true;
        if (client.hasSession()) {
            client.session().holdFire(true);
        }
    }

    public boolean settled() {
        return !client.hasSession() || client.session().settled();
    }

    /**
     * Disconnects. Its commands and its goodbye cross the link like any packet, so keep advancing until there is no
     * more work.
     */
    public void leave(long leaveNanos) {
        setTime(leaveNanos);
        client.leave(clock.local(nowNanos));
        finish();
    }

    /** Leaves without waiting for its commands. */
    public void hangUp(long leaveNanos) {
        leave(leaveNanos);
        client.hangUp(clock.local(nowNanos));
        finish();
    }

    /** Replaces the bot's mind from its next frame on. */
    public void behave(Behavior next) {
        chosen = next;
        mind = null;
    }

    /** Freezes the client, as a hitch or a sleeping laptop would. Packets wait for it. */
    public void suspendUntil(long wakeNanos) {
        suspendedUntilNanos = wakeNanos;
    }

    /** Makes the client's clock run fast or slow from now on: 1.01 is 1% fast. */
    public void setClockRate(double rate) {
        clock.setRate(rate, nowNanos);
    }

    /**
     * One turn of the loop. A game waits for its display after giving input. A bot without a frame rate does its waiting
     * between update and draw instead, so that each tick takes an input that is fresh.
     */
    private void frame(long localNanos) {
        downlink.deliver(nowNanos, toClient);
        if (spec.frameRate() == BotSpec.EVERY_TICK) {
            drawAndAct(Math.min(localNanos, client.nextTickNanos()));
            client.update(localNanos);
        } else {
            frames = Math.max(frames + 1, (long) ((localNanos - startNanos) / 1e9 * spec.frameRate()) + 1);
            client.update(localNanos);
            drawAndAct(localNanos);
        }
    }

    private void drawAndAct(long localNanos) {
        if (client.state() == ClientState.PLAYING) {
            ClientSession session = client.session();
            client.draw(localNanos);
            meter.frameDrawn();
            mind().behavior.act(session.scene(), session.controls());
        }
    }

    /** One that is sent away before its first snapshot hears events, but never plays. */
    private boolean hasMind() {
        return client.hasSession();
    }

    /** Made once the server has said what the game is, and anew for each mode. */
    private Mind mind() {
        if (mind == null || mind.session != client.session()) {
            if (settling) { // It was told so while it was still connecting.
                client.session().holdFire(true);
            }
            LoadedGame game = client.session().game();
            Behavior behavior =
                    chosen != null ? chosen : spec.behavior().maker().make(game.game(), random);
            tally = tally != null
                    ? tally
                    : new TallyMeter(meter.recorder(), game, spec.behavior().metrics());
            behavior.begin(tally);
            mind = new Mind(client.session(), behavior, behavior.roomListener());
        }
        return mind;
    }

    /** On the bot's own clock. */
    private long nextFrameNanos() {
        return spec.frameRate() == BotSpec.EVERY_TICK || client.state() == ClientState.ENDED
                ? client.nextTickNanos()
                : startNanos + Ticks.toNanos(frames, spec.frameRate());
    }

    private long whenAwake(long localNanos) {
        return Math.max(clock.whenItReads(localNanos), suspendedUntilNanos);
    }

    private void setTime(long nanos) {
        nowNanos = nanos;
        meter.recorder().setTime(nanos);
    }

    private void finish() {
        uplink.deliver(nowNanos, toNetwork);
        if (client.state() == ClientState.ENDED) {
            meter.ended(client.lost(), client.dismissed());
        }
        client.rethrow();
    }

    private void read(SocketAddress from, byte[] data, int length, long dueNanos) {
        heardNanos = nowNanos;
        meter.datagramReceived(length);
        client.receive(peers.serverAt(from), data, length, clock.local(nowNanos));
    }

    private void send(ServerAddress to, byte[] data, int length) {
        meter.datagramSent(length);
        uplink.send(peers.peerOf(to), data, length, nowNanos);
    }
}
