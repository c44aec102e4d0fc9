package dev.backblast.internal.server.core.world;

import dev.backblast.game.Action;
import dev.backblast.game.Filler;
import dev.backblast.internal.sim.Row;
import dev.backblast.internal.sim.Step;
import dev.backblast.internal.sim.StrictRateLimiter;
import dev.backblast.internal.sim.Tuple;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Plays a filler, by the same rules as any player: one step a tick, and no action before its cooldown is over. */
final class FillerInput implements InputSource {
    private final RoomWorld world;
    private final RoomMember member;
    private final Filler mind;
    private final Map<Action, StrictRateLimiter> limiters = new HashMap<>();
    private @Nullable Action wanted;

    FillerInput(RoomWorld world, RoomMember member, Filler mind) {
        this.world = world;
        this.member = member;
        this.mind = mind;
        for (Action action : world.game().schema().actions()) {
            limiters.put(action, new StrictRateLimiter());
        }
    }

    @Override
    public boolean nextInput(Tuple input) {
        wanted = mind.steer(member.row(), input);
        return true;
    }

    @Override
    public Step.@Nullable Shot nextShot() {
        Action action = wanted;
        wanted = null;
        if (action == null) {
            return null;
        }
        StrictRateLimiter limiter = limiters.get(action);
        if (limiter == null) {
            throw new IllegalArgumentException(
                    "a filler chose the action '" + action + "', which is not in the schema");
        }
        Row player = member.row();
        if (!limiter.ready(world.tick()) || !player.alive() || !world.allows(member, action, player.input())) {
            return null;
        }
        limiter.acquire(world.tick(), world.game().cooldownParts(player, action));
        return new Step.Shot(action, 0, player.input(), 0, null);
    }
}
