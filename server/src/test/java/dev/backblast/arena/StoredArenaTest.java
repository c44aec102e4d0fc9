package dev.backblast.arena;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.game.Scenery;
import dev.backblast.game.Setup;
import dev.backblast.game.Shape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The expected values are those that release 1.0 read from the file. */
class StoredArenaTest {
    @Test
    void anArenaFileOpensWhole() throws IOException {
        Setup setup = ArenaTest.setup(Files.readString(Path.of("src/test/fixtures/1.0/arena.toml")));
        ArenaMap map = ArenaMap.read(setup.config());

        assertThat(Tuning.read(setup))
                .hasToString("Tuning[tickRate=60, runSpeed=750, topSpeed=2100, groundAcceleration=90,"
                        + " airAcceleration=30, friction=60, gravity=45, jumpSpeed=1200, padSpeed=1950,"
                        + " jetAcceleration=75, fuelBurn=83, fuelRefill=41, respawnTicks=90, cooldown=PT0.5S,"
                        + " rocketSpeed=3300, rocketTicks=150, splashRadius=2250, damage=70, knockback=1650]");
        assertThat(map.spawns()).containsExactly(new ArenaMap.Spawn(2000, 0), new ArenaMap.Spawn(10_000, 4000));
        assertThat(map.scenery())
                .containsExactly(
                        new Scenery("wall", Shape.box(4000, 500), 10000, 3750),
                        new Scenery("wall", Shape.box(22000, 1000), 10000, -500),
                        new Scenery("wall", Shape.box(22000, 1000), 10000, 13000),
                        new Scenery("wall", Shape.box(1000, 12500), -500, 6250),
                        new Scenery("wall", Shape.box(1000, 12500), 20500, 6250),
                        new Scenery("pad", Shape.box(1500, 250), 16750, 125));
    }
}
