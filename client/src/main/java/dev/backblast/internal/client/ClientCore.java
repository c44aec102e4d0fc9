package dev.backblast.internal.client;

import dev.backblast.client.ClientOptions;
import dev.backblast.client.ClientState;
import dev.backblast.internal.connection.ConnectToken;
import dev.backblast.internal.connection.DropReason;
import dev.backblast.internal.connection.NetcodeClient;
import dev.backblast.internal.connection.NetcodeCounters;
import dev.backblast.internal.io.Outlet;
import dev.backblast.internal.io.ServerAddress;
import dev.backblast.internal.message.MalformedException;
import dev.backblast.internal.message.Message;
import dev.backblast.internal.message.MessageCodec;
import dev.backblast.internal.message.Snapshot;
import dev.backblast.internal.message.Stats;
import dev.backblast.internal.sim.Ticks;
import dev.backblast.internal.text.UsageException;
import org.jspecify.annotations.Nullable;

/**
 * A whole client, without socket, clock or thread. One thread owns it, and a game and a bot alike repeat this loop at
 * any rate: {@link #receive} all that has arrived, {@link #update}, {@link #draw}, {@link #rethrow}, and give input.
 */
public final class ClientCore {
    private static final long POLL_NANOS = Ticks.NANOS_PER_SECOND / 60;
    private static final long RESEND_NANOS = Ticks.NANOS_PER_SECOND / 10;

    /** How long a client that is leaving waits for the rules to take each of its commands. */
    private static final long LEAVE_NANOS = 3 * Ticks.NANOS_PER_SECOND;

    private final ClientOptions options;
    private final InputLimits limits;
    private final GuardedListeners listeners;
    private final ClientObserver observer;
    private final NetcodeClient netcode;
    private final Handshake handshake;
    private final SharedGame.Scratch scratch;
    private long pollNanos;

    private long acknowledgeNanos;
    private @Nullable ClientSession session;
    private String room = "";
    private boolean played;
    private String endReason = "";
    private boolean lost;
    private boolean dismissed;

    /** While it is leaving: when the rules last took a command, and how many were left then. */
    private long progressNanos;

    private int commandsLeft;
    private boolean hungUp;

    public ClientCore(
            ConnectToken token,
            SharedGame games,
            ClientOptions options,
            InputLimits limits,
            Listeners listeners,
            ClientObserver observer,
            Outlet<ServerAddress> sink,
            long nowNanos) {
        this.options = options;
        this.limits = limits;
        this.listeners = new GuardedListeners(listeners);
        this.observer = observer;
        this.handshake = new Handshake(games, options.backTime(), nowNanos);
        this.pollNanos = nowNanos;
        this.acknowledgeNanos = nowNanos;
        this.scratch = games.scratch();
        this.netcode = new NetcodeClient(token, scratch.cipher(), sink, this::payload, nowNanos);
    }

    public ClientState state() {
        if (!endReason.isEmpty()) {
            return ClientState.ENDED;
        }
        return hasSession() ? ClientState.PLAYING : ClientState.CONNECTING;
    }

    /** Whether there is a {@link #session}: from the first snapshot until a change of mode, and beyond the end. */
    public boolean hasSession() {
        return session != null && session.started();
    }

    /** Whether the client ever got into a room. */
    public boolean hasPlayed() {
        return played;
    }

    /** The room that it was last welcomed to. */
    public String room() {
        return room;
    }

    /** The mode that it is loading or playing. */
    public String mode() {
        return handshake.mode();
    }

    /** How much it has of the files that it must fetch, from 0 to 1. */
    public double progress() {
        return handshake.progress();
    }

    /** Whether the rules kicked it or closed its room. */
    public boolean dismissed() {
        return dismissed;
    }

    /** Whether it has ended neither by its own wish nor by being {@link #dismissed}. */
    public boolean lost() {
        return lost;
    }

    public String endReason() {
        return endReason;
    }

