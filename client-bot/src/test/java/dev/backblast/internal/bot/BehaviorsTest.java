package dev.backblast.internal.bot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.bot.BehaviorProvider;
import dev.backblast.internal.server.launch.Games;
import dev.backblast.internal.sim.LoadedGame;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BehaviorsTest {
    private static final String PROVIDER = """
            import dev.backblast.bot.*;
            import java.util.List;
            public class Mine implements BehaviorProvider {
                public String game() { return "arena"; }
                public List<String> names() { return List.of("sniper", "Gunner"); }
                public Behavior create(String name, dev.backblast.game.Game game, java.util.random.RandomGenerator r) {
                    return (scene, controls) -> {};
                }
            }
            """;

    @Test
    void aPersonsBehaviourReplacesTheBuiltInOneOfItsNameAndTheDefaultStays(@TempDir Path folder) throws IOException {
        Path source = Files.writeString(folder.resolve("Mine.java"), PROVIDER);
        Path services = Files.createDirectories(folder.resolve("META-INF/services"));
        Files.writeString(services.resolve(BehaviorProvider.class.getName()), "Mine");
        ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, "-proc:none", source.toString());
        LoadedGame arena = Games.load(Games.find(null, List.of()), 60, null);

        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            Behaviors behaviors = new Behaviors(arena, loader);

            assertThat(behaviors.find("gunner").name()).isEqualTo("Gunner");
            assertThat(behaviors.find(null).name()).isEqualTo("fighter");
        }
    }
}
