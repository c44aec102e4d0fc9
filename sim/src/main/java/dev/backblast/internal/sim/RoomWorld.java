package dev.backblast.internal.sim;

import dev.backblast.game.Entity;
import dev.backblast.game.EntityView;
import dev.backblast.game.Filler;
import dev.backblast.game.Game;
import dev.backblast.game.Kind;
import dev.backblast.game.Member;
import dev.backblast.game.MutableValues;
import dev.backblast.game.Rules;
import dev.backblast.game.Sight;
import dev.backblast.game.Surroundings;
import dev.backblast.game.World;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The authoritative state of one room, and the calls into its game's rules. Owned by the server's thread. */
public final class RoomWorld implements World {
    private static final int MAX_FILLERS = 256;
    private static final int MAX_NAME_BYTES = 32;
    private static final int MAX_REASON_BYTES = 500;
    private static final int MAX_RESULT_CHARACTERS = 1 << 16;

    private final Game game;
    private final Layout layout;
    private final RandomGenerator random;
    private final RoomHost host;
    private final EntityTable table;
    private final int maxOthers;
    private final Frame before;
    private final FrameSurroundings around;
    private final boolean readsSurroundings;
    private final List<RoomMember> members = new ArrayList<>();
    private final Rules rules;
    private final boolean hides;

    // What the rules have asked for, and waits until they are not in the middle of something.
    private final List<Entity> doomed = new ArrayList<>();
    private final ArrayDeque<RoomMember> newFillers = new ArrayDeque<>();
    private final ArrayDeque<RoomMember> kicked = new ArrayDeque<>();
    private @Nullable Tuple openEvent;
    private Predicate<Member> openEventTo = everyone -> true;
    private @Nullable String closeReason;

    private long tick;
    private int others;
    private @Nullable RoomMember actor;
    private @Nullable Supplier<Surroundings> actorSaw;

    public RoomWorld(Game game, Layout layout, int maxPlayers, long tick, RandomGenerator random, RoomHost host) {
        this.game = game;
        this.layout = layout;
        this.tick = tick;
        this.random = random;
        this.host = host;
        this.table = new EntityTable(layout);
        this.maxOthers = MAX_ENTITIES - maxPlayers;
        this.before = new Frame(layout);
        this.around = new FrameSurroundings(layout, this::sight);
        this.readsSurroundings = LoadedGame.readsSurroundings(game);
        if (layout.hasState()) {
            others++;
            table.occupy(layout.kinds());
        }
        this.rules = game.rules(this);
        this.hides = LoadedGame.overrides(rules, "sight", EntityView.class, EntityView.class);
        finishCall();
    }

    public static void requireState(Layout layout) {
        if (!layout.hasState()) {
            throw new IllegalStateException("the schema has no room-wide fields; give them to Schema.Builder.room");
        }
    }

    /** Runs one tick: every player moves once, then the actions are carried out, and then the rules have their turn. */
    public void step() {
        if (readsSurroundings) {
            table.capture(tick, before);
        }
        tick++;
        if (closeReason != null) {
            settle();
            return; // Time goes on only so that snapshots can carry the last events.
        }
        for (int i = 0; i < members.size(); i++) {
            RoomMember member = members.get(i);
            if (member.row != null && member.source.nextInput(member.row.input())) {
                member.row.move(game, readsSurroundings ? around.of(before, member.slot, tick) : around);
            }
        }
        for (int i = 0; i < members.size(); i++) {
            act(members.get(i));
        }
        rules.tick();
        settle();
    }

    /** Why the rules would not have a newcomer, if they would not. */
    public Optional<String> refusal(RoomMember newcomer) {
        Optional<String> reason = rules.refusal(newcomer).map(text -> limited("a refusal", text, MAX_REASON_BYTES));
        Optional<String> kickedAtTheDoor = Optional.ofNullable(newcomer.kickReason);
        settle();
        return reason.or(() -> kickedAtTheDoor);
    }