    public double lossFraction() {
        return netcode.lossFraction();
    }

    public NetcodeCounters counters() {
        return netcode.counters();
    }

    public ClientSession session() {
        if (session == null || !session.started()) {
            throw new IllegalStateException("the client is not in a room"
                    + (lost ? ": " + endReason : played ? " while that changes its mode" : " yet"));
        }
        return session;
    }

    /** When {@link #update} next has work: the next input's time, or {@link Long#MAX_VALUE} once it has hung up. */
    public long nextTickNanos() {
        return switch (state()) {
            case CONNECTING -> pollNanos;
            case PLAYING -> session().inputs().nextTickNanos();
            case ENDED -> hungUp ? Long.MAX_VALUE : pollNanos;
        };
    }

    /** When the next tick that may send a packet is due. Nobody outside can tell when the ticks before it were run. */
    public long nextPacketNanos() {
        // In a game with commands, any tick may send.
        return state() == ClientState.PLAYING
                        && session().game().schema().commands().isEmpty()
                ? session().inputs().nextPacketNanos()
                : nextTickNanos();
    }

    /** Takes a datagram, which it may overwrite. {@code from} is null unless the sender is one of the token's servers. */
    public void receive(@Nullable ServerAddress from, byte[] data, int length, long nowNanos) {
        netcode.receive(from, data, length, nowNanos);
    }

    /** Draws the scene as it is at a time, if the client is playing. */
    public void draw(long nowNanos) {
        if (state() == ClientState.PLAYING) {
            session().draw(nowNanos);
        }
    }

    /** One turn of a game's loop, once the datagrams that have arrived are read. */
    public void turn(long nowNanos) {
        update(nowNanos);
        draw(nowNanos);
        rethrow();
    }

    /** Throws the first exception that the listener has thrown since the last call, if there was one. */
    public void rethrow() {
        listeners.rethrow();
    }

    /** Ends play. The connection lasts until the rules have had the commands, so update until it {@link #hasHungUp}. */
    public void leave(long nowNanos) {
        if (endReason.isEmpty()) {
            end("left the game", false);
            progressNanos = nowNanos;
            seeCommandsOff(nowNanos);
        }
    }

    /** Closes the connection of a client that has ended, whatever is still under way. */
    public void hangUp(long nowNanos) {
        hungUp = true;
        netcode.disconnect(nowNanos);
        if (session != null) {
            session.commands().abandon(listeners);
        }
    }

    public boolean hasHungUp() {
        return hungUp;
    }

    /** Makes the inputs that are due, and sends what is due. */
    public void update(long nowNanos) {
        if (state() == ClientState.PLAYING) {
            sendCommands(session(), nowNanos);
            if (session().inputs().update(nowNanos, scratch.inputs())) {
                send(scratch.inputs(), nowNanos);
            }
        } else if (state() == ClientState.ENDED) {
            seeCommandsOff(nowNanos);
        } else if (netcode.state() == NetcodeClient.State.CONNECTED) {
            askToJoin(nowNanos);
        }
        pollNanos = nowNanos + POLL_NANOS;
        netcode.update(nowNanos);
        if (netcode.state().hasEnded()) {
            fail(EndReasons.of(netcode), nowNanos);
        }
    }

    private void sendCommands(ClientSession from, long nowNanos) {
        if (from.commands().update(nowNanos, scratch.commands())) {
            send(scratch.commands(), nowNanos);
        }
    }

    private void seeCommandsOff(long nowNanos) {
        int left =
                session == null || session.isParting() ? 0 : session.commands().awaited();
        progressNanos = left < commandsLeft ? nowNanos : progressNanos;
        commandsLeft = left;
        if (session == null || left == 0 || hungUp || nowNanos - progressNanos >= LEAVE_NANOS) {
            hangUp(nowNanos);
        } else {
            sendCommands(session, nowNanos);
            acknowledge(session, nowNanos); // Or the snapshots that tell of the commands would thin out.
        }
    }

