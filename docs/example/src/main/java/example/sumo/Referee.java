package example.sumo;

import dev.backblast.game.Entity;
import dev.backblast.game.Fixed;
import dev.backblast.game.Rules;
import dev.backblast.game.World;
import java.util.List;

/** What only the server decides: collisions, ring-outs and scores. */
final class Referee implements Rules {
    private static final int MIN_SHOVE = 1500;

    private final World world;
    private final int ringRadius;
    private final int respawnTicks;

    Referee(World world, int ringRadius, int respawnTicks) {
        this.world = world;
        this.ringRadius = ringRadius;
        this.respawnTicks = respawnTicks;
    }

    @Override
    public void join(Entity wrestler) {
        int angle = world.random().nextInt(Fixed.TURN);
        wrestler.set(Sumo.X, Fixed.cos(angle, ringRadius / 2));
        wrestler.set(Sumo.Y, Fixed.sin(angle, ringRadius / 2));
        wrestler.set(Sumo.PUSHED_BY, 0);
        wrestler.set(Sumo.TICKS_OUT, 0);
        Sumo.setVelocity(wrestler, 0, 0);
    }

    @Override
    public void tick() {
        List<Entity> wrestlers = world.players();
        for (int i = 0; i < wrestlers.size(); i++) {
            Entity wrestler = wrestlers.get(i);
            if (!wrestler.alive()) {
                sitOut(wrestler);
            } else if (Fixed.length(wrestler.x(), wrestler.y()) > ringRadius) {
                ringOut(wrestler);
            } else {
                for (int j = 0; j < i; j++) {
                    collide(wrestler, wrestlers.get(j));
                }
            }
        }
    }

    private void sitOut(Entity wrestler) {
        wrestler.add(Sumo.TICKS_OUT, 1);
        if (wrestler.get(Sumo.TICKS_OUT) == respawnTicks) {
            join(wrestler);
            wrestler.respawn();
        }
    }

    private void ringOut(Entity loser) {
        loser.kill();
        loser.add(Sumo.FALLS, 1);
        Entity winner = world.find(loser.get(Sumo.PUSHED_BY));
        if (winner != null) {
            winner.add(Sumo.WINS, 1);
        }
        world.emit(Sumo.RING_OUT).set(Sumo.LOSER, loser.id());
    }

    /** Two who touch trade their speeds along the line between them, and always part. */
    private static void collide(Entity a, Entity b) {
        if (!b.alive() || Fixed.length(b.x() - a.x(), b.y() - a.y()) > 2 * Sumo.BODY_RADIUS) {
            return;
        }
        int line = Fixed.angle(b.x() - a.x(), b.y() - a.y());
        int closing =
                Fixed.cos(line, a.get(Sumo.VX) - b.get(Sumo.VX)) + Fixed.sin(line, a.get(Sumo.VY) - b.get(Sumo.VY));
        if (closing >= 0) {
            shove(a, b, line, -Math.max(closing, MIN_SHOVE));
            shove(b, a, line, Math.max(closing, MIN_SHOVE));
        }
    }

    private static void shove(Entity wrestler, Entity by, int line, int speed) {
        Sumo.setVelocity(
                wrestler,
                wrestler.get(Sumo.VX) + Fixed.cos(line, speed),
                wrestler.get(Sumo.VY) + Fixed.sin(line, speed));
        wrestler.set(Sumo.PUSHED_BY, by.id());
    }
}
