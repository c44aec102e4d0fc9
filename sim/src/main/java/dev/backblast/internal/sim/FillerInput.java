package dev.backblast.internal.sim;

import dev.backblast.game.Action;
import dev.backblast.game.Filler;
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

    FillerInput(RoomWorld world, Layout layout, RoomMember member, Filler mind) {
        this.world = world;
        this.member = member;
        this.mind = mind;
        for (Action action : layout.schema().actions()) {
            limiters.put(
                    action, new StrictRateLimiter(Ticks.covering(layout.schema().cooldown(action), layout.tickRate())));
        }
    }

    @Override
    public boolean nextInput(Tuple input) {
        wanted = mind.steer(member.row(), input);
        return true;
    }

    @Override
    public @Nullable Shot nextShot() {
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
        return member.row().allows(world.game(), action) && limiter.tryAcquire(world.tick())
                ? new Shot(action, member.row().input(), 0, null)
                : null;
    }
}