    private void acknowledge(ClientSession from, long nowNanos) {
        if (nowNanos - acknowledgeNanos >= 0) {
            acknowledgeNanos = nowNanos + RESEND_NANOS;
            from.acknowledge(nowNanos, scratch.inputs());
            send(scratch.inputs(), nowNanos);
        }
    }

    private void askToJoin(long nowNanos) {
        if (session != null && session.isParting()) {
            acknowledge(session, nowNanos);
        } else if (handshake.isStuck()) {
            fail(EndReasons.noTerms(netcode), nowNanos);
        } else if (handshake.isOverdue()) {
            fail(EndReasons.noRoom(netcode), nowNanos);
        } else {
            request(nowNanos);
        }
    }

    private void request(long nowNanos) {
        try {
            Message request = handshake.request(nowNanos, netcode.hears(nowNanos));
            if (request != null) {
                send(request, nowNanos);
            }
        } catch (UsageException e) {
            fail(EndReasons.otherGame(e), nowNanos);
        } catch (MalformedException e) {
            fail(EndReasons.damagedTerms(netcode, e), nowNanos);
        }
    }

    private void payload(byte[] data, int offset, int length, long nowNanos) {
        MessageCodec codec = scratch.codec();
        try {
            codec.open(data, offset, length);
            while (codec.hasNext() && !hungUp) {
                handle(codec.next(), nowNanos);
            }
        } catch (MalformedException e) {
            netcode.counters().drop(DropReason.BAD_MESSAGE);
        }
    }

    private void handle(Message message, long nowNanos) {
        if (message instanceof Snapshot snapshot) {
            if (session != null) {
                session.receive(snapshot, nowNanos);
                played |= session.started();
            }
        } else if (message instanceof Stats stats) {
            if (state() == ClientState.PLAYING) {
                session().receive(stats);
            }
        } else if (message instanceof Message.Offer offer) {
            acceptOffer(offer);
        } else if (message instanceof Message.Piece piece) {
            handshake.accept(piece, nowNanos);
        } else if (message instanceof Message.Welcome welcome) {
            SharedGame.Agreement agreement = handshake.agreement();
            if (session == null && agreement != null) {
                netcode.fence(); // Any offer that comes now is for a new world.
                room = welcome.room();
                session = new ClientSession(agreement, welcome, options, limits, listeners, observer, nowNanos);
            }
        } else if (message instanceof Message.Farewell farewell) {
            dismissed = farewell.isOrderly() && played && state() != ClientState.ENDED;
            String reason = handshake.explain(farewell);
            end(reason.isEmpty() ? "the server gave no reason" : reason, !dismissed);
            hangUp(nowNanos);
        } else {
            throw new MalformedException("not a server's message");
        }
    }

    private void acceptOffer(Message.Offer offer) {
        if (state() == ClientState.ENDED || (session == null && !handshake.isNew(offer))) {
            return;
        }
        netcode.fence();
        if (session != null) {
            session.end(false);
            session.commands().retire(listeners);
        }
        if (state() == ClientState.ENDED) {
            return; // The listener has left, on hearing the last of the old world.
        }
        handshake.start(offer);
        if (session != null) {
            listeners.tell(listener -> listener.modeChanging(offer.mode()));
            observer.modeChanging();
            session = null;
        }
    }

    private void send(Message message, long nowNanos) {
        MessageCodec codec = scratch.codec();
        codec.clear();
        codec.write(message);
        netcode.send(codec.payload(), codec.length(), nowNanos);
    }

    /** Ends the client at once, as when its transport knows better than it why no answer comes. */
    public void fail(String reason, long nowNanos) {
        end(reason, true);
        hangUp(nowNanos);
    }

    /** The first reason stands. */
    private void end(String reason, boolean unasked) {
        if (endReason.isEmpty()) {
            endReason = reason;
            lost = unasked;
            if (session != null) {
                session.end(unasked);
            }
        }
    }
}
