package dev.backblast.internal.sim;

import dev.backblast.game.Action;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** Plays a player without a client: its input stays as it was last set in its row, and no limiter guards it. */
public final class ManualInput implements InputSource {
    private final Row player;
    private final ArrayDeque<Shot> shots = new ArrayDeque<>();

    /** Joins a world. */
    public ManualInput(RoomWorld world) {
        int slot = world.addPlayer();
        player = world.row(slot);
        world.join(slot, this);
    }

    public Row player() {
        return player;
    }

    /** Carries out an action on the next tick, if the player is alive then. */
    public void trigger(Action action, int lagTicks) {
        shots.addLast(new Shot(action, player.input(), lagTicks));
    }

    @Override
    public boolean nextInput(Tuple input) {
        return true;
    }

    @Override
    public @Nullable Shot nextShot() {
        if (!player.alive()) {
            shots.clear();
        }
        return shots.pollFirst();
    }
}
