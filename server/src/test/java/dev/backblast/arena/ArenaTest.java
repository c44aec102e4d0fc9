package dev.backblast.arena;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backblast.game.Field;
import dev.backblast.game.Fixed;
import dev.backblast.game.Game;
import dev.backblast.game.GameFactory;
import dev.backblast.game.Setup;
import dev.backblast.game.World;
import dev.backblast.internal.message.Event;
import dev.backblast.internal.server.core.world.ManualInput;
import dev.backblast.internal.server.core.world.RoomHost;
import dev.backblast.internal.server.core.world.RoomMember;
import dev.backblast.internal.server.core.world.RoomWorld;
import dev.backblast.internal.server.launch.Games;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Row;
import dev.backblast.internal.sim.Step;
import dev.backblast.internal.text.ConfigTree;
import dev.backblast.internal.text.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArenaTest {
    private static final String THIN_WALL = """
            [launcher]
            rocket_speed = 80
            splash_radius = 0.1
            [map]
            width = 40
            height = 10
            wall = [{ x = 20, y = 0, width = 0.01, height = 10 }]
            spawn = [{ x = 5, y = 0 }]
            """;

    private final List<String> events = new ArrayList<>();
    private LoadedGame game = load("");
    private RoomWorld world = open();
    private final Map<Row, ManualInput> inputs = new HashMap<>();

    @Property(seed = "4", tries = 10)
    void nobodyBeatsTheTopSpeedOrEntersAWall(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        world = open();
        List<Row> players = Stream.generate(this::join).limit(8).toList();
        Box[] obstacles = ArenaMap.read(setup("").config()).obstacles();
        for (int tick = 0; tick < 1500; tick++) {
            List<Row> before = players.stream().map(Row::copy).toList();
            for (Row player : players) {
                Field control = Arena.INPUT.fields().get(random.nextInt(4));
                if (random.nextInt(5) == 0) {
                    player.input().set(control, control.min() + random.nextInt(control.max() - control.min() + 1));
                }
                if (random.nextInt(30) == 0 && player.alive()) {
                    fire(player, 6);
                }
            }
            world.step();
            for (int i = 0; i < players.size(); i++) {
                Row player = players.get(i);
                if (before.get(i).alive()) {
                    assertThat(game.layout().distance(before.get(i).values(), player.values()))
                            .isLessThanOrEqualTo(game.topStep());
                }
                assertThat(obstacles).noneMatch(box -> box.contains(player.x(), player.y()));
            }
        }
    }

    @Test
    void aRocketJumpGoesHigherThanAJump() {
        assertThat(peak(true)).isGreaterThan(2 * peak(false));
    }

    @Test
    void theJetpackRunsDryAndRefills() {
        Row player = join();
        player.input().set(Arena.JET, true);
        run(100);
        assertThat(player.get(Arena.FUEL)).isLessThan(120);
        player.input().set(Arena.JET, false);
        run(190);
        assertThat(player.get(Arena.FUEL)).isEqualTo(Arena.FULL_TANK);
    }

    @Test
    void aStandingPlayerStaysGroundedAtTheHighestTickRate() {
        game = new LoadedGame(new ArenaFactory(), 240, ConfigTree.EMPTY);
        world = open();
        Row player = join();
        for (int tick = 0; tick < 10; tick++) {
            run(1);
            assertThat(player.is(Arena.GROUNDED)).isTrue();
        }
    }

    @Test
    void aPadLaunchesWhoeverStandsOnIt() {
        Row player = join();
        player.set(Arena.X, 2000);
        player.set(Arena.Y, Arena.HALF_HEIGHT);
        run(2);
        assertThat(player.get(Arena.VY)).isEqualTo(2200);
    }

    @Test
    void theFastestRocketStopsAtTheThinnestWall() {
        game = load(THIN_WALL);
        world = open();
        Row player = join();
        fire(player, 6);
        run(60);
        assertThat(events).containsExactly("explosion{x=20000, y=900}");
    }

    @Test
    void twoDirectHitsKillScoreAndLeadToARespawn() {
        game = load(THIN_WALL);
        world = open();
        Row shooter = join();
        Row victim = join();
        victim.set(Arena.X, 19_000);
        for (int shot = 0; shot < 2; shot++) {
            run(120);
            fire(shooter, 0);
        }
        run(20);
        assertThat(victim.alive()).isFalse();
        assertThat(events).last().isEqualTo("kill{killer=" + shooter.id() + ", victim=" + victim.id() + "}");
        assertThat(List.of(shooter.get(Arena.HITS), shooter.get(Arena.KILLS), victim.get(Arena.DEATHS)))
                .containsExactly(2, 1, 1);
        run(120);
        assertThat(victim.alive()).isTrue();
        assertThat(victim.get(Arena.HEALTH)).isEqualTo(100);
    }

    @Test
    void aFullWorldStillGivesEachShotARocket() {
        Row player = join();
        player.input().set(Arena.AIM, Fixed.TURN / 4);
        for (int shot = 0; shot < World.MAX_ENTITIES + 10; shot++) {
            fire(player, 0);
        }
        run(1);
        world.edit(asRules -> assertThat(asRules.full()).isTrue());
        assertThat(join().alive()).isTrue();
    }

    @Test
    void aFullWorldGivesUpItsOldestRocketsFirst() {
        Row player = join();
        player.input().set(Arena.AIM, Fixed.TURN / 4);
        for (int shot = 0; shot < World.MAX_ENTITIES; shot++) {
            fire(player, 0);
        }
        run(1);
        for (int shot = 0; shot < 3; shot++) {
            fire(player, 0);
            run(1);
        }

        world.edit(asRules -> assertThat(asRules.entities(Arena.ROCKET).stream()
                        .map(rocket -> rocket.get(Arena.ROCKET_TICKS_LEFT))
                        .distinct())
                .hasSize(4));
    }

    @Test
    void aValueThatRoundingChangesByOverFivePercentIsNamed() {
        assertThat(game.warnings()).isEmpty();
        assertThat(Games.load(new ArenaFactory(), 64, "", "launcher.cooldown = '100ms'")
                        .warnings())
                .isEmpty();
        assertThat(Games.load(new ArenaFactory(), 10, "", "launcher.cooldown = '50ms'")
                        .warnings())
                .contains("At 10 ticks a second, the cooldown of 'fire' in ms is rounded from 50 to 100.");
        assertThat(Games.load(new ArenaFactory(), 128, "", "player.gravity = 1.6")
                        .warnings())
                .containsExactly("At 128 ticks a second, player.gravity is rounded from 1.6 to 2.56.");
        assertThat(Games.load(new ArenaFactory(), 10, "", "player = { respawn = '120ms', fuel_lasts = '150ms' }")
                        .warnings())
                .hasSize(2);
    }

    @Test
    void theDocumentedFileHoldsTheDefaults() throws IOException {
        String documented = Files.readString(Path.of("../docs/arena.toml"));
        assertThat(Tuning.read(setup(documented))).isEqualTo(Tuning.read(setup("")));
        assertThat(load(documented).schema().scenery()).isEqualTo(game.schema().scenery());
        assertThat(ArenaMap.read(setup(documented).config()).spawns())
                .isEqualTo(ArenaMap.read(setup("").config()).spawns());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [player];gravty = 3                                       | a.toml:2: unknown key 'player.gravty'; did you mean 'player.gravity'?
            [player];top_speed = 40                                   | a.toml:2: player.top_speed: top_speed (40.0) must be one to three times
            [launcher];;cooldown = 1                                  | a.toml:3: launcher.cooldown: '1' is not a duration
            format = 2                                                | a.toml:1: format: must be from 1 to 1
            [map];width = 9;height = 9                                | a.toml:1: map.spawn: a map needs at least one spawn point
            [map];width = 9;height = 9;[[map.wall]];x = 1;y = 1       | a.toml:4: map.wall.width: is missing
            [map];width = 9;height = 9;[[map.spawn]];x = 12;y = 0     | a.toml:5: map.spawn.x: must be from 0.4 to 8.6
            """)
    void aBadFileNamesItsLineAndKey(String lines, String message) {
        assertThatThrownBy(() -> load(lines.replace(';', '\n')))
                .isInstanceOf(UsageException.class)
                .hasMessageStartingWith(message);
    }

    private int peak(boolean rocket) {
        game = load(THIN_WALL.replace("0.1", "3"));
        world = open();
        Row player = join();
        run(1);
        player.input().set(Arena.JUMP, true);
        player.input().set(Arena.AIM, 3 * Fixed.TURN / 4);
        if (rocket) {
            fire(player, 0);
        }
        run(1);
        while (player.get(Arena.VY) > 0) {
            run(1);
        }
        return player.y();
    }

    private void run(int ticks) {
        for (int tick = 0; tick < ticks; tick++) {
            world.step();
        }
    }

    private Row join() {
        ManualInput input = new ManualInput(world);
        inputs.put(input.player(), input);
        return input.player();
    }

    private void fire(Row player, int lagTicks) {
        inputs.get(player).trigger(Arena.FIRE, lagTicks);
    }

    private RoomWorld open() {
        return new RoomWorld(new Step(game), 16, 0, new SplittableRandom(1), new RoomHost() {
            @Override
            public void tell(Event event, Predicate<? super RoomMember> to) {
                if (event instanceof Event.Emitted emitted) {
                    events.add(emitted.values().toString());
                }
            }
        });
    }

    private static LoadedGame load(String toml) {
        return Games.load(new ArenaFactory(), 60, "a.toml", toml);
    }

    /** The setup that a factory is handed for a file. */
    static Setup setup(String toml) {
        List<Setup> handed = new ArrayList<>();
        GameFactory eavesdropper = new GameFactory() {
            @Override
            public String name() {
                return "arena";
            }

            @Override
            public Game create(Setup setup) {
                handed.add(setup);
                return new ArenaFactory().create(setup);
            }
        };
        assertThat(Games.load(eavesdropper, 60, "a.toml", toml).name()).isEqualTo("arena");
        return handed.get(0);
    }
}
