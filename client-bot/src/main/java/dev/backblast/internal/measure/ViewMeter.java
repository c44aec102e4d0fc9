package dev.backblast.internal.measure;

import dev.backblast.game.Field;
import dev.backblast.internal.client.ClientSession;
import dev.backblast.internal.client.DrawnEntity;
import dev.backblast.internal.client.DrawnScene;
import dev.backblast.internal.client.SnapshotHistory;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.LoadedGame;
import java.util.ArrayList;
import java.util.List;

/**
 * Compares where entities were drawn with where the server had them at the tick that they were drawn for.
 *
 * <p>The truth comes from the snapshots on either side of that tick, however late they arrive, so a remote swarm can
 * measure this too. Between them it follows the curve that their velocities imply, which the straight line of the picture
 * does not.
 */
final class ViewMeter {
    private static final double OFF_METRES = 0.5;

    /** Each player is looked at on one frame in this many. It is prime, so it keeps step with no snapshot rate. */
    private static final int STRIDE = 7;

    /** More than a full room draws while its connection times out. Further looks are not taken. */
    private static final int MAX_WAITING = 1 << 15;

    private record Look(
            long nanos, int times, double tick, int slot, int code, int id, int life, int x, int y, int z) {}

    private final LoadedGame game;
    private final SnapshotHistory snapshots;
    private final Recorder recorder;

    /** Looks at entities of which no later snapshot has come yet. */
    private final List<Look> waiting = new ArrayList<>();

    private int frame;

    ViewMeter(ClientSession session, Recorder recorder) {
        this.game = session.game();
        this.snapshots = session.snapshots();
        this.recorder = recorder;
    }

    void frameDrawn(DrawnScene scene) {
        frame = (frame + 1) % STRIDE;
        for (int i = frame; i < scene.others().size(); i += STRIDE) {
            look(scene, scene.others().get(i), 1);
        }
    }

    /** Takes a sample that counts so many times. A launch that no snapshot has shown yet has no truth to go by. */
    void look(DrawnScene scene, DrawnEntity drawn, int times) {
        if (!drawn.alive() || drawn.slot() == Frame.NO_SLOT || waiting.size() == MAX_WAITING) {
            return;
        }
        Look look = new Look(
                recorder.nowNanos(),
                times,
                drawn.isPredicted() ? scene.selfTick() : scene.tick(),
                drawn.slot(),
                game.layout().code(drawn.kind()),
                drawn.serverId(),
                drawn.life(),
                drawn.x(),
                drawn.y(),
                drawn.z());
        if (!judge(look)) {
            waiting.add(look);
        }
    }

    void snapshotArrived() {
        if (!waiting.isEmpty()) {
            waiting.removeIf(this::judge);
        }
    }

    /** Returns false if the truth is not known yet. */
    private boolean judge(Look look) {
        int index = snapshots.indexAt(look.tick);
        Frame after = snapshots.sample(look.slot, index + 1, 1);
        if (after == null) {
            return false;
        }
        Frame before = snapshots.sample(look.slot, index, -1);
        // An entity that left or teleported in between has no known path.
        if (before != null
                && before.id(look.slot) == look.id
                && after.id(look.slot) == look.id
                && Layout.onOnePath(after.life(look.slot), look.life)) {
            double dz = game.layout().kind(look.code).dimensions() == 3 ? look.z - truth(2, look, before, after) : 0;
            double metres =
                    Layout.length(look.x - truth(0, look, before, after), look.y - truth(1, look, before, after), dz)
                            / game.schema().unitsPerMetre();
            recorder.file(look.nanos, into -> {
                boolean player = look.code == Layout.PLAYER;
                into.record(player ? Spread.VIEW_ERROR_M : Spread.ENTITY_ERROR_M, metres, look.times);
                into.count(Count.VIEWS_OFF, player && metres > OFF_METRES ? 1 : 0);
            });
        }
        return true;
    }

    /** A cubic Hermite curve, as a straight line plus its bulge. */
    private double truth(int axis, Look look, Frame before, Frame after) {
        Field field = game.layout().fields(look.code)[axis];
        int at = before.at(look.slot);
        double ticks = (double) (after.tick() - before.tick());
        double t = (look.tick - before.tick()) / ticks;
        int from = before.rows()[at + Layout.X + axis];
        int way = after.rows()[at + Layout.X + axis] - from;
        if (field.velocity() == null) {
            return from + way * t;
        }
        double leaving = game.layout().speed(field, before.rows(), at) * ticks - way;
        double arriving = game.layout().speed(field, after.rows(), at) * ticks - way;
        return from + way * t + t * (1 - t) * ((1 - t) * leaving - t * arriving);
    }
}
