package dev.backblast.arena;

import dev.backblast.game.Action;
import dev.backblast.game.Entity;
import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.game.Game;
import dev.backblast.game.Kind;
import dev.backblast.game.PlayHints;
import dev.backblast.game.Rules;
import dev.backblast.game.Schema;
import dev.backblast.game.Shape;
import dev.backblast.game.Values;
import dev.backblast.game.World;

/**
 * The arena's schema, for scripts and assertions. Positions are centres in millimetres from the bottom left corner,
 * and velocities are in centimetres per second.
 */
public final class Arena implements Game {
    static final int MAX_SIZE = 250_000;
    static final int MAX_SPEED = 8000;
    static final int FULL_TANK = 10_000;
    static final int FULL_HEALTH = 100;
    static final int HALF_WIDTH = 400;
    static final int HALF_HEIGHT = 900;
    static final int MILLIMETRES_PER_CENTIMETRE = 10;

    /** Input: -1 runs left, and 1 right. */
    public static final Field RUN = Field.of("run", -1, 1);

    public static final Field JUMP = Field.flag("jump");
    public static final Field JET = Field.flag("jet");
    public static final Field AIM = Field.angle("aim");
    public static final Kind INPUT = Kind.input(RUN, JUMP, JET, AIM);
    public static final Action FIRE = Action.named("fire");

    public static final Field VX = velocity("vx");
    public static final Field VY = velocity("vy");
    public static final Field X = position("x", VX);
    public static final Field Y = position("y", VY);
    public static final Field GROUNDED = Field.flag("grounded");
    public static final Field FUEL =
            Field.of("fuel", 0, FULL_TANK).initially(FULL_TANK).linear().ownerOnly();
    public static final Field HEALTH = Field.of("health", 0, FULL_HEALTH).initially(FULL_HEALTH);
    public static final Field KILLS = Field.score("kills");
    public static final Field DEATHS = Field.score("deaths");

    /** Rockets that damaged another player. */
    public static final Field HITS = Field.score("hits").ownerOnly();

    static final Field RESPAWN_TICKS = Field.of("respawn_ticks", 0, 1 << 16).serverOnly();
    public static final Kind PLAYER = Kind.entity(
            "player",
            Shape.box(2 * HALF_WIDTH, 2 * HALF_HEIGHT),
            X,
            Y,
            VX,
            VY,
            GROUNDED,
            FUEL,
            HEALTH,
            KILLS,
            DEATHS,
            HITS,
            RESPAWN_TICKS);

    public static final Field ROCKET_VX = velocity("vx");
    public static final Field ROCKET_VY = velocity("vy");
    public static final Field ROCKET_X = position("x", ROCKET_VX);
    public static final Field ROCKET_Y = position("y", ROCKET_VY);
    static final Field ROCKET_OWNER = Field.of("owner", 0, EntityView.MAX_ID).serverOnly();
    static final Field ROCKET_TICKS_LEFT = Field.of("ticks_left", 0, 1 << 16).serverOnly();
    public static final Kind ROCKET = Kind.entity(
            "rocket", Shape.circle(200), ROCKET_X, ROCKET_Y, ROCKET_VX, ROCKET_VY, ROCKET_OWNER, ROCKET_TICKS_LEFT);

    public static final Field EXPLOSION_X = Field.of("x", 0, MAX_SIZE);
    public static final Field EXPLOSION_Y = Field.of("y", 0, MAX_SIZE);
    public static final Kind EXPLOSION = Kind.event("explosion", EXPLOSION_X, EXPLOSION_Y);

    /** The id of the rocket's owner, or 0 if that player has left. */
    public static final Field KILLER = Field.of("killer", 0, EntityView.MAX_ID);

    public static final Field VICTIM = Field.of("victim", 0, EntityView.MAX_ID);
    public static final Kind KILL = Kind.event("kill", KILLER, VICTIM);

    private final Tuning tuning;
    private final ArenaMap map;
    private final Movement movement;
    private final Schema schema;

    Arena(Tuning tuning, ArenaMap map) {
        this.tuning = tuning;
        this.map = map;
        this.movement = new Movement(tuning, map);
        Schema.Builder builder = Schema.builder(PLAYER, INPUT, tuning.topSpeed() / 100.0)
                .entity(ROCKET)
                .event(EXPLOSION)
                .event(KILL)
                .action(FIRE, tuning.cooldown());
        map.scenery().forEach(builder::scenery);
        this.schema = builder.build();
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public void move(Entity player, Values input) {
        movement.step(player, input);
    }

    @Override
    public Rules rules(World world) {
        return new ArenaRules(tuning, map, world);
    }

    @Override
    public void hints(PlayHints hints) {
        hints.hold("A", RUN, -1).hold("D", RUN, 1).hold("W", JUMP, 1).hold("Space", JET, 1);
        hints.hold("Left", RUN, -1).hold("Right", RUN, 1).hold("Up", JUMP, 1).hold("Mouse2", JET, 1);
        hints.aim(AIM).trigger("Mouse1", FIRE).health(HEALTH);
    }

    /** In centimetres per second. */
    public int rocketSpeed() {
        return tuning.rocketSpeed();
    }

    /** Whether a rocket could fly from one point to the other without meeting a wall. */
    public boolean clearLine(int fromX, int fromY, int toX, int toY) {
        return map.firstWall(fromX, fromY, toX - fromX, toY - fromY) >= 1;
    }

    private static Field velocity(String name) {
        return Field.of(name, -MAX_SPEED, MAX_SPEED).linear();
    }

    private static Field position(String name, Field velocity) {
        return Field.of(name, 0, MAX_SIZE).movedBy(velocity, MILLIMETRES_PER_CENTIMETRE);
    }
}
