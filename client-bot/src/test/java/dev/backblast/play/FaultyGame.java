package dev.backblast.play;

import dev.backblast.game.Entity;
import dev.backblast.game.Field;
import dev.backblast.game.Game;
import dev.backblast.game.GameFactory;
import dev.backblast.game.Kind;
import dev.backblast.game.Rules;
import dev.backblast.game.Schema;
import dev.backblast.game.Setup;
import dev.backblast.game.Shape;
import dev.backblast.game.World;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;

/** The game {@code toy}, whose config says which mistake it makes. */
public final class FaultyGame implements GameFactory {
    private static final Field X = Field.of("x", 0, 1000).linear();
    private static final Field ROLLBACKS = Field.score("rollbacks");
    private static final Kind DOT = Kind.entity(
            "dot",
            Shape.circle(1),
            X,
            Field.of("y", 0, 1000).linear(),
            ROLLBACKS,
            Field.score("secret").serverOnly());

    @Override
    public String name() {
        return "toy";
    }

    @Override
    public Game create(Setup setup) {
        String fault = setup.config().text("fault", "");
        Function<World, Rules> rules = world -> new Rules() {
            private int ticks;

            @Override
            public void join(Entity player) {}

            @Override
            public void leave(Entity player) {
                if (fault.equals("leave")) {
                    throw new IllegalStateException("cannot leave");
                }
            }

            @Override
            public void ended() {
                if (fault.equals("hang")) {
                    world.report("the end of " + world.name() + " ✓");
                } else if (fault.equals("end")) {
                    throw new IllegalStateException("cannot end");
                }
            }

            @Override
            public void tick() {
                while (fault.equals("hang") && world.name().equals("stuck")) {
                    LockSupport.park();
                }
                if (fault.equals("close") && ++ticks == 30) {
                    world.close("time is up");
                }
                LockSupport.parkNanos(fault.equals("slow") ? 50_000_000 : 0);
            }
        };
        return new ToyGame(
                Schema.builder(DOT, Kind.input(), 1).build(),
                (player, input) -> {
                    player.add(ROLLBACKS, 1);
                    player.set(X, fault.equals("move") ? player.x() + 5 : 0);
                },
                rules);
    }
}
