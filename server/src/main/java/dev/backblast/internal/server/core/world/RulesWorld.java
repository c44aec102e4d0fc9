package dev.backblast.internal.server.core.world;

import dev.backblast.game.Action;
import dev.backblast.game.Entity;
import dev.backblast.game.Filler;
import dev.backblast.game.Kind;
import dev.backblast.game.Member;
import dev.backblast.game.MutableValues;
import dev.backblast.game.Surroundings;
import dev.backblast.game.Values;
import dev.backblast.game.World;
import dev.backblast.internal.message.Event;
import dev.backblast.internal.sim.Draft;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.Row;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The world as a game's rules call it. It checks what they ask for, and keeps what cannot be done in the middle of a call
 * until its {@link RoomWorld} is ready for it.
 */
final class RulesWorld implements World {
    static final int MAX_REASON_BYTES = 500;

    private static final int MAX_FILLERS = 256;
    private static final int MAX_NAME_BYTES = 32;
    private static final int MAX_RESULT_CHARACTERS = 1 << 16;

    private record OpenEvent(Draft draft, Predicate<Member> to) {}

    final List<RoomMember> members = new ArrayList<>();
    final ArrayDeque<RoomMember> newFillers = new ArrayDeque<>();

    /** Those who have been kicked or have left. */
    final ArrayDeque<RoomMember> outgoing = new ArrayDeque<>();

    /** The people of the world before this one who have yet to join. */
    final List<RoomMember> awaited = new ArrayList<>(0);

    @Nullable
    String closeReason;

    @Nullable
    String nextMode;

    /** The member whom the present call into the rules is about, if it is about one. */
    @Nullable
    RoomMember subject;

    final Launches launches;

    private final RoomWorld room;
    private final Layout layout;
    private final EntityTable table;
    private final int maxPlayers;
    private final RandomGenerator random;
    private final RoomHost host;
    private final List<Row> doomed = new ArrayList<>();
    private final List<OpenEvent> openEvents = new ArrayList<>();

    /** How many more entities fit beside the people's players. */
    private int freePlaces;

    RulesWorld(RoomWorld room, EntityTable table, int maxPlayers, RandomGenerator random, RoomHost host) {
        this.room = room;
        this.layout = room.game().layout();
        this.table = table;
        this.launches = new Launches(room.game(), table);
        this.maxPlayers = maxPlayers;
        this.random = random;
        this.host = host;
        this.freePlaces = MAX_ENTITIES - maxPlayers;
        if (layout.hasState()) {
            freePlaces--;
            table.occupy(layout.kinds(), tick(), Lots.ROOM_LANE);
        }
    }

    @Override
    public String name() {
        return host.name();
    }

    @Override
    public String matchId() {
        return host.matchId();
    }

    @Override
    public String mode() {
        return host.mode();
    }

    @Override
    public long tick() {
        return room.tick();
    }

    @Override
    public MutableValues state() {
        layout.requireState();
        return table.row(0);
    }

    @Override
    public List<Member> members() {
        return List.copyOf(members);
    }

    @Override
    public RoomMember member(Entity player) {
        for (RoomMember member : members) {
            if (member.row == player) {
                return member;
            }
        }
        requirePresent(player);
        throw new IllegalArgumentException(player.kind() + "#" + player.id() + " is not a player in this room");
    }

    @Override
    public List<Entity> players() {
        return table.of(Layout.PLAYER);
    }

    @Override
    public List<Entity> entities(Kind kind) {
        return table.of(layout.code(kind));
    }

    @Override
    public @Nullable Entity find(int id) {
        Row row = table.find(id);
        return row == null || row.kind().dimensions() == 0 ? null : row;
    }

    @Override
    public boolean full() {
        return freePlaces == 0;
    }

    @Override
    public boolean full(Kind kind) {
        return full() || launches.isFull(layout.code(kind));
    }

    @Override
    public @Nullable Entity launcher(Entity entity) {
        return launches.launcherOf(requirePresent(entity).id());
    }

    @Override
    public Entity spawn(Kind kind) {
        int code = layout.code(kind);
        if (code == Layout.PLAYER || kind.dimensions() == 0) {
            throw new IllegalArgumentException(
                    code == Layout.PLAYER
                            ? "players come by joining, and cannot be spawned"
                            : "a room has its fields already");
        } else if (launches.isFull(code)) {
            throw new IllegalStateException("cannot spawn a " + kind + ": a room has " + MAX_PREDICTED
                    + " predicted entities at most, whose fields take " + MAX_PREDICTED_BYTES
                    + " bytes at most; check World.full(kind)");
        }
        return add(code, subject == null ? Lots.ROOM_LANE : subject.lane);
    }

    @Override
    public void remove(Entity entity) {
        if (entity.kind() == layout.schema().player()) {
            throw new IllegalArgumentException("players go by leaving or being kicked, and cannot be removed");
        }
        doomed.add(requirePresent(entity));
    }

