package dev.backblast.internal.server.core.world;

import dev.backblast.game.Action;
import dev.backblast.internal.sim.Row;
import dev.backblast.internal.sim.Step;
import dev.backblast.internal.sim.Tuple;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** Plays a player without a client: its input stays as it was last set in its row, and no limiter guards it. */
public final class ManualInput implements InputSource {
    private final RoomWorld world;
    private final Row player;
    private final ArrayDeque<Step.Shot> shots = new ArrayDeque<>();

    /** Joins a world. */
    public ManualInput(RoomWorld world) {
        int number = world.players().size() + 1;
        RoomMember member =
                new RoomMember(world.game(), RoomMember.Role.PLAYER, number, "player-" + number, new byte[0]);
        this.world = world;
        world.add(member);
        player = member.row();
        member.connect(this);
        world.join(member);
    }

    public Row player() {
        return player;
    }

    /** Carries out an action on the next tick, if the game allows it then. */
    public void trigger(Action action, int lagTicks) {
        shots.addLast(new Step.Shot(action, 0, player.input(), lagTicks, null));
    }

    @Override
    public boolean nextInput(Tuple input) {
        return true;
    }

    @Override
    public Step.@Nullable Shot nextShot() {
        while (!shots.isEmpty()
                && !(player.alive()
                        && world.allows(world.member(player), shots.getFirst().action(), player.input()))) {
            shots.removeFirst();
        }
        return shots.pollFirst();
    }
}
