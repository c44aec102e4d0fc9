package dev.backblast.benchmark;

import dev.backblast.arena.Arena;
import dev.backblast.arena.ArenaFactory;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.RoomWorld;
import dev.backblast.internal.sim.Row;
import dev.backblast.internal.sim.Tuple;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** A room of sixteen players who move, turn and fire once a second, without any network. */
final class Brawl {
    final LoadedGame game = new LoadedGame(new ArenaFactory(), 60, "", "");
    final RoomWorld world = new RoomWorld(game, 16, 0, new SplittableRandom(1), (event, at) -> {});
    private final Row[] players =
            Stream.generate(() -> world.row(world.join())).limit(16).toArray(Row[]::new);
    private final SplittableRandom random = new SplittableRandom(2);

    void tick() {
        world.beginTick();
        steer(players[random.nextInt(players.length)].input());
        for (int i = 0; i < players.length; i++) {
            players[i].input().add(Arena.AIM, 3);
            players[i].move(game.game());
            if ((world.tick() + 4L * i) % 60 == 0 && players[i].alive()) {
                world.act(players[i], Arena.FIRE, players[i].input(), 6);
            }
        }
        world.endTick();
    }

    void steer(Tuple input) {
        input.set(Arena.RUN, random.nextInt(3) - 1);
        input.set(Arena.JET, random.nextBoolean());
    }
}
