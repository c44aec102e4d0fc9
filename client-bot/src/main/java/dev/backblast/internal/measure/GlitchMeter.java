package dev.backblast.internal.measure;

import dev.backblast.internal.client.DrawnEntity;
import dev.backblast.internal.client.DrawnEntity.Source;
import dev.backblast.internal.client.DrawnScene;
import dev.backblast.internal.message.WorldCodec;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.LoadedGame;
import java.util.Arrays;

/** Watches the scenes as a person would: it knows where each player was drawn, not why. */
final class GlitchMeter {
    private static final double SPEED_LIMIT = 1.5;
    private static final int WIDTH = 5;

    private final double maxStep;

    /** For each slot: on which frame a living player was last drawn there, which life of which player, and where. */
    private int[] previous = {};

    private int frame;
    private double lastFrameTicks;

    GlitchMeter(LoadedGame game) {
        this.maxStep = SPEED_LIMIT * game.topStep();
    }

    void measure(DrawnScene scene, Recorder recorder) {
        frame++;
        double limit = maxStep * (scene.frameTicks() - lastFrameTicks);
        lastFrameTicks = scene.frameTicks();
        int others = 0;
        int extrapolated = 0;
        int frozen = 0;
        int glitches = scene.self().alive() && jumped(scene.self(), scene.ownSlot(), limit) ? 1 : 0;
        for (int i = 0; i < scene.others().size(); i++) {
            DrawnEntity player = scene.others().get(i);
            if (player.alive()) {
                others++;
                frozen += player.source() == Source.FROZEN ? 1 : 0;
                extrapolated += player.source() == Source.EXTRAPOLATED ? 1 : 0;
                glitches += jumped(player, player.slot(), limit) || player.source() == Source.FROZEN ? 1 : 0;
            }
        }
        recorder.count(Count.FRAMES, others + (scene.self().alive() ? 1 : 0));
        recorder.count(Count.GLITCHED_FRAMES, glitches);
        recorder.count(Count.OTHERS_FRAMES, others);
        recorder.count(Count.FROZEN_FRAMES, frozen);
        recorder.count(Count.EXTRAPOLATED_FRAMES, extrapolated);
    }

    private boolean jumped(DrawnEntity player, int slot, double limit) {
        int at = slot * WIDTH;
        if (at >= previous.length) {
            previous = Arrays.copyOf(previous, at + WIDTH);
        }
        int who = player.id() << (Layout.LIFE_BITS + WorldCodec.APPEARANCE_BITS) | player.life();
        double dx = player.x() - previous[at + 2];
        double dy = player.y() - previous[at + 3];
        double dz = player.z() - previous[at + 4];
        boolean jumped =
                previous[at] == frame - 1 && previous[at + 1] == who && dx * dx + dy * dy + dz * dz > limit * limit;
        previous[at] = frame;
        previous[at + 1] = who;
        previous[at + 2] = player.x();
        previous[at + 3] = player.y();
        previous[at + 4] = player.z();
        return jumped;
    }
}