    /** Gives a member its place, and a player its row. It has then to {@link #join}. */
    public void add(RoomMember member) {
        members.add(member);
        if (!member.isSpectator()) {
            member.slot = table.occupy(Layout.PLAYER);
            member.row = table.row(member.slot);
        }
    }

    /** Introduces a member that was just added and connected to the rules. */
    public void join(RoomMember member) {
        place(member);
        connected(member);
    }

    public void connected(RoomMember member) {
        rules.connected(member);
        settle();
    }

    public void command(RoomMember from, Tuple command) {
        if (from.kickReason == null && closeReason == null) {
            rules.command(from, command.kind(), command);
            finishCall();
        }
    }

    public void leave(RoomMember member) {
        remove(member);
        settle();
    }

    /** Lets a test change the world as rules would. */
    public void edit(Consumer<World> change) {
        change.accept(this);
        settle();
    }

    public Game game() {
        return game;
    }

    public Row row(int slot) {
        return table.row(slot);
    }

    /** Whether the rules say what each player sees. */
    public boolean hides() {
        return hides;
    }

    /** How much a member is told of an entity. A spectator whose player has left sees nothing until it is tied anew. */
    public Sight sightOf(RoomMember member, EntityView entity) {
        Row eyes = member.followed != null ? member.followed.row : member.row;
        if (eyes != null) {
            return sight(eyes, entity);
        }
        return member.followed != null && hides && entity.kind().dimensions() > 0 ? Sight.HIDDEN : Sight.VISIBLE;
    }

    /** How much a player is told of an entity. */
    public Sight sight(EntityView viewer, EntityView entity) {
        if (entity.kind().dimensions() == 0) {
            return Sight.VISIBLE;
        }
        return viewer.id() == entity.id()
                ? Sight.ALLIED
                : Objects.requireNonNull(rules.sight(viewer, entity), "Rules.sight returned null");
    }

    /** Why the rules have closed the room, if they have. */
    public Optional<String> closeReason() {
        return Optional.ofNullable(closeReason);
    }

    public void capture(Frame frame) {
        table.capture(tick, frame);
    }

    /** Copies of all the entities, and of the room's own row if it has one. */
    public List<EntityView> copyEntities() {
        return table.copy();
    }

    @Override
    public String name() {
        return host.name();
    }

    @Override
    public String mode() {
        return host.mode();
    }

    @Override
    public long tick() {
        return tick;
    }

    @Override
    public MutableValues state() {
        requireState(layout);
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
        return others == maxOthers;
    }

    @Override
    public Entity spawn(Kind kind) {
        int code = layout.code(kind);
        if (code == Layout.PLAYER || kind.dimensions() == 0) {
            throw new IllegalArgumentException(
                    code == Layout.PLAYER
                            ? "players come by joining, and cannot be spawned"
                            : "a room has its fields already");
        }
        takePlace("spawn a " + kind);
        return table.row(table.occupy(code));
    }

    @Override
    public void remove(Entity entity) {
        if (entity.kind() == layout.schema().player()) {
            throw new IllegalArgumentException("players go by leaving or being kicked, and cannot be removed");
        }
        doomed.add(entity);
    }

    @Override
    public Member addFiller(String name, Filler mind) {
        if (members.stream().filter(Member::isFiller).count() + newFillers.size() >= MAX_FILLERS) {
            throw new IllegalStateException("a room has " + MAX_FILLERS + " fillers at most");
        }
        RoomMember filler = new RoomMember(
                RoomMember.Role.FILLER, 0, limited("a filler's name", name, MAX_NAME_BYTES), new byte[0]);
        filler.source = new FillerInput(this, layout, filler, mind);
        takePlace("add a filler");
        newFillers.add(filler);
        return filler;
    }

    @Override
    public void kick(Member member, String reason) {
        RoomMember own = (RoomMember) member;
        if (own.kickReason == null) {
            own.kickReason = limited("the reason for a kick", reason, MAX_REASON_BYTES);
            kicked.add(own);
        }
    }

