package dev.backblast.internal.client;

import dev.backblast.game.Action;
import dev.backblast.internal.message.SceneClaim;
import dev.backblast.internal.sim.Row;
import dev.backblast.internal.sim.Tuple;
import java.util.List;

/** An action that the player has triggered, until its verdict comes. */
final class OwnShot {
    private static final long NO_INPUT = Long.MAX_VALUE / Integer.SIZE - 1;

    final Action action;
    final int index;

    /** The input as it was at the trigger, and once an input carries the shot, that one. */
    final Tuple input;

    final SceneClaim scene;
    final long frame;

    /** The first input that may carry it, its cooldown aside. */
    final long earliest;

    long inputNumber = NO_INPUT;

    /** Its action's shot counter, once this has raised it. */
    int counter;

    /** Whether prediction has launched anything for it, and whether a snapshot has shown what the server has. */
    boolean launched;

    boolean launchShown;
    boolean settled;

    /** As last predicted. The server goes by the player as it is when the shot is carried out. */
    long cooldownParts;

    OwnShot(Action action, int index, Tuple input, SceneClaim scene, long frame, long earliest) {
        this.action = action;
        this.index = index;
        this.input = input;
        this.scene = scene;
        this.frame = frame;
        this.earliest = earliest;
    }

    /** The sum of the cooldowns that one action's shots start, in parts of a tick. */
    static long cooldownsOf(int action, List<OwnShot> shots) {
        long parts = 0;
        for (int i = 0; i < shots.size(); i++) {
            parts += shots.get(i).index == action ? shots.get(i).cooldownParts : 0;
        }
        return parts;
    }

    /** Whether it still waits for an input to carry it. */
    boolean queued() {
        return inputNumber == NO_INPUT;
    }

    /** Rises from one shot to the next, and is greatest while the shot is queued. */
    long key() {
        return SceneClaim.key(inputNumber, index);
    }

    /** Whether a player is in the life in which this was triggered. */
    boolean belongsTo(Row player) {
        return player.alive() && player.lives() == scene.lives();
    }
}
