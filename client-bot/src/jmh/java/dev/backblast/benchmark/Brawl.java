package dev.backblast.benchmark;

import dev.backblast.arena.Arena;
import dev.backblast.arena.ArenaFactory;
import dev.backblast.internal.server.core.world.ManualInput;
import dev.backblast.internal.server.core.world.RoomHost;
import dev.backblast.internal.server.core.world.RoomWorld;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Step;
import dev.backblast.internal.sim.Tuple;
import dev.backblast.internal.text.ConfigTree;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** A room of sixteen players who move, turn and fire once a second, without any network. */
final class Brawl {
    final LoadedGame game = new LoadedGame(new ArenaFactory(), 60, ConfigTree.EMPTY);
    final RoomWorld world = new RoomWorld(new Step(game), 16, 0, new SplittableRandom(1), new RoomHost() {});
    private final ManualInput[] players =
            Stream.generate(() -> new ManualInput(world)).limit(16).toArray(ManualInput[]::new);
    private final SplittableRandom random = new SplittableRandom(2);

    void tick() {
        steer(players[random.nextInt(players.length)].player().input());
        for (int i = 0; i < players.length; i++) {
            players[i].player().input().add(Arena.AIM, 3);
            if ((world.tick() + 4L * i) % 60 == 0) {
                players[i].trigger(Arena.FIRE, 6);
            }
        }
        world.step();
    }

    void steer(Tuple input) {
        input.set(Arena.RUN, random.nextInt(3) - 1);
        input.set(Arena.JET, random.nextBoolean());
    }
}
