package dev.backblast.internal.server.core.world;

import dev.backblast.game.Surroundings;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.FrameSurroundings;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.Row;
import java.util.function.IntPredicate;

/** A room as a player drew it, made again from the server's frames. It holds copies, so the past cannot be changed. */
public final class RewoundRoom {
    /**
     * A tick between two frames.
     *
     * @param visible which slots of the earlier frame the player could see
     * @param visibleLater likewise of the later frame. A client draws one that goes out of sight where it last saw it.
     */
    public record Span(Frame from, IntPredicate visible, Frame to, IntPredicate visibleLater, double tick) {}

    private final RoomWorld world;
    private final RoomMember shooter;
    private final Layout layout;
    private final Frame past;

    private RewoundRoom(RoomWorld world, RoomMember shooter) {
        this.world = world;
        this.shooter = shooter;
        this.layout = world.game().layout();
        this.past = new Frame(layout);
    }

    /**
     * Interpolates every field, as a client does. An entity that has died or respawned since is left out, so that no shot
     * hits a life that it was not aimed at.
     *
     * @param scene where the shooter drew what it does not predict
     * @param present where it drew the rest
     */
    public static Surroundings of(RoomWorld world, RoomMember shooter, Row self, Span scene, Span present) {
        RewoundRoom room = new RewoundRoom(world, shooter);
        boolean predicts = room.layout.predictsOthers();
        room.past.reset((long) Math.floor(scene.tick), scene.from.slots() + (predicts ? present.from.slots() : 0));
        room.add(scene, false, 0);
        if (predicts) {
            room.add(present, true, scene.from.slots());
        }
        return FrameSurroundings.forRules(room.layout)
                .on(room.past.tick(), room.past)
                .seenFrom(self);
    }

    private void add(Span span, boolean predicted, int firstSlot) {
        Frame from = span.from;
        Frame to = span.to;
        double fraction = to.tick() == from.tick()
                ? 0
                : Math.max(0, Math.min(1, (span.tick - from.tick()) / (to.tick() - from.tick())));
        int[] row = new int[layout.width()];
        for (int slot = 0; slot < from.slots(); slot++) {
            if (from.kind(slot) == Layout.EMPTY
                    || !span.visible.test(slot)
                    || world.launches().wasPredictedBy(shooter, from.kind(slot), from.id(slot)) != predicted) {
                continue;
            }
            int[] now = world.row(slot).values();
            boolean stillHere = now[Layout.KIND] != Layout.EMPTY && now[Layout.ID] == from.id(slot);
            if (!stillHere || Layout.lives(now[Layout.LIFE]) == Layout.lives(from.life(slot))) {
                boolean stays = to.id(slot) == from.id(slot) && to.life(slot) == from.life(slot);
                Frame end = stays && span.visibleLater.test(slot) ? to : from;
                layout.interpolate(from.rows(), from.at(slot), end.rows(), end.at(slot), fraction, row);
                System.arraycopy(row, 0, past.rows(), past.at(firstSlot + slot), row.length);
            }
        }
    }
}
