package dev.backblast.internal.server.core.world;

import dev.backblast.game.Action;
import dev.backblast.game.Entity;
import dev.backblast.game.EntityView;
import dev.backblast.game.Rules;
import dev.backblast.game.Surroundings;
import dev.backblast.game.Values;
import dev.backblast.game.World;
import dev.backblast.internal.message.Event;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.Launcher;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Row;
import dev.backblast.internal.sim.Step;
import dev.backblast.internal.sim.Tuple;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One room's tick, and its members' comings and goings. The rules answer through a {@link RulesWorld}. */
public final class RoomWorld {
    private final Step step;
    private final RoomHost host;
    private final EntityTable table;
    private final RulesWorld world;
    private final List<RoomMember> members;
    private final Rules rules;
    private final Sightlines sightlines;
    private final RoomCast cast;

    /** Those who have gone since the room last asked. */
    private final ArrayDeque<RoomMember> departed = new ArrayDeque<>(0);

    private long tick;
    private int people;
    private boolean betweenTicks = true;
    private boolean begun;
    private boolean ended;

    public RoomWorld(Step step, int maxPlayers, long tick, RandomGenerator random, RoomHost host) {
        this.step = step;
        this.tick = tick;
        this.host = host;
        Lots lots = new Lots(random.nextLong(), game().layout().steps() ? Launcher.LOCAL_IDS : 0);
        this.table = new EntityTable(game().layout(), lots);
        this.world = new RulesWorld(this, table, maxPlayers, random, host);
        this.members = world.members;
        this.rules = game().game().rules(world);
        this.sightlines = new Sightlines(game().layout(), table, rules, world.launches);
        this.cast = new RoomCast(this, world, table, rules, lots, host);
        world.finishCall();
    }

    /** Runs one tick: the commands, the players' moves and actions, the entities' steps, and last the rules' own turn. */
    public void step() {
        for (int i = 0; i < members.size() && !ended; i++) {
            carryOutCommands(members.get(i));
        }
        tick++; // Even after the end, so that snapshots can carry the last frame.
        if (!ended && !isOnlyWaiting()) {
            betweenTicks = false;
            step.run(cast);
            rules.tick();
            settle();
            betweenTicks = true;
        }
    }

    /** Why the rules would not have a newcomer, if they would not. */
    public Optional<String> refusal(RoomMember newcomer) {
        Optional<String> reason =
                rules.refusal(newcomer).map(text -> RulesWorld.limited("a refusal", text, RulesWorld.MAX_REASON_BYTES));
        letInAndOut();
        Optional<String> answer =
                reason.or(() -> Optional.ofNullable(newcomer.kickReason)).or(this::closeReason);
        if (answer.isPresent()) {
            settle(); // Or else it joins first, and so goes along to any next mode.
        }
        return answer;
    }

    /** Keeps a place for a person of the world before, who is {@linkplain #add added} when its client has loaded. */
    public void await(RoomMember member) {
        world.awaited.add(member);
    }

    public List<RoomMember> awaited() {
        return Collections.unmodifiableList(world.awaited);
    }

    /** Whether it has yet to meet its first person. Its ticks pass without the rules until then. */
    public boolean isOnlyWaiting() {
        return !begun && !world.awaited.isEmpty();
    }

    /** Gives a member its place, and a player its row. It has then to {@link #join}. */
    public void add(RoomMember member) {
        begun |= !member.isFiller();
        world.awaited.remove(member);
        members.add(member);
        people += member.isFiller() ? 0 : 1;
        if (!member.isSpectator()) {
            member.lane = leastUsedLane();
            member.slot = table.occupy(Layout.PLAYER, tick, member.lane);
            member.row = table.row(member.slot);
        }
    }

    /** Introduces a member that was just added and connected to the rules. */
    public void join(RoomMember member) {
        place(member);
        connected(member);
    }

    public void connected(RoomMember member) {
        world.subject = member;
        rules.connected(member);
        settle();
    }

    /** Takes a member out, as soon as the rules have had the commands that it has sent. */
    public void leave(RoomMember member) {
        if (member.commands().isEmpty()) {
            evict(member);
        } else {
            member.disconnect();
            member.leaving = true;
        }
    }

    /** A client's player that has left, and is still here for its commands. */
    public Optional<RoomMember> leavingPlayer(long clientId) {
        return members.stream()
                .filter(member -> member.leaving && member.row != null && member.clientId() == clientId)
                .findFirst();
    }