    @Override
    public Member addFiller(String name, Filler mind) {
        long fillers = members.stream().filter(Member::isFiller).count() + newFillers.size();
        if (fillers >= MAX_FILLERS) {
            throw new IllegalStateException("a room has " + MAX_FILLERS + " fillers at most");
        } else if (layout.isPredictedByAll(Layout.PLAYER) && maxPlayers + fillers >= MAX_PREDICTED_PLAYERS) {
            throw new IllegalStateException("cannot add a filler: a room has " + MAX_PREDICTED_PLAYERS
                    + " predicted players at most, and its room-size keeps " + maxPlayers + " places for people");
        }
        RoomMember filler = new RoomMember(
                room.game(), RoomMember.Role.FILLER, 0, limited("a filler's name", name, MAX_NAME_BYTES), new byte[0]);
        filler.source = new FillerInput(room, filler, mind);
        takePlace("add a filler");
        newFillers.add(filler);
        return filler;
    }

    @Override
    public void kick(Member member, String reason) {
        RoomMember own = (RoomMember) member;
        if (own.kickReason == null) {
            own.kickReason = limited("the reason for a kick", reason, MAX_REASON_BYTES);
            outgoing.add(own);
        }
    }

    @Override
    public void close(String reason) {
        closeReason = closeReason != null ? closeReason : limited("the reason for closing", reason, MAX_REASON_BYTES);
    }

    @Override
    public void changeMode(String mode) {
        host.requireMode(mode);
        nextMode = nextMode != null || room.hasEnded() ? nextMode : mode;
    }

    @Override
    public int awaited() {
        return awaited.size();
    }

    @Override
    public void report(String result) {
        if (result.length() > MAX_RESULT_CHARACTERS) {
            throw new IllegalArgumentException(
                    "a result has " + MAX_RESULT_CHARACTERS + " characters at most, not " + result.length());
        }
        host.reported(result);
    }

    @Override
    public void follow(Member spectator, @Nullable Entity player) {
        RoomMember own = requireSpectator(spectator);
        own.followed = player == null ? null : member(player);
        own.seesAll = false;
    }

    @Override
    public void showAll(Member spectator) {
        follow(spectator, null);
        requireSpectator(spectator).seesAll = true;
    }

    @Override
    public Surroundings seenBy(Entity player) {
        return room.seenBy(requirePresent(player));
    }

    @Override
    public MutableValues emit(Kind event) {
        return startEvent(event, everyone -> true);
    }

    @Override
    public MutableValues emitTo(Kind event, Predicate<Member> to) {
        // The event leaves only when its fields are set, and by then the predicate may pick others.
        Set<Member> picked =
                members.stream().filter(Member::isConnected).filter(to).collect(Collectors.toSet());
        return startEvent(event, picked::contains);
    }

    private MutableValues startEvent(Kind event, Predicate<Member> to) {
        if (!layout.schema().events().contains(event)) {
            throw new IllegalArgumentException("event '" + event + "' is not in the schema");
        }
        Draft draft = new Draft(event);
        openEvents.add(new OpenEvent(draft, to));
        return draft;
    }

    @Override
    public RandomGenerator random() {
        return random;
    }

    /** Whether a member's action is allowed, and what it would launch has room. */
    boolean allows(RoomMember member, Action action, Values input) {
        return member.row().allows(room.game().game(), action)
                && launches.hasRoomFor(member, action, input, freePlaces);
    }

    Row add(int code, int lane) {
        takePlace("spawn a " + layout.kind(code));
        return table.row(table.occupy(code, tick(), lane));
    }

    void forget(RoomMember member) {
        members.remove(member);
        freePlaces += member.isFiller() ? 1 : 0;
    }

    private void takePlace(String what) {
        if (full()) {
            throw new IllegalStateException("cannot " + what + ": the world is full; check World.full()");
        }
        freePlaces--;
    }

    /** Carries out what had to wait until the rules returned: their events and their removals. */
    void finishCall() {
        subject = null;
        while (!doomed.isEmpty()) {
            Row entity = doomed.remove(doomed.size() - 1);
            if (table.vacate(entity)) {
                launches.remove(entity);
                freePlaces++;
            }
        }
        sendEvents();
    }

    void sendEvents() {
        for (int i = 0; i < openEvents.size(); i++) {
            OpenEvent event = openEvents.get(i);
            if (!event.draft.isCancelled()) {
                host.tell(new Event.Emitted(tick(), room.isBetweenTicks(), event.draft.finish()), event.to);
            }
        }
        openEvents.clear();
    }

    private static Row requirePresent(Entity entity) {
        return ((Row) entity).requirePresent();
    }

    private static RoomMember requireSpectator(Member member) {
        if (!member.isSpectator()) {
            throw new IllegalArgumentException(
                    "only a spectator's sight can be chosen, and '" + member.name() + "' is none");
        }
        return (RoomMember) member;
    }

    static String limited(String what, String text, int maxBytes) {
        int bytes = text.getBytes(StandardCharsets.UTF_8).length;
        if (bytes > maxBytes) {
            throw new IllegalArgumentException(what + " has " + maxBytes + " bytes of UTF-8 at most, not " + bytes);
        }
        return text;
    }
}
