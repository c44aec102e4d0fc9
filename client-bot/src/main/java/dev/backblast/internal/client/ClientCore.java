package dev.backblast.internal.client;

import dev.backblast.client.ClientListener;
import dev.backblast.client.ClientState;
import dev.backblast.client.Controls;
import dev.backblast.client.Scene;
import dev.backblast.game.Game;
import dev.backblast.internal.io.DatagramHandler;
import dev.backblast.internal.io.DatagramSink;
import dev.backblast.internal.message.Inputs;
import dev.backblast.internal.message.MalformedException;
import dev.backblast.internal.message.Message;
import dev.backblast.internal.message.MessageCodec;
import dev.backblast.internal.message.Snapshot;
import dev.backblast.internal.message.Stats;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.netcode.ConnectToken;
import dev.backblast.internal.netcode.DropReason;
import dev.backblast.internal.netcode.NetcodeClient;
import dev.backblast.internal.netcode.NetcodeCounters;
import dev.backblast.internal.sim.Ticks;
import dev.backblast.internal.text.UsageException;
import dev.backblast.internal.udp.Addresses;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * A whole client, without socket, clock or thread. One thread owns it, and repeats: {@link #receive} all that has
 * arrived, then {@link #advance} (a bot, which draws on every tick) or {@link #frame} (a game, at its own rate).
 */
public final class ClientCore implements DatagramHandler {
    /** Chooses a bot's input on each tick, from the scene drawn for that tick. */
    public interface Pilot {
        void steer(Game game, Scene scene, Controls controls);
    }

    private static final long POLL_NANOS = Ticks.NANOS_PER_SECOND / 60;
    private static final long RESEND_NANOS = Ticks.NANOS_PER_SECOND / 10;
    private static final long JOIN_NANOS = 30 * Ticks.NANOS_PER_SECOND;

    private final ClientSettings settings;
    private final @Nullable Pilot pilot;
    private final GuardedListener listener;
    private final ClientObserver observer;
    private final NetcodeClient netcode;
    private final Handshake handshake;
    private final MessageCodec codec;
    private final Inputs inputs;
    private final long startNanos;
    private long pollNanos;
    private long requestNanos;
    private @Nullable Play play;
    private String endReason = "";
    private boolean lost;

    public ClientCore(
            ConnectToken token,
            Commons games,
            ClientSettings settings,
            @Nullable Pilot pilot,
            ClientListener listener,
            ClientObserver observer,
            DatagramSink sink,
            long nowNanos) {
        this.settings = settings;
        this.pilot = pilot;
        this.listener = new GuardedListener(listener);
        this.observer = observer;
        this.handshake = new Handshake(games);
        this.startNanos = nowNanos;
        this.pollNanos = nowNanos;
        this.requestNanos = nowNanos;
        DatagramSink counted = (to, data, length) -> {
            observer.datagramSent(length);
            sink.send(to, data, length);
        };
        Commons.Scratch scratch = games.scratch();
        this.codec = scratch.codec();
        this.inputs = scratch.inputs();
        this.netcode = new NetcodeClient(token, scratch.cipher(), counted, this::payload, nowNanos);
    }

    public ClientState state() {
        if (!endReason.isEmpty()) {
            return ClientState.ENDED;
        }
        return hasPlayed() ? ClientState.PLAYING : ClientState.CONNECTING;
    }

    /** Whether the client ever got into a room. */
    public boolean hasPlayed() {
        return play != null && play.started();
    }

    /** Whether it has ended without asking to. */
    public boolean lost() {
        return lost;
    }

    public String endReason() {
        return endReason;
    }

    public NetcodeCounters counters() {
        return netcode.counters();
    }

    public Play play() {
        if (play == null || !play.started()) {
            throw new IllegalStateException("the client is not in a room" + (lost ? ": " + endReason : " yet"));
        }
        return play;
    }

    /** When {@link #advance} next has work: the next input's time, or {@link Long#MAX_VALUE} once it has ended. */
    public long nextTickNanos() {
        return switch (state()) {
            case CONNECTING -> pollNanos;
            case PLAYING -> play().nextTickNanos();
            case ENDED -> Long.MAX_VALUE;
        };
    }

    /** When the next tick that sends a packet is due. Nobody outside can tell when the ticks before it were run. */
    public long nextPacketNanos() {
        return state() == ClientState.PLAYING ? play().nextPacketNanos() : nextTickNanos();
    }

    @Override
    public void receive(InetSocketAddress from, byte[] data, int length, long nowNanos) {
        observer.datagramReceived(length);
        netcode.receive(from, data, length, nowNanos);
    }

    /** Makes the inputs that are due, and sends what is due. */
    public void advance(long nowNanos) {
        run(nowNanos);
        listener.rethrow();
    }

    /** Advances, and draws the scene as it is between two ticks. */
    public void frame(long nowNanos) {
        run(nowNanos);
        if (state() == ClientState.PLAYING) {
            play().drawBetweenTicks(nowNanos);
        }
        listener.rethrow();
    }

    public void leave(long nowNanos) {
        end("left the game", false, nowNanos);
        listener.rethrow();
    }

    private void run(long nowNanos) {
        if (state() == ClientState.PLAYING) {
            if (play().advance(nowNanos, inputs)) {
                send(inputs, nowNanos);
            }
        } else if (netcode.state() == NetcodeClient.State.CONNECTED) {
            askToJoin(nowNanos);
        }
        pollNanos = nowNanos + POLL_NANOS;
        netcode.update(nowNanos);
        if (netcode.state().hasEnded()) {
            end(describe(netcode.state()), true, nowNanos);
        }
    }

    private void askToJoin(long nowNanos) {
        if (nowNanos - startNanos > JOIN_NANOS) {
            end("connected to " + server() + ", but it never offered a room", true, nowNanos);
        } else if (play == null && nowNanos - requestNanos >= 0) {
            requestNanos = nowNanos + RESEND_NANOS;
            send(handshake.request(), nowNanos);
        }
    }

    private void payload(byte[] data, int offset, int length, long nowNanos) {
        try {
            codec.open(data, offset, length);
            while (codec.hasNext() && endReason.isEmpty()) {
                handle(codec.next(), nowNanos);
            }
        } catch (MalformedException e) {
            netcode.counters().drop(DropReason.BAD_MESSAGE);
        }
    }

    private void handle(Message message, long nowNanos) {
        if (message instanceof Snapshot snapshot) {
            if (play != null) {
                play.receive(snapshot, nowNanos);
            }
        } else if (message instanceof Stats stats) {
            if (play != null) {
                play.receive(stats);
            }
        } else if (message instanceof Message.Offer offer) {
            acceptOffer(offer, nowNanos);
        } else if (message instanceof Message.Welcome welcome) {
            Commons.Agreement agreement = handshake.agreement();
            if (play == null && agreement != null) {
                play = new Play(agreement, welcome, settings, pilot, listener, observer, nowNanos);
            }
        } else if (message instanceof Message.Farewell farewell) {
            end(handshake.explain(farewell), true, nowNanos);
        } else {
            throw new MalformedException("not a server's message");
        }
    }

    private void acceptOffer(Message.Offer offer, long nowNanos) {
        try {
            requestNanos = handshake.accept(offer) ? nowNanos : requestNanos;
        } catch (UsageException e) {
            end(
                    "this client's game differs from the server's: " + Wire.printable(String.valueOf(e.getMessage())),
                    true,
                    nowNanos);
        }
    }

    private void send(Message message, long nowNanos) {
        codec.clear();
        codec.write(message);
        netcode.send(codec.payload(), codec.length(), nowNanos);
    }

    private void end(String reason, boolean unasked, long nowNanos) {
        if (endReason.isEmpty()) {
            endReason = reason;
            lost = unasked;
            netcode.disconnect(nowNanos);
            if (play != null) {
                play.end();
            }
        }
    }

    private String describe(NetcodeClient.State state) {
        return switch (state) {
            case DENIED -> "the server at " + server() + " is full or shutting down";
            case TOKEN_EXPIRED -> "the connect token expired before " + server() + " answered";
            // The server ignores what it cannot trust, so the client can only guess.
            case REQUEST_TIMED_OUT ->
                "no answer from " + server() + "; likely causes: no server runs at that address, "
                        + "the key differs, the protocol id differs, or the address is not the server's public address";
            case RESPONSE_TIMED_OUT -> "the server at " + server() + " stopped answering while connecting";
            case TIMED_OUT -> "the connection to " + server() + " timed out";
            default -> "the server at " + server() + " closed the connection";
        };
    }

    private String server() {
        return Addresses.format(netcode.serverAddress());
    }
}
