package example.shooter;

import dev.backblast.game.Action;
import dev.backblast.game.Entity;
import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.game.Fixed;
import dev.backblast.game.Game;
import dev.backblast.game.PlayHints;
import dev.backblast.game.Rules;
import dev.backblast.game.Scenery;
import dev.backblast.game.Schema;
import dev.backblast.game.Shape;
import dev.backblast.game.Spawner;
import dev.backblast.game.Surroundings;
import dev.backblast.game.Values;
import dev.backblast.game.World;
import java.time.Duration;
import java.util.List;

/** The schema, and all that a client predicts: running, jumping, bumping into things, the gun and the grenade. */
public final class Shooter implements Game {
    static final int RUN_SPEED = 5000;
    private static final int JUMP_SPEED = 6500;
    private static final int GRIP = 50_000;
    private static final int RELOAD_SECONDS = 2;
    private static final Duration SNIPER_COOLDOWN = Duration.ofMillis(1200);
    private static final int PITCH_RATE = (1 << Input.AIM_BITS) / 8;

    private final Settings settings;
    private final int tickRate;
    private final Schema schema;

    Shooter(Settings settings) {
        this.settings = settings;
        tickRate = settings.tickRate();
        Schema.Builder builder = Schema.builder(Soldier.KIND, Input.KIND, 10)
                .entity(Door.KIND)
                .entity(Grenade.KIND)
                .predictedByOwner(Grenade.KIND)
                .room(Round.KIND)
                .action(Input.FIRE, Duration.ofMillis(100))
                .leniency(Input.FIRE, Duration.ofMillis(250))
                .action(Input.RELOAD, Duration.ofSeconds(RELOAD_SECONDS))
                .action(Input.THROW, Duration.ofSeconds(1))
                .action(Input.SWAP, Duration.ofMillis(500))
                .command(Messages.PICK_TEAM, 1)
                .command(Messages.BUY_GRENADE, 2)
                .command(Messages.BUY_ARMOUR, 2)
                .command(Messages.SAY, 2)
                .event(Messages.CHAT)
                .event(Messages.HIT)
                .event(Messages.KILL)
                .event(Messages.REFEREE);
        settings.level().walls().forEach(wall -> builder.scenery(wall.asScenery("wall")));
        Level.HATCHES.forEach(
                hatch -> builder.scenery(new Scenery("hatch", Shape.circle(Level.HATCH_RADIUS), hatch.x(), hatch.y())));
        schema = builder.build();
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public void move(Entity soldier, Values input, Surroundings around) {
        List<Box> solids = settings.level().solids(around.entities(Door.KIND), around.tick());
        for (EntityView other : around.entities(Soldier.KIND)) {
            if (other.alive()) {
                solids.add(Soldier.body(other));
            }
        }
        run(soldier, input);
        soldier.add(Soldier.VZ, -Level.GRAVITY / tickRate);
        boolean standing = clip(soldier, 2, -1, solids) == 0;
        if (standing && input.is(Input.JUMP)) {
            soldier.set(Soldier.VZ, JUMP_SPEED);
        }
        slide(soldier, 0, Soldier.X, Soldier.VX, solids);
        slide(soldier, 1, Soldier.Y, Soldier.VY, solids);
        slide(soldier, 2, Soldier.Z, Soldier.VZ, solids);
        for (Point hatch : Level.HATCHES) {
            if (hatch.distanceTo(Point.of(soldier)) < Level.HATCH_RADIUS) {
                soldier.set(Soldier.Y, hatch.y() > 0 ? -Level.LANE : Level.LANE);
                soldier.teleport();
            }
        }

        if (soldier.get(Soldier.RELOADING) == 1) {
            soldier.set(Soldier.AMMO, Soldier.MAGAZINE);
        }
        soldier.add(Soldier.RELOADING, -1);
    }

    @Override
    public boolean allows(EntityView soldier, Action action) {
        if (soldier.is(Soldier.RELOADING)) {
            return false;
        } else if (action.equals(Input.RELOAD)) {
            return soldier.get(Soldier.AMMO) < Soldier.MAGAZINE;
        }
        return action.equals(Input.SWAP) || soldier.get(supply(action)) > 0;
    }

    @Override
    public Duration cooldown(EntityView soldier, Action action) {
        return action.equals(Input.FIRE) && soldier.is(Soldier.SNIPING) ? SNIPER_COOLDOWN : schema.cooldown(action);
    }

    /** The own ammunition changes on the frame of the key press. What a shot hits is for {@link Combat} to say. */
    @Override
    public void perform(Entity soldier, Action action, Values input) {
        if (action.equals(Input.RELOAD)) {
            soldier.set(Soldier.RELOADING, RELOAD_SECONDS * tickRate);
        } else if (action.equals(Input.SWAP)) {
            soldier.set(Soldier.SNIPING, !soldier.is(Soldier.SNIPING));
        } else {
            soldier.add(supply(action), -1);
        }
    }

    @Override
    public void launch(EntityView soldier, Action action, Values input, Spawner spawner) {
        if (action.equals(Input.THROW)) {
            Grenade.launch(spawner.spawn(Grenade.KIND), soldier, input, tickRate);
        }
    }

    @Override
    public void step(Entity grenade, Surroundings around) {
        Grenade.fly(grenade, settings.level().solids(around.entities(Door.KIND), around.tick()), tickRate);
    }

    @Override
    public Rules rules(World world) {
        return new Referee(world, settings);
    }

    /** The keys for {@code backblast play}. It shows the yard from above, so the mouse has only the yaw to give. */
    @Override
    public void hints(PlayHints hints) {
        hints.hold("W", Input.FORWARD, 1).hold("S", Input.FORWARD, -1);
        hints.hold("A", Input.LEFT, 1).hold("D", Input.LEFT, -1).hold("Space", Input.JUMP, 1);
        hints.aim(Input.YAW).turn("E", Input.PITCH, PITCH_RATE).turn("Q", Input.PITCH, -PITCH_RATE);
        hints.hold("C", Input.PITCH, 0);
        hints.trigger("Mouse1", Input.FIRE).trigger("R", Input.RELOAD).trigger("G", Input.THROW);
        hints.trigger("X", Input.SWAP);
        hints.command("1", Messages.BUY_GRENADE).command("2", Messages.BUY_ARMOUR);
        hints.command("M", Messages.PICK_TEAM).command("Enter", Messages.SAY);
        hints.health(Soldier.HEALTH).team(Soldier.TEAM);
        hints.words(Soldier.TEAM, "red", "blue").words(Messages.SIDE, "red", "blue");
        hints.words(Soldier.SNIPING, "no", "yes")
                .words(Soldier.ARMOUR, "no", "yes")
                .words(Round.IN_PLAY, "no", "yes");
    }

    private static Field supply(Action action) {
        return action.equals(Input.FIRE) ? Soldier.AMMO : Soldier.GRENADES;
    }

    private void run(Entity soldier, Values input) {
        int forward = input.get(Input.FORWARD);
        int left = input.get(Input.LEFT);
        int heading = input.get(Input.YAW) + Fixed.angle(forward, left, Input.AIM_BITS);
        int speed = forward == 0 && left == 0 ? 0 : RUN_SPEED;
        accelerate(soldier, Soldier.VX, Fixed.cos(heading, Input.AIM_BITS, speed));
        accelerate(soldier, Soldier.VY, Fixed.sin(heading, Input.AIM_BITS, speed));
    }

    private void accelerate(Entity soldier, Field velocity, int wanted) {
        soldier.set(velocity, Fixed.approach(soldier.get(velocity), wanted, GRIP / tickRate));
    }

    /** A soldier who is stopped loses its speed, so that other clients do not expect it to move on. */
    private void slide(Entity soldier, int axis, Field position, Field velocity, List<Box> solids) {
        int step = soldier.get(velocity) / tickRate;
        int unhindered = soldier.get(position) + step;
        soldier.add(position, clip(soldier, axis, step, solids));
        if (soldier.get(position) != unhindered) {
            soldier.set(velocity, 0);
        }
    }

    private static int clip(EntityView soldier, int axis, int step, List<Box> solids) {
        Box body = Soldier.body(soldier);
        int free = step;
        for (Box solid : solids) {
            free = body.clip(axis, free, solid);
        }
        return free;
    }
}
