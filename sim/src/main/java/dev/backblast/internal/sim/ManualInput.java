package dev.backblast.internal.sim;

import dev.backblast.game.Action;
import java.time.Duration;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** Plays a player without a client: its input stays as it was last set in its row, and no limiter guards it. */
public final class ManualInput implements InputSource {
    private final RoomWorld world;
    private final Row player;
    private final ArrayDeque<Shot> shots = new ArrayDeque<>();

    /** Joins a world. */
    public ManualInput(RoomWorld world) {
        int number = world.players().size() + 1;
        RoomMember member = new RoomMember(RoomMember.Role.PLAYER, number, "player-" + number, new byte[0]);
        this.world = world;
        world.add(member);
        player = member.row();
        member.connect(this, () -> Duration.ZERO);
        world.join(member);
    }

    public Row player() {
        return player;
    }

    /** Carries out an action on the next tick, if the game allows it then. */
    public void trigger(Action action, int lagTicks) {
        shots.addLast(new Shot(action, player.input(), lagTicks, null));
    }

    @Override
    public boolean nextInput(Tuple input) {
        return true;
    }

    @Override
    public @Nullable Shot nextShot() {
        while (!shots.isEmpty() && !player.allows(world.game(), shots.getFirst().action())) {
            shots.removeFirst();
        }
        return shots.pollFirst();
    }
}
