package dev.backblast.play;

import dev.backblast.bot.Behavior;
import dev.backblast.bot.BehaviorProvider;
import dev.backblast.client.Controls;
import dev.backblast.client.Scene;
import dev.backblast.game.Action;
import dev.backblast.game.Config;
import dev.backblast.game.Entity;
import dev.backblast.game.Field;
import dev.backblast.game.Game;
import dev.backblast.game.GameFactory;
import dev.backblast.game.Kind;
import dev.backblast.game.Member;
import dev.backblast.game.Rules;
import dev.backblast.game.Schema;
import dev.backblast.game.Setup;
import dev.backblast.game.Shape;
import dev.backblast.game.Values;
import dev.backblast.game.World;
import dev.backblast.testkit.MatchBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/**
 * A game with a map, on which a player's pace depends, so that a client with another map mispredicts. It writes down what
 * its rules hear, and a command changes its mode.
 */
public final class Atlas implements GameFactory, BehaviorProvider {
    public static final Field X = Field.of("x", 0, 100_000_000).linear();

    /** Tells in which world a row was made. */
    public static final Field MAP = Field.of("map", 0, 255);

    public static final Kind PLAYER =
            Kind.entity("player", Shape.circle(500), X, Field.of("y", 0, 1).linear(), MAP);
    public static final Field WALK = Field.flag("walk");
    static final Action FIRE = Action.named("fire");

    public static final Field MODE = Field.text("mode", 32);
    public static final Kind TRAVEL = Kind.command("travel", MODE);
    static final Field NUMBER = Field.of("number", 0, 1_000_000);
    static final Kind NOTE = Kind.command("note", NUMBER);
    static final Field ENDED_MAP = Field.of("map", 0, 255);
    static final Kind ENDED = Kind.event("ended", ENDED_MAP);

    private static final Kind INPUT = Kind.input(WALK);
    private static final Kind WIDER_INPUT = Kind.input(Field.of("extra", 0, 1000), Field.flag("walk"));

    /** Each line starts with the world's mode. */
    public final List<String> log = new CopyOnWriteArrayList<>();

    final List<Integer> notes = new ArrayList<>();
    Consumer<World> atStart = world -> {};
    Consumer<World> atJoin = world -> {};
    Consumer<World> atLeave = world -> {};
    Consumer<World> eachTick = world -> {};
    Function<World, Optional<String>> refusal = world -> Optional.empty();

    /** The game on one map. */
    final class Sheet implements Game {
        final byte[] map;
        final Field walk;
        private final Schema schema;
        private final int pace;

        /** The mode that follows after five seconds, or "none". */
        private final String next;

        private Sheet(Config config) {
            map = config.file("map");
            pace = 20 + Math.floorMod(Arrays.hashCode(map), 60);
            next = config.text("next", "none");
            boolean wider = config.flag("wider", false);
            walk = wider ? WIDER_INPUT.fields().get(1) : WALK;
            schema = Schema.builder(PLAYER, wider ? WIDER_INPUT : INPUT, 5)
                    .action(FIRE, Duration.ofMillis(200))
                    .command(TRAVEL, 1)
                    .command(NOTE, 50)
                    .event(ENDED)
                    .build();
        }

        @Override
        public Schema schema() {
            return schema;
        }

        @Override
        public void move(Entity player, Values input) {
            player.add(X, pace * input.get(walk));
        }

        @Override
        public Rules rules(World world) {
            atStart.accept(world);
            return new Referee(world, map.length == 0 ? 0 : map[0] & 0xFF, next);
        }
    }

    /** A map that does not compress, and starts with its number. */
    public static byte[] map(int number, int bytes) {
        byte[] map = new byte[bytes];
        new SplittableRandom(number).nextBytes(map);
        map[0] = (byte) number;
        return map;
    }

    /** Writes "one.toml", which goes on to "two.toml", and that back again. */
    public static void writeRotation(Path folder) throws IOException {
        Files.write(folder.resolve("one.bin"), map(1, 5000));
        Files.write(folder.resolve("two.bin"), map(2, 5000));
        Files.writeString(folder.resolve("one.toml"), "map = 'one.bin'\nnext = 'two'");
        Files.writeString(folder.resolve("two.toml"), "map = 'two.bin'\nnext = ''\nwider = true");
    }

    /** The server's own config has map 1. The mode "two" has map 2, and another input. */
    MatchBuilder on(MatchBuilder builder, int bytes) {
        return builder.game(this)
                .gameConfig("map = 'one.bin'")
                .gameFile("one.bin", map(1, bytes))
                .mode("two", "map = 'maps/two.bin'\nwider = true")
                .gameFile("maps/two.bin", map(2, bytes));
    }

    static void walk(Scene scene, Controls controls) {
        if (!scene.spectating()) {
            controls.set(scene.self().get(MAP) == 2 ? WIDER_INPUT.fields().get(1) : WALK, true);
        }
    }

    @Override
    public String name() {
        return "atlas";
    }

    @Override
    public Game create(Setup setup) {
        return new Sheet(setup.config());
    }

    @Override
    public String game() {
        return name();
    }

    @Override
    public List<String> names() {
        return List.of("walker");
    }

    @Override
    public Behavior create(String name, Game game, RandomGenerator random) {
        return (scene, controls) -> controls.set(((Sheet) game).walk, true);
    }

    private final class Referee implements Rules {
        private final World world;
        private final int map;
        private final String next;
        private int ticks;

        Referee(World world, int map, String next) {
            this.next = next;
            this.world = world;
            this.map = map;
        }

        @Override
        public Optional<String> refusal(Member newcomer) {
            return refusal.apply(world);
        }

        @Override
        public void join(Entity player) {
            player.set(MAP, map);
            log.add(world.mode() + ": join " + world.member(player).name());
            atJoin.accept(world);
        }

        @Override
        public void leave(Entity player) {
            log.add(world.mode() + ": leave " + world.member(player).name());
            atLeave.accept(world);
        }

        @Override
        public void command(Member from, Kind command, Values values) {
            if (command == TRAVEL) {
                world.changeMode(values.text(MODE));
            } else {
                notes.add(values.get(NUMBER));
            }
        }

        @Override
        public void tick() {
            eachTick.accept(world);
            if (++ticks == 300 && !next.equals("none")) {
                world.changeMode(next);
            }
        }

        @Override
        public void ended() {
            log.add(world.mode() + ": ended");
            world.emit(ENDED).set(ENDED_MAP, map);
            world.report(world.matchId());
        }
    }
}
