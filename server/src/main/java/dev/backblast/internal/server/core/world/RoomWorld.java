package dev.backblast.internal.server.core.world;

import dev.backblast.game.Action;
import dev.backblast.game.Entity;
import dev.backblast.game.EntityView;
import dev.backblast.game.Rules;
import dev.backblast.game.Sight;
import dev.backblast.game.Surroundings;
import dev.backblast.game.Values;
import dev.backblast.game.World;
import dev.backblast.internal.message.Event;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.FrameSurroundings;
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
import java.util.function.IntPredicate;
import java.util.function.Supplier;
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
    private final Players cast = new Players();

    private final Lots lots;

    /** Those who have gone since the room last asked. */
    private final ArrayDeque<RoomMember> departed = new ArrayDeque<>(0);

    private long tick;
    private int people;
    private boolean betweenTicks = true;
    private boolean ended;
    private @Nullable RoomMember actor;
    private @Nullable Supplier<Surroundings> actorSaw;

    public RoomWorld(Step step, int maxPlayers, long tick, RandomGenerator random, RoomHost host) {
        this.step = step;
        this.tick = tick;
        this.host = host;
        this.lots = new Lots(random.nextLong(), game().layout().steps() ? Launcher.LOCAL_IDS : 0);
        this.table = new EntityTable(game().layout(), lots);
        this.world = new RulesWorld(this, table, maxPlayers, random, host);
        this.members = world.members;
        this.rules = game().game().rules(world);
        this.sightlines = new Sightlines(game().layout(), table, rules, world.launches);
        world.finishCall();
    }

    /** Runs one tick: the commands, the players' moves and actions, the entities' steps, and last the rules' own turn. */
    public void step() {
        for (int i = 0; i < members.size() && !ended; i++) {
            carryOutCommands(members.get(i));
        }
        tick++; // Even after the end, so that snapshots can carry the last frame.
        if (!ended) {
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
        Optional<String> kickedAtTheDoor = Optional.ofNullable(newcomer.kickReason);
        settle();
        return reason.or(() -> kickedAtTheDoor).or(this::closeReason);
    }

    /** Gives a member its place, and a player its row. It has then to {@link #join}. */
    public void add(RoomMember member) {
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
        world.outgoing.add(member);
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

    /** Whether any member is not a filler. */
    public boolean hasPeople() {
        return people > 0;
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

    public boolean isClosed() {
        return world.closeReason != null;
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

    /** The room as the player whose action is being carried out saw it. */
    Surroundings seenBy(Entity player) {
        if (actor == null || actor.row != player) {
            throw new IllegalStateException(
                    "seenBy is for the player that Rules.act was called with, during that call");
        } else if (actorSaw != null) {
            return actorSaw.get();
        }
        Frame now = new Frame(game().layout());
        capture(now);
        IntPredicate visible = sightlines.inSightOf(actor);
        RewoundRoom.Span present = new RewoundRoom.Span(now, visible, now, visible, (double) tick);
        return RewoundRoom.of(this, actor, actor.row().copy(), present, present);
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

    /** Lets in and removes the members that the rules have asked for. Each may make them ask for more. */
    private void settle() {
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
        if (isClosed()) {
            end(); // First, since the rules find a player either in leave or in ended.
            while (!world.outgoing.isEmpty()) {
                remove(world.outgoing.removeFirst());
            }
        }
    }

    /** The members, as the step plays them. */
    private final class Players implements Step.Cast {
        @Override
        public int size() {
            return members.size();
        }

        @Override
        public @Nullable Row row(int player) {
            return members.get(player).row;
        }

        @Override
        public boolean nextInput(int player, Tuple input) {
            RoomMember member = members.get(player);
            if (!member.isFiller()) {
                return member.source.nextInput(input);
            }
            world.subject = member; // Its mind is part of the rules.
            member.source.nextInput(input);
            world.subject = null;
            world.sendEvents();
            return true;
        }

        @Override
        public Surroundings surroundings(int player, Row moving) {
            return sightlines.around(members.get(player), moving, tick);
        }

        @Override
        public Step.@Nullable Shot nextShot(int player) {
            RoomMember shooter = members.get(player);
            Step.Shot shot = shooter.source.nextShot();
            if (shot != null) {
                int action = game().schema().actions().indexOf(shot.action());
                host.tell(
                        new Event.Acted(tick, shooter.row().id(), action),
                        other -> other != shooter && sightlines.of(other, shooter.row()) != Sight.HIDDEN);
            }
            return shot;
        }

        @Override
        public Launcher.Maker maker(int player, Step.Shot shot) {
            RoomMember owner = members.get(player);
            return (code, place) -> {
                Row entity = world.add(code, owner.lane);
                world.launches.add(owner, shot, place, entity, tick);
                return entity;
            };
        }

        @Override
        public void noteRoom() {
            sightlines.before(tick);
        }

        @Override
        public List<Row> entities() {
            return table.stepped();
        }

        @Override
        public FrameSurroundings afterActions() {
            Frame before = sightlines.before(tick);
            return FrameSurroundings.forSteps(game().layout())
                    .replacing(slot -> before.kind(slot) == Layout.PLAYER, table.players())
                    .on(tick, before);
        }

        @Override
        public void performed(int player, Step.Shot shot) {
            actor = members.get(player);
            actorSaw = shot.seen();
            world.subject = actor;
            rules.act(actor.row(), shot.action(), shot.input(), shot.lagTicks());
            actor = null;
            world.finishCall();
            members.get(player).source.carriedOut();
        }

        @Override
        public long lot(int player) {
            return lots.turn(tick, members.get(player).row().id());
        }
    }
}
