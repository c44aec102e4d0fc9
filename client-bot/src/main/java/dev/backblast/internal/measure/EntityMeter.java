package dev.backblast.internal.measure;

import dev.backblast.internal.client.ClientSession;
import dev.backblast.internal.client.DrawnEntity;
import dev.backblast.internal.client.DrawnScene;
import dev.backblast.internal.client.PredictedEntity;
import dev.backblast.internal.sim.Layout;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Watches the entities other than players. Those that are predicted are drawn on every frame anyway. Most bots never look
 * at the rest, and should not pay for having them drawn. So this draws those only for a sample, and while snapshots are
 * missing, since only then can one snap.
 */
final class EntityMeter {
    /** Entities in the past are sampled on one frame in this many. It is prime, like the players' stride. */
    private static final int STRIDE = 31;

    private static final int LOOKS_PER_FRAME = 4;

    private final ViewMeter views;
    private final Recorder recorder;
    private final List<DrawnScene.Layer> layers;
    private final int tickRate;
    private long frame;

    /** The error of a guess may be fading until this frame time. */
    private double unsettledUntil;

    EntityMeter(ClientSession session, ViewMeter views, Recorder recorder) {
        this.views = views;
        this.recorder = recorder;
        this.tickRate = session.game().tickRate();
        this.layers = IntStream.rangeClosed(
                        Layout.PLAYER + 1, session.game().schema().entities().size())
                .mapToObj(session.scene()::separateLayer)
                .toList();
    }

    void frameDrawn(DrawnScene scene) {
        frame++;
        for (int i = 0; i < scene.predicted().size(); i++) {
            PredictedEntity entity = scene.predicted().get(i);
            if (entity.code() != Layout.PLAYER) {
                watch(scene, entity.inScene(), i, scene.predicted().size(), 1);
            }
        }
        boolean settled = scene.others().isSteady() && scene.frameTicks() > unsettledUntil;
        if (!settled || frame % STRIDE == 0) {
            layers.forEach(layer -> watchThePast(scene, layer, settled ? STRIDE : 1));
        }
    }

    private void watchThePast(DrawnScene scene, DrawnScene.Layer layer, int frames) {
        for (int i = 0; i < layer.size() && !layer.get(i).isPredicted(); i++) {
            watch(scene, layer.get(i), i, layer.size(), frames);
            if (layer.get(i).source() != DrawnEntity.Source.INTERPOLATED) {
                unsettledUntil = scene.frameTicks() + tickRate;
            }
        }
    }

    /** Many entities take turns, and a sample counts for all the frames and entities that it stands for. */
    private void watch(DrawnScene scene, DrawnEntity entity, int index, int count, int frames) {
        if (entity.snapped() && entity.alive()) {
            recorder.count(Count.ENTITY_SNAPS, 1);
        }
        int turns = 1 + count / LOOKS_PER_FRAME;
        if ((frame / frames + index) % turns == 0) {
            views.look(scene, entity, frames * turns);
        }
    }
}
