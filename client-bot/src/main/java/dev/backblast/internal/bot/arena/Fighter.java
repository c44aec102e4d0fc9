package dev.backblast.internal.bot.arena;

import dev.backblast.arena.Arena;
import dev.backblast.bot.Behavior;
import dev.backblast.client.Controls;
import dev.backblast.client.Scene;
import dev.backblast.game.EntityView;
import dev.backblast.game.Fixed;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Hunts the nearest player, leads its shots and dodges rockets.
 *
 * <p>It plays like a person: it reconsiders several times a second rather than on every tick, turns at a limited speed,
 * and leads the target that it sees, knowing nothing of how old that picture is.
 */
final class Fighter implements Behavior {
    private static final int TOO_CLOSE = 5000;
    private static final int TOO_FAR = 12_000;
    private static final int FIRING_RANGE = 30_000;
    private static final int DANGER_RADIUS = 2500;
    private static final double DANGER_SECONDS = 0.5;
    private static final int MAX_TURN = 40;
    private static final int ON_TARGET = 6;
    private static final int FUEL_RESERVE = Arena.FUEL.max() / 4;

    /** Millimetres per second in one unit of velocity. */
    private static final double VELOCITY_SCALE = Arena.X.velocityScale();

    private final Arena arena;
    private final RandomGenerator random;
    private int targetId;
    private int ticksToThink;
    private int strafe = 1;

    Fighter(Arena arena, RandomGenerator random) {
        this.arena = arena;
        this.random = random;
    }

    @Override
    public void act(Scene scene, Controls controls) {
        EntityView self = scene.self();
        if (!self.alive()) {
            return;
        }
        EntityView target = livingTarget(scene);
        if (--ticksToThink <= 0) {
            ticksToThink = 8 + random.nextInt(10);
            target = nearest(scene);
            targetId = target == null ? 0 : target.id();
            hunt(self, target, controls);
            dodge(scene, controls);
        }
        if (target != null) {
            aimAndFire(self, target, controls);
        }
    }

    private @Nullable EntityView livingTarget(Scene scene) {
        List<EntityView> others = scene.others();
        for (int i = 0; i < others.size(); i++) {
            EntityView other = others.get(i);
            if (other.id() == targetId && other.alive()) {
                return other;
            }
        }
        return null;
    }

    private static @Nullable EntityView nearest(Scene scene) {
        EntityView nearest = null;
        for (EntityView other : scene.others()) {
            if (other.alive() && (nearest == null || distance(scene.self(), other) < distance(scene.self(), nearest))) {
                nearest = other;
            }
        }
        return nearest;
    }

    private void hunt(EntityView self, @Nullable EntityView target, Controls controls) {
        boolean stuck = self.get(Arena.VX) == 0;
        if (stuck || random.nextInt(5) == 0) {
            strafe = -strafe;
        }
        int run = strafe;
        boolean climb = stuck || random.nextInt(6) == 0;
        if (target != null) {
            int toward = target.x() >= self.x() ? 1 : -1;
            int across = Math.abs(target.x() - self.x());
            if (across > TOO_FAR) {
                run = toward;
            } else if (distance(self, target) < TOO_CLOSE && !stuck) {
                run = -toward;
            }
            climb |= target.y() - self.y() > TOO_CLOSE / 2;
        }
        controls.set(Arena.RUN, run);
        controls.set(Arena.JUMP, climb);
        controls.set(Arena.JET, climb && self.get(Arena.FUEL) > FUEL_RESERVE);
    }

    /** Leaps away from any rocket that is about to pass close by. */
    private static void dodge(Scene scene, Controls controls) {
        EntityView self = scene.self();
        for (EntityView rocket : scene.entities(Arena.ROCKET)) {
            double vx = rocket.get(Arena.ROCKET_VX) * VELOCITY_SCALE;
            double vy = rocket.get(Arena.ROCKET_VY) * VELOCITY_SCALE;
            double dx = self.x() - rocket.x();
            double dy = self.y() - rocket.y();
            double seconds = (dx * vx + dy * vy) / (vx * vx + vy * vy);
            double missX = dx - vx * seconds;
            double missY = dy - vy * seconds;
            if (seconds > 0 && seconds < DANGER_SECONDS && Fixed.length((int) missX, (int) missY) < DANGER_RADIUS) {
                boolean upward = missY >= 0 || self.is(Arena.GROUNDED);
                controls.set(Arena.RUN, missX >= 0 ? 1 : -1);
                controls.set(Arena.JUMP, upward);
                controls.set(Arena.JET, upward);
                return;
            }
        }
    }

    private void aimAndFire(EntityView self, EntityView target, Controls controls) {
        int distance = distance(self, target);
        int x = target.x() + Fixed.scale(distance, target.get(Arena.VX), arena.rocketSpeed());
        int y = target.y() + Fixed.scale(distance, target.get(Arena.VY), arena.rocketSpeed());
        int wanted = Fixed.angle(x - self.x(), y - self.y());
        int off = Math.floorMod(wanted - controls.get(Arena.AIM) + Fixed.TURN / 2, Fixed.TURN) - Fixed.TURN / 2;
        int turn = Fixed.approach(0, off, MAX_TURN);
        controls.add(Arena.AIM, turn);
        if (controls.ready(Arena.FIRE)
                && Math.abs(off - turn) <= ON_TARGET
                && distance < FIRING_RANGE
                && arena.clearLine(self.x(), self.y(), target.x(), target.y())) {
            controls.trigger(Arena.FIRE);
        }
    }

    private static int distance(EntityView a, EntityView b) {
        return Fixed.length(a.x() - b.x(), a.y() - b.y());
    }
}
