package dev.backblast.internal.swarm.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.arena.ArenaFactory;
import dev.backblast.internal.harness.Harness;
import dev.backblast.internal.server.core.ServerSetup;
import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.server.launch.GameOptions;
import dev.backblast.internal.server.launch.Games;
import dev.backblast.internal.swarm.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OwnServerTest {
    /** A pipe can be read only once, and a file may change between the runs of a search. */
    @Test
    void everyRunPlaysTheModesThatWereReadAtTheStart(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("slow.toml"), "# slow");
        Configuration flags = Configuration.EMPTY.with(GameOptions.MODE, List.of("slow=" + file), "--mode");
        List<ServerSetup> opened = new ArrayList<>();
        Target target = RunCommand.ownServer("own", flags, Games.load(new ArenaFactory(), 60, null), setup -> {
            opened.add(setup);
            return Harness.virtual(setup);
        });
        Files.delete(file);

        target.opener().open(3000, 7).close();

        assertThat(opened).singleElement().satisfies(setup -> {
            assertThat(setup.modes().get("slow").config().textHash()).isEqualTo("# slow".hashCode());
            assertThat(setup.settings().maxPlayers()).isGreaterThanOrEqualTo(6000);
            assertThat(setup.seed()).isEqualTo(7);
        });
    }
}
