package example.football;

import dev.backblast.game.Action;
import dev.backblast.game.Entity;
import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.game.Fixed;
import dev.backblast.game.Game;
import dev.backblast.game.Kind;
import dev.backblast.game.PlayHints;
import dev.backblast.game.Rules;
import dev.backblast.game.Schema;
import dev.backblast.game.Setup;
import dev.backblast.game.Surroundings;
import dev.backblast.game.Values;
import dev.backblast.game.World;
import java.time.Duration;

/** The schema, and all that a client predicts: every player, and the ball. */
public final class Football implements Game {
    public static final Field RED = Field.of("red", 0, 999);
    public static final Field BLUE = Field.of("blue", 0, 999);
    public static final Field SCORER = Field.of("scorer", 0, EntityView.MAX_ID);
    public static final Kind GOAL = Kind.event("goal", SCORER);
    private static final Kind SCORE = Kind.room(RED, BLUE);

    private final Setup setup;
    private final Schema schema;

    Football(Setup setup) {
        this.setup = setup;
        Schema.Builder builder = Schema.builder(Player.KIND, Player.INPUT, 8)
                .predicted(Player.KIND)
                .entity(Ball.KIND)
                .predicted(Ball.KIND)
                .action(Player.KICK, Duration.ofMillis(400))
                .room(SCORE)
                .event(GOAL);
        Pitch.MARKINGS.forEach(builder::scenery);
        schema = builder.build();
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public void move(Entity player, Values input, Surroundings around) {
        Player.run(player, input, around.entities(Player.KIND), setup.tickRate());
    }

    /** An action changes only its player. The ball sees the swing when it steps, later in the same tick. */
    @Override
    public void perform(Entity player, Action kick, Values input) {
        player.set(Player.SWING, setup.ticks(Duration.ofMillis(200)));
    }

    @Override
    public void step(Entity ball, Surroundings around) {
        Ball.roll(ball, around.entities(Player.KIND), setup.tickRate());
    }

    @Override
    public Rules rules(World world) {
        return new Referee(world, setup.ticks(Duration.ofSeconds(2)));
    }

    @Override
    public void hints(PlayHints hints) {
        hints.hold("W", Player.NORTH, 1).hold("S", Player.NORTH, -1);
        hints.hold("D", Player.EAST, 1).hold("A", Player.EAST, -1);
        hints.aim(Player.AIM).trigger("Mouse1", Player.KICK).trigger("Space", Player.KICK);
    }

    static int distance(EntityView a, EntityView b) {
        return Fixed.length(b.x() - a.x(), b.y() - a.y());
    }

    static int bearing(EntityView from, EntityView to) {
        return Fixed.angle(to.x() - from.x(), to.y() - from.y());
    }
}
