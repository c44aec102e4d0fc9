package dev.backblast.internal.sim;

import dev.backblast.game.Entity;
import dev.backblast.game.EntityView;
import dev.backblast.game.Game;
import dev.backblast.game.Rules;
import dev.backblast.game.Sight;
import dev.backblast.game.Surroundings;
import dev.backblast.game.World;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** One room's tick, and every call into its game's rules. They answer through a {@link RulesWorld}. Owned by one thread. */
public final class RoomWorld {
    private final Game game;
    private final Layout layout;
    private final RoomHost host;
    private final EntityTable table;
    private final RulesWorld world;
    private final Frame before;
    private final FrameSurroundings around;
    private final boolean readsSurroundings;
    private final Rules rules;
    private final boolean hides;

    private long tick;

    /** Whether the next step's tick has begun with a command. It is then played out, even if that closed the room. */
    private boolean begun;

    private @Nullable RoomMember actor;
    private @Nullable Supplier<Surroundings> actorSaw;

    public RoomWorld(Game game, Layout layout, int maxPlayers, long tick, RandomGenerator random, RoomHost host) {
        this.game = game;
        this.layout = layout;
        this.tick = tick;
        this.host = host;
        this.table = new EntityTable(layout);
        this.world = new RulesWorld(this, layout, table, maxPlayers, random, host);
        this.before = new Frame(layout);
        this.around = new FrameSurroundings(layout, this::sight);
        this.readsSurroundings = LoadedGame.readsSurroundings(game);
        this.rules = game.rules(world);
        this.hides = LoadedGame.overrides(rules, "sight", EntityView.class, EntityView.class);
        world.finishCall();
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
        if (!playsOn()) {
            settle();
            return; // Time goes on only so that snapshots can carry the last events.
        }
        begun = false;
        List<RoomMember> members = world.members;
        if (readsSurroundings && hides) {
            moveAllAtOnce(members);
        } else {
            moveInTurn(members);
        }
        for (int i = 0; i < members.size(); i++) {
            act(members.get(i));
        }
        rules.tick();
        settle();
    }

    /** Why the rules would not have a newcomer, if they would not. */
    public Optional<String> refusal(RoomMember newcomer) {
        Optional<String> reason =
                rules.refusal(newcomer).map(text -> RulesWorld.limited("a refusal", text, RulesWorld.MAX_REASON_BYTES));
        Optional<String> kickedAtTheDoor = Optional.ofNullable(newcomer.kickReason);
        settle();
        return reason.or(() -> kickedAtTheDoor);
    }

    /** Gives a member its place, and a player its row. It has then to {@link #join}. */
    public void add(RoomMember member) {
        world.members.add(member);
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
        if (from.kickReason == null && playsOn()) {
            begun = true;
            rules.command(from, command.kind(), command);
            world.finishCall();
        }
    }

    public void leave(RoomMember member) {
        remove(member);
        settle();
    }

    /** Lets a test change the world as rules would. */
    public void edit(Consumer<World> change) {
        change.accept(world);
        settle();
    }

    public Game game() {
        return game;
    }

    public long tick() {
        return tick;
    }

    public List<Entity> players() {
        return world.players();
    }

    public @Nullable Entity find(int id) {
        return world.find(id);
    }

    public RoomMember member(Entity player) {
        return world.member(player);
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
        return Optional.ofNullable(world.closeReason);
    }

    public void capture(Frame frame) {
        table.capture(tick, frame);
    }

    /** Copies of all the entities, and of the room's own row if it has one. */
    public List<EntityView> copyEntities() {
        return table.copy();
    }

    /** The room as the player whose action is being carried out saw it. */
    Surroundings seenBy(Entity player) {
        if (actor == null || actor.row != player) {
            throw new IllegalStateException(
                    "seenBy is for the player that Rules.act was called with, during that call");
        } else if (actorSaw != null) {
            return actorSaw.get();
        }
        Frame now = new Frame(layout);
        capture(now);
        IntPredicate visible = slot -> sight(player, row(slot)) != Sight.HIDDEN;
        return RewoundRoom.between(this, layout, now, now, (double) tick, actor.slot, visible, visible);
    }

    private boolean playsOn() {
        return begun || world.closeReason == null;
    }

    private void moveInTurn(List<RoomMember> members) {
        for (int i = 0; i < members.size(); i++) {
            RoomMember member = members.get(i);
            if (takesInput(member)) {
                member.row().move(game, readsSurroundings ? around.of(before, member.slot, tick) : around);
            }
        }
    }

    /** Here a move asks {@link Rules#sight}, which may read the whole world, and must not find it half moved. */
    private void moveAllAtOnce(List<RoomMember> members) {
        List<RoomMember> movers = members.stream().filter(RoomWorld::takesInput).toList();
        movers.forEach(member -> member.row().prepareMove(game, around.of(before, member.slot, tick)));
        movers.forEach(member -> member.row().commitMove());
    }

    /** Puts this tick's input in a member's row, or returns false if the member is not to move. */
    private static boolean takesInput(RoomMember member) {
        return member.row != null && member.source.nextInput(member.row.input());
    }

    private void act(RoomMember member) {
        for (InputSource.Shot shot = member.source.nextShot(); shot != null; shot = member.source.nextShot()) {
            actor = member;
            actorSaw = shot.seen();
            host.acted(member, shot.action());
            member.row().perform(game, shot.action(), shot.input());
            rules.act(member.row(), shot.action(), shot.input(), shot.lagTicks());
            actor = null;
            world.finishCall();
        }
    }

    private void place(RoomMember member) {
        if (member.row != null) {
            host.joined(member);
            rules.join(member.row);
            world.finishCall();
        }
    }

    private void remove(RoomMember member) {
        if (!world.members.contains(member)) {
            return;
        }
        int id = member.row == null ? 0 : member.row.id();
        if (member.row != null) {
            if (world.closeReason == null) {
                rules.leave(member.row);
                world.finishCall();
            }
            table.vacate(member.row());
        }
        world.forget(member);
        member.row = null;
        member.disconnect();

        host.left(member, id, member.kickReason);
    }

    /** Lets in and removes the members that the rules have asked for. Each may make them ask for more. */
    private void settle() {
        world.finishCall();
        for (int round = 0; !world.newFillers.isEmpty() || !world.kicked.isEmpty(); round++) {
            if (round > World.MAX_ENTITIES) {
                throw new IllegalStateException("the rules keep adding and kicking fillers within one tick");
            } else if (world.newFillers.isEmpty()) {
                remove(world.kicked.removeFirst());
            } else {
                RoomMember filler = world.newFillers.removeFirst();
                add(filler);
                place(filler);
            }
        }
    }
}
