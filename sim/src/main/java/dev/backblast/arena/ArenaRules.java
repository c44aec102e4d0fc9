package dev.backblast.arena;

import static dev.backblast.arena.Arena.AIM;
import static dev.backblast.arena.Arena.DEATHS;
import static dev.backblast.arena.Arena.EXPLOSION;
import static dev.backblast.arena.Arena.EXPLOSION_X;
import static dev.backblast.arena.Arena.EXPLOSION_Y;
import static dev.backblast.arena.Arena.FUEL;
import static dev.backblast.arena.Arena.FULL_HEALTH;
import static dev.backblast.arena.Arena.FULL_TANK;
import static dev.backblast.arena.Arena.GROUNDED;
import static dev.backblast.arena.Arena.HALF_HEIGHT;
import static dev.backblast.arena.Arena.HALF_WIDTH;
import static dev.backblast.arena.Arena.HEALTH;
import static dev.backblast.arena.Arena.HITS;
import static dev.backblast.arena.Arena.KILL;
import static dev.backblast.arena.Arena.KILLER;
import static dev.backblast.arena.Arena.KILLS;
import static dev.backblast.arena.Arena.RESPAWN_TICKS;
import static dev.backblast.arena.Arena.ROCKET;
import static dev.backblast.arena.Arena.ROCKET_OWNER;
import static dev.backblast.arena.Arena.ROCKET_TICKS_LEFT;
import static dev.backblast.arena.Arena.ROCKET_VX;
import static dev.backblast.arena.Arena.ROCKET_VY;
import static dev.backblast.arena.Arena.ROCKET_X;
import static dev.backblast.arena.Arena.ROCKET_Y;
import static dev.backblast.arena.Arena.VICTIM;
import static dev.backblast.arena.Arena.VX;
import static dev.backblast.arena.Arena.VY;
import static dev.backblast.arena.Arena.X;
import static dev.backblast.arena.Arena.Y;

import dev.backblast.game.Action;
import dev.backblast.game.Entity;
import dev.backblast.game.Fixed;
import dev.backblast.game.MutableValues;
import dev.backblast.game.Rules;
import dev.backblast.game.Values;
import dev.backblast.game.World;
import dev.backblast.internal.sim.NotOnClients;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What only the server decides: rockets, damage, scores and respawns. */
final class ArenaRules implements Rules {
    private final Tuning tuning;
    private final ArenaMap map;
    private final World world;

    ArenaRules(Tuning tuning, ArenaMap map, World world) {
        this.tuning = tuning;
        this.map = map;
        this.world = world;
    }

    @Override
    @NotOnClients
    public void join(Entity player) {
        ArenaMap.Spawn spawn =
                map.spawns().get(world.random().nextInt(map.spawns().size()));
        player.set(X, spawn.x());
        player.set(Y, spawn.y() + HALF_HEIGHT);
        player.set(VX, 0);
        player.set(VY, 0);
        player.set(GROUNDED, false);
        player.set(FUEL, FULL_TANK);
        player.set(HEALTH, FULL_HEALTH);
    }

    @Override
    public void act(Entity player, Action action, Values input, int lagTicks) {
        List<Entity> rockets = world.entities(ROCKET);
        if (world.full()) {
            // An allowed shot always gets its rocket, so the oldest one gives up its place.
            Entity oldest = Collections.min(rockets, Comparator.comparingInt(rocket -> rocket.get(ROCKET_TICKS_LEFT)));
            oldest.respawn();
            launch(oldest, player, input.get(AIM), lagTicks);
        } else {
            launch(world.spawn(ROCKET), player, input.get(AIM), lagTicks);
        }
    }

    @Override
    public void tick() {
        List<Entity> players = world.players();
        for (int i = 0; i < players.size(); i++) {
            Entity player = players.get(i);
            if (!player.alive()) {
                player.add(RESPAWN_TICKS, -1);
                if (player.get(RESPAWN_TICKS) == 0) {
                    join(player);
                    player.respawn();
                }
            }
        }
        List<Entity> rockets = world.entities(ROCKET);
        for (int i = 0; i < rockets.size(); i++) {
            fly(rockets.get(i), 1);
        }
    }