    @Override
    public void close(String reason) {
        closeReason = closeReason != null ? closeReason : limited("the reason for closing", reason, MAX_REASON_BYTES);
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
        if (!spectator.isSpectator()) {
            throw new IllegalArgumentException(
                    "only a spectator can follow a player, and '" + spectator.name() + "' is none");
        }
        ((RoomMember) spectator).followed = player == null ? null : member(player);
    }

    @Override
    public Surroundings seenBy(Entity player) {
        if (actor == null || actor.row != player) {
            throw new IllegalStateException(
                    "seenBy is for the player that Rules.act was called with, during that call");
        } else if (actorSaw != null) {
            return actorSaw.get();
        }
        Frame now = new Frame(layout);
        capture(now);
        return RewoundRoom.between(
                this, layout, now, now, (double) tick, actor.slot, slot -> sight(player, row(slot)) != Sight.HIDDEN);
    }

    @Override
    public MutableValues emit(Kind event) {
        return emitTo(event, everyone -> true);
    }

    @Override
    public MutableValues emitTo(Kind event, Predicate<Member> to) {
        if (!layout.schema().events().contains(event)) {
            throw new IllegalArgumentException("event '" + event + "' is not in the schema");
        }
        closeEvent();
        openEventTo = to;
        openEvent = new Tuple(event);
        return openEvent;
    }

    @Override
    public RandomGenerator random() {
        return random;
    }

    private void act(RoomMember member) {
        for (InputSource.Shot shot = member.source.nextShot(); shot != null; shot = member.source.nextShot()) {
            actor = member;
            actorSaw = shot.seen();
            host.acted(member, shot.action());
            member.row().perform(game, shot.action(), shot.input());
            rules.act(member.row(), shot.action(), shot.input(), shot.lagTicks());
            actor = null;
            finishCall();
        }
    }

    private void place(RoomMember member) {
        if (member.row != null) {
            host.joined(member);
            rules.join(member.row);
            finishCall();
        }
    }

    private void remove(RoomMember member) {
        if (!members.contains(member)) {
            return;
        }
        int id = member.row == null ? 0 : member.row.id();
        if (member.row != null) {
            if (closeReason == null) {
                rules.leave(member.row);
                finishCall();
            }
            table.vacate(member.row());
        }
        members.remove(member);
        member.row = null;
        member.disconnect();
        others -= member.isFiller() ? 1 : 0;
        host.left(member, id, member.kickReason);
    }

    private void takePlace(String what) {
        if (full()) {
            throw new IllegalStateException("cannot " + what + ": the world is full; check World.full()");
        }
        others++;
    }

    /** Lets in and removes the members that the rules have asked for. Each may make them ask for more. */
    private void settle() {
        finishCall();
        for (int round = 0; !newFillers.isEmpty() || !kicked.isEmpty(); round++) {
            if (round > MAX_ENTITIES) {
                throw new IllegalStateException("the rules keep adding and kicking fillers within one tick");
            } else if (newFillers.isEmpty()) {
                remove(kicked.removeFirst());
            } else {
                RoomMember filler = newFillers.removeFirst();
                add(filler);
                place(filler);
            }
        }
    }

    private void finishCall() {
        closeEvent();
        while (!doomed.isEmpty()) {
            if (table.vacate((Row) doomed.remove(doomed.size() - 1))) {
                others--;
            }
        }
    }

    private void closeEvent() {
        Tuple event = openEvent;
        if (event != null) {
            openEvent = null;
            host.emitted(event.copy(), openEventTo);
        }
    }

    private static String limited(String what, String text, int maxBytes) {
        int bytes = text.getBytes(StandardCharsets.UTF_8).length;
        if (bytes > maxBytes) {
            throw new IllegalArgumentException(what + " has " + maxBytes + " bytes of UTF-8 at most, not " + bytes);
        }
        return text;
    }
}
