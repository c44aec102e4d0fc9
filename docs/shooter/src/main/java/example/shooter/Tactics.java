package example.shooter;

import dev.backblast.game.Action;
import dev.backblast.game.EntityView;
import dev.backblast.game.MutableValues;
import java.util.Comparator;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How bots and fillers play: they roam between the two halves of the map, and attack the nearest enemy in sight. */
final class Tactics {
    private static final int PATIENCE_TICKS = 360;
    private static final int THROWING_RANGE = 12_000;
    private static final int SNIPING_RANGE = 25_000;

    /** How far the aim strays, in 65,536ths of a turn. */
    private static final int SHAKE = 600;

    private final RandomGenerator random;
    private Point goal = new Point(0, 0, 0);
    private int patience;

    Tactics(RandomGenerator random) {
        this.random = random;
    }

    @Nullable
    Action steer(EntityView self, Stream<? extends EntityView> inSight, MutableValues input) {
        Point eye = Soldier.eye(self);
        Point enemy = inSight.filter(other -> Soldier.isTarget(self, other))
                .map(Soldier::eye)
                .min(Comparator.comparingInt(eye::distanceTo))
                .orElse(null);
        input.set(Input.FORWARD, 1);
        input.set(Input.JUMP, random.nextInt(120) == 0);
        if (random.nextInt(30) == 0) {
            input.set(Input.LEFT, enemy == null ? 0 : random.nextInt(-1, 2));
        }
        if (enemy == null) {
            Input.aim(input, eye, roam(eye));
            return self.get(Soldier.AMMO) < Soldier.MAGAZINE / 2 ? Input.RELOAD : null;
        }
        Input.aim(input, eye, enemy);
        input.add(Input.YAW, random.nextInt(-SHAKE, SHAKE + 1));
        if (self.is(Soldier.GRENADES) && eye.distanceTo(enemy) < THROWING_RANGE) {
            return Input.THROW;
        } else if (self.is(Soldier.SNIPING) != (eye.distanceTo(enemy) > SNIPING_RANGE)) {
            return Input.SWAP;
        }
        return self.get(Soldier.AMMO) == 0 ? Input.RELOAD : Input.FIRE;
    }

    /** Heads for the door or a lane, and from there for any place. */
    private Point roam(Point eye) {
        if (--patience < 0 || eye.distanceTo(goal) < 1500) {
            patience = PATIENCE_TICKS;
            int x = Math.abs(eye.x()) < 2000 ? random.nextInt(-Level.EAST, Level.EAST) : 0;
            goal = new Point(x, random.nextInt(-1, 2) * Level.LANE, eye.z());
        }
        return goal;
    }
}
