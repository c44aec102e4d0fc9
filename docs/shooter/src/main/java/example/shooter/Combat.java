package example.shooter;

import dev.backblast.game.Entity;
import dev.backblast.game.EntityView;
import dev.backblast.game.Fixed;
import dev.backblast.game.MutableValues;
import dev.backblast.game.Surroundings;
import dev.backblast.game.Values;
import dev.backblast.game.World;
import java.util.Comparator;
import java.util.List;

/** Who sees whom, and who hurts whom. Nobody hurts a team mate. */
final class Combat {
    private static final int RANGE = 60_000;
    private static final int BLAST_RADIUS = 5000;
    private static final int BLAST_DAMAGE = 150;
    private static final int SNIPER_FACTOR = 4;
    private static final int BOUNTY = 300;

    /** An enemy is sent from this far before a corner, so that it is there by the time that it should be drawn. */
    private static final int PEEK = 700;

    private final World world;
    private final Settings settings;

    Combat(World world, Settings settings) {
        this.world = world;
        this.settings = settings;
    }

    boolean sees(EntityView viewer, EntityView entity) {
        Point eye = Soldier.eye(viewer);
        Point target = entity.kind().equals(Soldier.KIND) ? Soldier.eye(entity) : Point.of(entity);
        Point line = target.minus(eye);
        Point aside = new Point(-line.y(), line.x(), 0).scaled(PEEK, Math.max(1, eye.distanceTo(target)));
        List<Box> solids = solids();
        return Level.isClear(solids, eye, target)
                || Level.isClear(solids, eye, target.plus(aside))
                || Level.isClear(solids, eye, target.minus(aside));
    }

    /** Judges a shot from where the shooter drew itself, in the room as it saw it, and hurts the nearest enemy hit. */
    void fire(Entity shooter, Values input) {
        Surroundings seen = world.seenBy(shooter);
        List<Box> solids = settings.level().solids(seen.entities(Door.KIND), seen.tick());
        Point eye = Soldier.eye(seen.self());
        int damage = shooter.is(Soldier.SNIPING) ? SNIPER_FACTOR * settings.damage() : settings.damage();
        Point path = Input.ahead(input, RANGE);
        seen.entities(Soldier.KIND).stream()
                .filter(other -> Soldier.isTarget(shooter, other) && hits(eye, path, other, solids))
                .min(Comparator.comparingInt(other -> eye.distanceTo(Point.of(other))))
                .map(other -> world.find(other.id()))
                .ifPresent(victim -> hurt(shooter, victim, damage));
    }

    void tick() {
        for (Entity grenade : world.entities(Grenade.KIND)) {
            if (!grenade.alive()) {
                explode(grenade);
                world.remove(grenade);
            }
        }
    }

    /** To a bullet, a soldier is an upright cylinder. */
    private static boolean hits(Point eye, Point path, EntityView soldier, List<Box> solids) {
        Point line = Point.of(soldier).minus(eye);
        int reach = Fixed.length(path.x(), path.y());
        int along = Fixed.scale(line.x(), path.x(), reach) + Fixed.scale(line.y(), path.y(), reach);
        Point nearest = eye.plus(path.scaled(along, reach));
        Point offset = nearest.minus(Point.of(soldier));
        return along > 0
                && Fixed.length(offset.x(), offset.y()) <= Soldier.RADIUS
                && offset.z() >= 0
                && offset.z() <= Soldier.HEIGHT
                && Level.isClear(solids, eye, nearest);
    }

    private void explode(Entity grenade) {
        Entity thrower = world.launcher(grenade);
        Point centre = Point.of(grenade);
        for (Entity victim : world.players()) {
            int depth = BLAST_RADIUS - centre.distanceTo(Point.of(victim));
            if (thrower != null && depth > 0 && Level.isClear(solids(), centre, Soldier.eye(victim))) {
                hurt(thrower, victim, Fixed.scale(BLAST_DAMAGE, depth, BLAST_RADIUS));
            }
        }
    }

    private void hurt(Entity attacker, Entity victim, int damage) {
        if (!Soldier.isTarget(attacker, victim)) {
            return;
        }
        world.emitTo(Messages.HIT, world.member(attacker)::equals);
        victim.add(Soldier.HEALTH, victim.is(Soldier.ARMOUR) ? -damage * 2 / 3 : -damage);
        if (victim.get(Soldier.HEALTH) == 0) {
            victim.kill();
            victim.set(Soldier.ARMOUR, false);
            attacker.add(Soldier.KILLS, 1);
            attacker.add(Soldier.MONEY, BOUNTY);
            MutableValues kill = world.emit(Messages.KILL);
            kill.set(Messages.KILLER, attacker.id());
            kill.set(Messages.VICTIM, victim.id());
        }
    }

    private List<Box> solids() {
        return settings.level().solids(world.entities(Door.KIND), world.tick());
    }
}
