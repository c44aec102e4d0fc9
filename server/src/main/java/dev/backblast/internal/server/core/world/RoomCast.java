package dev.backblast.internal.server.core.world;

import dev.backblast.game.Entity;
import dev.backblast.game.Rules;
import dev.backblast.game.Sight;
import dev.backblast.game.Surroundings;
import dev.backblast.internal.message.Event;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.FrameSurroundings;
import dev.backblast.internal.sim.Launcher;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.Row;
import dev.backblast.internal.sim.Step;
import dev.backblast.internal.sim.Tuple;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A room's members and entities as the step plays them, and the rules' turn after each action. */
final class RoomCast implements Step.Cast {
    private final RoomWorld room;
    private final RulesWorld world;
    private final List<RoomMember> members;
    private final EntityTable table;
    private final Rules rules;
    private final Lots lots;
    private final RoomHost host;

    private @Nullable RoomMember actor;
    private @Nullable Supplier<Surroundings> actorSaw;

    RoomCast(RoomWorld room, RulesWorld world, EntityTable table, Rules rules, Lots lots, RoomHost host) {
        this.room = room;
        this.world = world;
        this.members = world.members;
        this.table = table;
        this.rules = rules;
        this.lots = lots;
        this.host = host;
    }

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
        return room.sightlines().around(members.get(player), moving, room.tick());
    }

    @Override
    public Step.@Nullable Shot nextShot(int player) {
        RoomMember shooter = members.get(player);
        Step.Shot shot = shooter.source.nextShot();
        if (shot != null) {
            int action = room.game().schema().actions().indexOf(shot.action());
            host.tell(
                    new Event.Acted(room.tick(), shooter.row().id(), action),
                    other -> other != shooter && room.sightlines().of(other, shooter.row()) != Sight.HIDDEN);
        }
        return shot;
    }

    @Override
    public Launcher.Maker maker(int player, Step.Shot shot) {
        RoomMember owner = members.get(player);
        return (code, place) -> {
            Row entity = world.add(code, owner.lane);
            world.launches.add(owner, shot, place, entity, room.tick());
            return entity;
        };
    }

    @Override
    public void noteRoom() {
        room.sightlines().before(room.tick());
    }

    @Override
    public List<Row> entities() {
        return table.stepped();
    }

    @Override
    public FrameSurroundings afterActions() {
        Frame before = room.sightlines().before(room.tick());
        return FrameSurroundings.forSteps(room.game().layout())
                .replacing(slot -> before.kind(slot) == Layout.PLAYER, table.players())
                .on(room.tick(), before);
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
        return lots.turn(room.tick(), members.get(player).row().id());
    }

    /** The room as the player whose action is being carried out saw it. */
    Surroundings seenBy(Entity player) {
        if (actor == null || actor.row != player) {
            throw new IllegalStateException(
                    "seenBy is for the player that Rules.act was called with, during that call");
        } else if (actorSaw != null) {
            return actorSaw.get();
        }
        Frame now = new Frame(room.game().layout());
        room.capture(now);
        IntPredicate visible = room.sightlines().inSightOf(actor);
        RewoundRoom.Span present = new RewoundRoom.Span(now, visible, now, visible, (double) room.tick());
        return RewoundRoom.of(room, actor, actor.row().copy(), present, present);
    }
}