    /** Takes a member out at once. */
    public void evict(RoomMember member) {
        (world.awaited.remove(member) ? departed : world.outgoing).add(member);
        settle();
    }

    /** Tells the rules that the room has ended, unless they know. Nothing calls them afterwards. */
    public void end() {
        if (!ended) {
            ended = true;
            sightlines.freeze(members);
            rules.ended();
            world.finishCall();
        }
    }

    public boolean hasEnded() {
        return ended;
    }

    /** Lets a test change the world as rules would. */
    public void edit(Consumer<World> change) {
        change.accept(world);
        settle();
    }

    public LoadedGame game() {
        return step.game();
    }

    public long tick() {
        return tick;
    }

    /** Players, fillers and spectators, in the order in which they came. */
    public List<RoomMember> members() {
        return Collections.unmodifiableList(members);
    }

    /** Whether any member is not a filler, or anybody is awaited. */
    public boolean hasPeople() {
        return people > 0 || !world.awaited.isEmpty();
    }

    /** The next member who has left or been kicked, each once, or null. */
    public @Nullable RoomMember pollDeparted() {
        return departed.poll();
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

    public Sightlines sightlines() {
        return sightlines;
    }

    public Launches launches() {
        return world.launches;
    }

    /** Whether a living player can carry out an action now, its cooldown aside. */
    public boolean allows(RoomMember member, Action action, Values input) {
        return world.allows(member, action, input);
    }

    /** Whether the rules have closed the room, or changed its mode. */
    public boolean isClosed() {
        return world.closeReason != null || world.nextMode != null;
    }

    /** The mode under which the room goes on, if it does. */
    public Optional<String> nextMode() {
        return Optional.ofNullable(world.closeReason == null ? world.nextMode : null);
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
        return table.all().<EntityView>map(Row::copy).toList();
    }

    /** Whether what happens now shows only in the frame of the next tick. */
    boolean isBetweenTicks() {
        return betweenTicks;
    }

    Surroundings seenBy(Entity player) {
        return cast.seenBy(player);
    }

    private int leastUsedLane() {
        int[] users = new int[1 + Lots.PLAYER_LANES];
        members.forEach(member -> users[member.lane]++);
        return IntStream.rangeClosed(1, Lots.PLAYER_LANES)
                .reduce((best, lane) -> users[lane] < users[best] ? lane : best)
                .orElseThrow();
    }

    private void carryOutCommands(RoomMember from) {
        while (from.kickReason == null) {
            Tuple command = from.commands().poll(tick);
            if (command == null) {
                break;
            }
            world.subject = from;
            rules.command(from, command.kind(), command);
            world.finishCall();
        }
        if (from.leaving && from.commands().isEmpty()) {
            world.outgoing.add(from);
        }
    }

    private void place(RoomMember member) {
        if (member.row != null) {
            host.tell(new Event.Joined(tick, member.row.id(), member.name()), everyone -> true);
            world.subject = member;
            rules.join(member.row);
            world.finishCall();
        }
    }

    private void remove(RoomMember member) {
        if (!members.contains(member)) {
            return;
        }
        Row row = member.row;
        if (row != null && !isClosed()) {
            world.subject = member;
            rules.leave(row);
            world.finishCall();
        }
        world.forget(member);
        member.row = null;
        member.disconnect();
        if (!member.isFiller()) {
            people--;
            departed.add(member);
        }
        if (row != null) {
            table.vacate(row);
            host.tell(new Event.Left(tick, row.id()), everyone -> true);
        }
    }

    /** Does all that the rules have asked for, and ends the room if that is among it. */
    private void settle() {
        letInAndOut();
        if (isClosed()) {
            end(); // First, since the rules find a player either in leave or in ended.
            while (!world.outgoing.isEmpty()) {
                remove(world.outgoing.removeFirst());
            }
        }
    }

    /** Lets in and removes the members that the rules have asked for. Each may make them ask for more. */
    private void letInAndOut() {
        world.finishCall();
        for (int round = 0;
                !ended && !isClosed() && !(world.newFillers.isEmpty() && world.outgoing.isEmpty());
                round++) {
            if (round > World.MAX_ENTITIES) {
                throw new IllegalStateException("the rules keep adding and kicking fillers within one tick");
            } else if (world.newFillers.isEmpty()) {
                remove(world.outgoing.removeFirst());
            } else {
                RoomMember filler = world.newFillers.removeFirst();
                add(filler);
                place(filler);
            }
        }
    }
}
