package dev.backblast.internal.browser;

import dev.backblast.game.Entity;
import dev.backblast.game.Field;
import dev.backblast.game.Game;
import dev.backblast.game.GameFactory;
import dev.backblast.game.Kind;
import dev.backblast.game.Rules;
import dev.backblast.game.Scenery;
import dev.backblast.game.Schema;
import dev.backblast.game.Setup;
import dev.backblast.game.Shape;
import dev.backblast.game.World;

/** A game with one of each thing that a page can show: height, teams, health, a room-wide field and a filler. */
final class Yard implements GameFactory, Game {
    static final int TEAM_0_COLOUR = 0xF87171;
    static final int TEAM_1_COLOUR = 0x60A5FA;
    static final int WALL_COLOUR = 0x2C3954;

    static final Field X = Field.of("x", -200_000, 200_000).linear();
    static final Field Y = Field.of("y", -200_000, 200_000).linear();
    static final Field Z = Field.of("z", 0, 10_000).linear();
    static final Field TEAM = Field.of("team", 1, 2);
    static final Field HEALTH = Field.of("health", 0, 200).alliesOnly();
    static final Field GOALS = Field.score("goals");
    static final Kind RUNNER = Kind.entity3d(
            "runner",
            Shape.circle(500),
            X,
            Y,
            Z,
            TEAM,
            HEALTH,
            GOALS,
            Field.score("assists"),
            Field.score("own_goals"),
            Field.angle("heading", 8)); // Named like the input's, which is the one to draw.
    static final Field HEADING = Field.angle("heading", 4);
    static final Kind INPUT = Kind.input(HEADING);

    static final Field BALL_VX = Field.of("vx", -100, 100);
    static final Kind BALL = Kind.entity(
            "ball",
            Shape.circle(200),
            Field.of("x", -200_000, 200_000).movedBy(BALL_VX, 10),
            Field.of("y", -200_000, 200_000).linear(),
            BALL_VX);
    static final Kind ROOM = Kind.room(Field.of("half_number", 1, 2).initially(2));

    private final int wallMetres;

    /** The map is as wide as its one wall. */
    Yard(int wallMetres) {
        this.wallMetres = wallMetres;
    }

    @Override
    public String name() {
        return "yard";
    }

    @Override
    public Game create(Setup setup) {
        return this;
    }

    @Override
    public Schema schema() {
        return Schema.builder(RUNNER, INPUT, 10)
                .entity(BALL)
                .room(ROOM)
                .scenery(new Scenery("wall", Shape.box(1000 * wallMetres, 1000), 0, -5000))
                .build();
    }

    @Override
    public Rules rules(World world) {
        return new Rules() {
            private boolean filled;

            @Override
            public void join(Entity player) {
                int place = world.players().size();
                player.set(X, 2000 * place - 8000);
                player.set(TEAM, 1 + place % 2);
                player.set(GOALS, place);
            }

            @Override
            public void tick() {
                if (!filled && world.name().equals("filled")) {
                    filled = true;
                    world.addFiller("Robo", (self, input) -> null);
                }
            }
        };
    }
}
