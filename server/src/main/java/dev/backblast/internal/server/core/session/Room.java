package dev.backblast.internal.server.core.session;

import dev.backblast.game.Action;
import dev.backblast.game.EntityView;
import dev.backblast.game.Member;
import dev.backblast.game.Sight;
import dev.backblast.internal.message.Event;
import dev.backblast.internal.message.Message.Farewell;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.server.core.replication.FrameHistory;
import dev.backblast.internal.server.core.replication.Rewinder;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.RoomHost;
import dev.backblast.internal.sim.RoomMember;
import dev.backblast.internal.sim.RoomWorld;
import dev.backblast.internal.sim.Ticks;
import dev.backblast.internal.sim.Tuple;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** One match: a world, and the people in it. For the tick thread only. */
public final class Room {
    static final Farewell FAILED =
            new Farewell(Farewell.ROOM_FAILED, "the room was closed by an error in the game's rules");

    /** How long a room that its rules have closed waits for its last snapshot and events to be acknowledged. */
    private static final int LINGER_SECONDS = 2;

    /** A player as an operator sees it. The figures are 0 for one who has no connection. */
    public record PlayerView(
            int id,
            String name,
            Presence presence,
            double silentMillis,
            double rttMillis,
            double lossFraction,
            double bufferDepthMillis) {}

    /** An immutable copy of a room, which any thread may read. The entities include the room's own row, if it has one. */
    public record View(
            String name,
            String mode,
            LoadedGame game,
            long tick,
            List<EntityView> entities,
            List<PlayerView> players,
            List<String> spectators) {}

    /**
     * What a room is opened as.
     *
     * @param open whether clients whose tokens name no room may be put here
     * @param snapshotPhase differs between rooms, so that snapshots spread over the ticks between them
     */
    record Charter(String name, Mode mode, boolean open, int snapshotPhase) {}

    private final ServerContext context;
    private final Charter charter;
    private final Memberships places;
    private final FrameHistory history;
    private final RoomWorld world;
    private final Backlog backlog;
    private @Nullable RoomObserver observer;
    private long closedTick = Long.MAX_VALUE;

    Room(ServerContext context, Charter charter, long tick, RandomGenerator random, Consumer<Membership> onGone) {
        LoadedGame game = charter.mode.game;
        ServerSettings settings = context.settings();
        this.context = context;
        this.charter = charter;
        this.places = new Memberships(settings.roomSize(), onGone);
        this.history = new FrameHistory(game.layout(), charter.mode.worldCodec, Rewinder.framesNeeded(settings));
        this.world = new RoomWorld(game.game(), game.layout(), settings.roomSize(), tick, random, new Host());
        this.backlog = new Backlog(settings);
        this.observer = context.observers().observe(this, charter.mode.name, game);
    }

    public String name() {
        return charter.name;
    }

    /** The players who are connected. */
    public int playerCount() {
        return places.connectedPlayers();
    }

    public RoomWorld world() {
        return world;
    }

    public View inspect() {
        return new View(
                name(),
                mode().name,
                mode().game,
                world.tick(),
                world.copyEntities(),
                players(),
                places.spectatorNames());
    }

    public List<PlayerView> players() {
        return world.players().stream().map(world::member).map(places::inspect).toList();
    }

    public void announceClosing(Duration timeLeft) {
        broadcast(new Event.Closing(world.tick(), timeLeft.toMillis()), everyone -> true);
    }

    /** Changes the allowances for one client's connection, if it is here. */
    public void setAids(long clientId, ServerAids aids) {
        places.connectionOf(clientId).ifPresent(participant -> participant.setAids(aids));
    }

    Mode mode() {
        return charter.mode;
    }

    boolean isEmpty() {
        return places.isEmpty();
    }

    boolean closing() {
        return world.closeReason().isPresent();
    }

    boolean takesAnyone(Applicant client) {
        return charter.open && !closing() && mode() == client.mode() && places.hasSpaceFor(client);
    }

    /** Lets a newcomer in, or else tells {@code onRefusal} why not and returns null. */
    @Nullable
    Participant admit(Applicant client, Consumer<Farewell> onRefusal, long nowNanos) {
        RoomMember.Role role = client.wish().spectator() ? RoomMember.Role.SPECTATOR : RoomMember.Role.PLAYER;
        RoomMember member = new RoomMember(
                role, client.clientId(), client.name(), client.wish().dataBytes());
        Optional<Farewell> refusal = places.hasSpaceFor(client)
                ? world.refusal(member).map(reason -> new Farewell(Farewell.REFUSED, reason))
                : Optional.of(new Farewell(Farewell.ROOM_FULL, "the room '" + name() + "' is full"));
        if (refusal.isPresent()) {
            onRefusal.accept(refusal.get());
            return null;
        }
        List<Event> present = introductions();
        Membership place = new Membership(this, member, mode().game);
        places.add(place);
        world.add(member);
        Participant newcomer = connect(place, client, present, nowNanos);
        world.join(member);
        return newcomer;
    }