    private void launch(Entity rocket, Entity owner, int aim, int lagTicks) {
        rocket.set(ROCKET_X, owner.x());
        rocket.set(ROCKET_Y, owner.y());
        rocket.set(ROCKET_VX, Fixed.cos(aim, tuning.rocketSpeed()));
        rocket.set(ROCKET_VY, Fixed.sin(aim, tuning.rocketSpeed()));
        rocket.set(ROCKET_OWNER, owner.id());
        rocket.set(ROCKET_TICKS_LEFT, tuning.rocketTicks());
        // The shooter aimed at where the others were a moment ago, so the rocket gets that moment as a head start.
        fly(rocket, lagTicks);
    }

    private void fly(Entity rocket, int ticks) {
        int x = rocket.x();
        int y = rocket.y();
        int dx = ticks * tuning.step(rocket.get(ROCKET_VX));
        int dy = ticks * tuning.step(rocket.get(ROCKET_VY));
        int ownerId = rocket.get(ROCKET_OWNER);
        double impact = Math.min(map.firstWall(x, y, dx, dy), firstPlayer(x, y, dx, dy, ownerId));
        double flown = Math.min(1, impact);
        rocket.set(ROCKET_X, ROCKET_X.confine(x + Math.round(dx * flown)));
        rocket.set(ROCKET_Y, ROCKET_Y.confine(y + Math.round(dy * flown)));
        rocket.add(ROCKET_TICKS_LEFT, -ticks);
        if (impact <= 1 || rocket.get(ROCKET_TICKS_LEFT) == 0) {
            explode(rocket.x(), rocket.y(), world.find(ownerId));
            world.remove(rocket);
        }
    }

    private double firstPlayer(int x, int y, int dx, int dy, int ownerId) {
        double first = Box.MISS;
        List<Entity> players = world.players();
        for (int i = 0; i < players.size(); i++) {
            Entity player = players.get(i);
            double touch = Box.sweep(
                    x - player.x(), y - player.y(), dx, dy, -HALF_WIDTH, -HALF_HEIGHT, HALF_WIDTH, HALF_HEIGHT);
            if (touch < first && player.alive() && player.id() != ownerId) {
                first = touch;
            }
        }
        return first;
    }

    private void explode(int x, int y, @Nullable Entity owner) {
        MutableValues explosion = world.emit(EXPLOSION);
        explosion.set(EXPLOSION_X, x);
        explosion.set(EXPLOSION_Y, y);
        boolean hit = false;
        List<Entity> players = world.players();
        for (int i = 0; i < players.size(); i++) {
            Entity player = players.get(i);
            int gapX = Math.max(0, Math.abs(player.x() - x) - HALF_WIDTH);
            int gapY = Math.max(0, Math.abs(player.y() - y) - HALF_HEIGHT);
            int closeness = tuning.splashRadius() - Fixed.length(gapX, gapY);
            if (closeness > 0 && player.alive()) {
                knockBack(player, x, y, Fixed.scale(tuning.knockback(), closeness, tuning.splashRadius()));
                int damage = Fixed.scale(tuning.damage(), closeness, tuning.splashRadius());
                hit |= player != owner && damage > 0;
                hurt(player, player == owner ? damage / 2 : damage, owner);
            }
        }
        if (hit && owner != null) {
            owner.add(HITS, 1);
        }
    }

    private void knockBack(Entity player, int x, int y, int speed) {
        int away = Fixed.angle(player.x() - x, player.y() - y);
        Movement.setVelocity(
                player,
                player.get(VX) + Fixed.cos(away, speed),
                player.get(VY) + Fixed.sin(away, speed),
                tuning.topSpeed());
    }

    private void hurt(Entity victim, int damage, @Nullable Entity attacker) {
        victim.add(HEALTH, -damage);
        if (victim.get(HEALTH) > 0) {
            return;
        }
        victim.kill();
        victim.add(DEATHS, 1);
        victim.set(RESPAWN_TICKS, tuning.respawnTicks());
        if (attacker != null && attacker != victim) {
            attacker.add(KILLS, 1);
        }
        MutableValues kill = world.emit(KILL);
        kill.set(KILLER, attacker == null ? 0 : attacker.id());
        kill.set(VICTIM, victim.id());
    }
}
