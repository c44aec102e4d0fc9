package example.tour;

import dev.backblast.game.Config;
import dev.backblast.game.Entity;
import dev.backblast.game.Field;
import dev.backblast.game.Game;
import dev.backblast.game.GameFactory;
import dev.backblast.game.Kind;
import dev.backblast.game.Member;
import dev.backblast.game.Rules;
import dev.backblast.game.Scenery;
import dev.backblast.game.Schema;
import dev.backblast.game.Setup;
import dev.backblast.game.Shape;
import dev.backblast.game.Values;
import dev.backblast.game.World;
import java.util.Arrays;

/** A player's pace depends on every byte of the map, and a command takes the room to another mode. */
public final class Tour implements GameFactory {
    private static final Field X = Field.of("x", 0, 100_000_000).linear();
    private static final Kind PLAYER =
            Kind.entity("player", Shape.circle(500), X, Field.of("y", 0, 1).linear());
    private static final Field WALK = Field.flag("walk");
    private static final Kind INPUT = Kind.input(WALK);
    private static final Field MODE = Field.text("mode", 32);
    private static final Kind TRAVEL = Kind.command("travel", MODE);

    private record Leg(Schema schema, int pace) implements Game {
        @Override
        public void move(Entity player, Values input) {
            player.add(X, pace * input.get(WALK));
        }

        @Override
        public Rules rules(World world) {
            return new Rules() {
                @Override
                public void join(Entity player) {}

                @Override
                public void command(Member from, Kind command, Values values) {
                    world.changeMode(values.text(MODE));
                }

                @Override
                public void tick() {}
            };
        }
    }

    @Override
    public String name() {
        return "tour";
    }

    @Override
    public Game create(Setup setup) {
        Config config = setup.config();
        byte[] map = config.has("map") ? config.file("map") : new byte[0];
        Schema schema = Schema.builder(PLAYER, INPUT, 6)
                .command(TRAVEL, 1)
                .scenery(new Scenery("map", Shape.box(1000, 1000), map.length, 0))
                .build();
        return new Leg(schema, 20 + Math.floorMod(Arrays.hashCode(map), 60));
    }
}