    /** Gives a held seat back to its owner, or else dismisses the client and returns null. */
    @Nullable
    Participant resume(Membership seat, Applicant client, long nowNanos) {

        seat.member.setData(client.wish().dataBytes());
        Participant returned = connect(seat, client, introductions(), nowNanos);
        world.connected(seat.member);
        return returned;
    }

    void vacate(Membership place) {
        place.participant = null;
        if (places.contains(place)) {
            world.leave(place.member);
        }
    }

    /** Sends everyone away without another word to the rules, which have failed. */
    void abandon() {
        places.dismissIf(everyone -> true, FAILED);
        end(FAILED.text());
    }

    /** Tells the observer that nobody is left. */
    void end() {
        end(world.closeReason().orElse("everyone has left"));
    }

    void judged(RoomMember shooter, Event.Judged shot) {
        if (observer != null && !shooter.isSpectator()) {
            observer.judged(shooter.row().id(), shot);
        }
    }

    /** Adds a job to the backlog, and returns whether it may wait there. */
    boolean queue(Runnable job) {
        backlog.add(job);
        return !backlog.isFull();
    }

    /** Adds the next tick to the backlog, and returns whether it may wait there. */
    boolean queueTick(long nowNanos) {
        backlog.addTick(() -> tick(nowNanos));
        return !backlog.isFull()
                && !snapshotDue(world.tick() + backlog.ticks())
                && (observer == null || !observer.needsTicksOnTime());
    }

    void catchUp() {
        backlog.runWhile(() -> !isEmpty());
    }

    private void tick(long nowNanos) {
        for (int i = 0; i < places.size(); i++) {
            Participant participant = places.get(i).participant;
            if (participant != null) {
                participant.beginTick();
            }
        }
        world.step();
        if (observer != null) {
            reportTick(observer);
        }
        if (snapshotDue(world.tick())) {
            history.capture(world);
            for (int i = 0; i < places.size(); i++) {
                Participant participant = places.get(i).participant;
                if (participant != null) {
                    participant.sendSnapshot(nowNanos);
                }
            }
        }
        if (closing()) {
            sendAwayThoseWhoKnow();
        }
    }

    private boolean snapshotDue(long tick) {
        ServerSettings settings = context.settings();
        return Ticks.due(tick + charter.snapshotPhase, settings.snapshotRate(), settings.tickRate());
    }

    private void reportTick(RoomObserver watching) {
        for (int i = 0; i < places.size() && !closing(); i++) {
            Membership place = places.get(i);
            if (place.participant != null && place.participant.starved() && !place.member.isSpectator()) {
                watching.starved(place.member.row().id());
            }
        }
        observer = watching.ticked() ? watching : null;
    }

    private void end(String reason) {
        if (observer != null) {
            observer.closed(reason);
            observer = null;
        }
    }

    private void sendAwayThoseWhoKnow() {
        closedTick = Math.min(closedTick, world.tick());
        boolean late = world.tick() - closedTick
                >= (long) LINGER_SECONDS * context.settings().tickRate();
        Farewell farewell =
                new Farewell(Farewell.ROOM_CLOSED, world.closeReason().orElseThrow());
        places.dismissIf(
                place -> late || place.participant == null || place.participant.knowsAllUpTo(closedTick), farewell);
    }

    private List<Event> introductions() {
        return world.players().stream()
                .<Event>map(player -> new Event.Joined(
                        world.tick(), player.id(), world.member(player).name()))
                .toList();
    }

    private Participant connect(Membership place, Applicant client, List<Event> present, long nowNanos) {
        Participant participant = new Participant(context, place, history, client, nowNanos);
        present.forEach(participant.events()::add);
        place.participant = participant;
        place.member.connect(participant, participant::roundTrip);
        return participant;
    }

    private void broadcast(Event event, Predicate<? super RoomMember> to) {
        if (observer != null) {
            observer.happened(event);
        }
        places.tell(event, to);
    }

    /** Passes on what the world has to say. The rules may speak while they are being made, before there is a world. */
    private final class Host implements RoomHost {
        @Override
        public String name() {
            return charter.name;
        }

        @Override
        public String mode() {
            return charter.mode.name;
        }

        @Override
        public void emitted(Tuple event, Predicate<Member> to) {
            if (!places.isEmpty()) {
                broadcast(new Event.Emitted(world.tick(), event), to);
            }
        }

        @Override
        public void acted(RoomMember player, Action action) {
            int index = charter.mode.game.schema().actions().indexOf(action);
            broadcast(
                    new Event.Acted(world.tick(), player.row().id(), index),
                    other -> other != player && (!world.hides() || world.sightOf(other, player.row()) != Sight.HIDDEN));
        }

        @Override
        public void joined(RoomMember player) {
            broadcast(new Event.Joined(world.tick(), player.row().id(), player.name()), everyone -> true);
        }

        @Override
        public void left(RoomMember member, int id, @Nullable String reason) {
            places.remove(member, reason == null ? null : new Farewell(Farewell.KICKED, reason));
            if (id != 0) {
                broadcast(new Event.Left(world.tick(), id), everyone -> true);
            }
        }

        @Override
        public void reported(String result) {
            context.results().accept(charter.name, result);
        }
    }
}
