package dev.backblast.internal.server.core.world;

import dev.backblast.game.Surroundings;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.FrameSurroundings;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.Row;
import java.util.function.IntPredicate;

/** A room as a player drew it, made again from the server's frames. It holds copies, so the past cannot be changed. */
public final class RewoundRoom {
    private RewoundRoom() {}

    /**
     * Interpolates every field between two frames, as a client does. An entity that has died or respawned since is left
     * out, so that no shot hits a life that it was not aimed at.
     *
     * @param visible which slots of the earlier frame the player could see
     * @param visibleLater likewise of the later frame. A client draws one that goes out of sight where it last saw it.
     */
    public static Surroundings between(
            RoomWorld world,
            Frame from,
            Frame to,
            double tick,
            int ownSlot,
            Row self,
            IntPredicate visible,
            IntPredicate visibleLater) {
        Layout layout = world.game().layout();
        Frame past = new Frame(layout);
        past.reset((long) Math.floor(tick), from.slots());
        double fraction = to.tick() == from.tick()
                ? 0
                : Math.max(0, Math.min(1, (tick - from.tick()) / (to.tick() - from.tick())));
        int[] row = new int[layout.width()];
        for (int slot = 0; slot < from.slots(); slot++) {
            if (from.kind(slot) == Layout.EMPTY || !visible.test(slot)) {
                continue;
            }
            int[] now = world.row(slot).values();
            boolean stillHere = now[Layout.KIND] != Layout.EMPTY && now[Layout.ID] == from.id(slot);
            if (!stillHere || Layout.lives(now[Layout.LIFE]) == Layout.lives(from.life(slot))) {
                boolean stays = to.id(slot) == from.id(slot) && to.life(slot) == from.life(slot);
                Frame end = stays && visibleLater.test(slot) ? to : from;
                layout.interpolate(from.rows(), from.at(slot), end.rows(), end.at(slot), fraction, row);
                System.arraycopy(row, 0, past.rows(), past.at(slot), row.length);
            }
        }
        return FrameSurroundings.forRules(layout).of(past, ownSlot, self, past.tick());
    }
}
