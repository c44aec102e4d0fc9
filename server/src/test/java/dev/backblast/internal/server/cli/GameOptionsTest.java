package dev.backblast.internal.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.internal.server.core.ServerSettings;
import java.time.Duration;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

class GameOptionsTest {
    @Command(name = "embed")
    static final class Embedding {
        @Mixin
        GameOptions game;
    }

    @Test
    void withNoFlagsAnEmbeddedServerHasTheServersDefaults() {
        GameOptions options = parse();

        assertThat(options.settings()).isEqualTo(ServerSettings.DEFAULTS);
        assertThat(options.loadGame().name()).isEqualTo("arena");
        assertThat(options.isMaxPlayersGiven()).isFalse();
    }

    @Test
    void takesEveryGameFlag() {
        GameOptions options = parse(("--game arena --tick-rate 120 --snapshot-rate 20 --room-size 4 --max-players 1024"
                        + " --fire-leniency 0ms --input-buffer 2 --lag-compensation 50ms")
                .split(" "));

        assertThat(options.settings())
                .isEqualTo(
                        new ServerSettings(120, 20, 4, 1024, Duration.ZERO, OptionalInt.of(2), Duration.ofMillis(50)));
        assertThat(options.isMaxPlayersGiven()).isTrue();
        assertThat(options.serverOnlyFlagsGiven()).contains("--tick-rate").doesNotContain("--game");
    }

    private static GameOptions parse(String... args) {
        Embedding command = new Embedding();
        Cli.commandLine(command).parseArgs(args);
        return command.game;
    }
}
