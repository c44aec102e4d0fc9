package example.shooter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backblast.client.ClientState;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.TestBot;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(BackblastExtension.class)
class MapsTest {
    @Test
    void aWallFromTiledStopsASoldierWhoseClientKnowsOfIt(MatchBuilder builder) throws IOException {
        Match match = Drill.start(builder.gameFile("fort.tmx", bytes(read("fort.tmx"))), "map = 'fort.tmx'");
        TestBot bot = match.bot().link("delay=50ms").join();
        Drill.place(bot, 0, 6500); // North of the door, and west of the fort's east wall at x = 4 m.
        Drill.warmUp(match);

        bot.controls().set(Input.FORWARD, 1);
        match.advance(Duration.ofSeconds(3));

        assertThat(bot.onServer().x()).isBetween(3600, 3800);
        assertThat(bot.metric("mismatches")).isZero();
    }

    @Test
    void aMatchGoesOnToTheFortAndBackWithTheSamePeople(MatchBuilder builder) throws IOException {
        Match match = builder.game("shooter")
                .gameConfig(read("yard.toml"))
                .mode("fort", read("fort.toml"))
                .gameFile("fort.tmx", bytes(read("fort.tmx").replace("\n", "\r\n")))
                .start();
        List<TestBot> bots = match.bot().behavior("soldier").link("lte").join(4);

        for (String mode : List.of("fort", "")) {
            match.advanceUntil(
                    "all play the next map",
                    Duration.ofMinutes(4),
                    () -> bots.stream().allMatch(bot -> bot.mode().equals(mode) && bot.state() == ClientState.PLAYING));
        }

        assertThat(match.results()).hasSize(2).noneMatch(result -> result.contains("unfinished"));
        assertThat(match.metric("shots_ghost")).isZero();
    }

    @Test
    void aMisspeltNextModeEndsTheMatchWithItsResult(MatchBuilder builder) {
        Match match = builder.game("shooter")
                .gameConfig("rounds = 1\nround_time = '2s'\nnext_mode = 'frot'")
                .start();
        TestBot bot = match.bot().join();
        match.advance(Duration.ofSeconds(8));

        assertThat(bot.endReason()).contains("no mode 'frot'");
        assertThat(match.results()).hasSize(1);
    }

    @Test
    void aMapThatCannotBeReadSaysHowToSaveIt(MatchBuilder builder) throws IOException {
        builder.game("shooter").gameConfig("map = 'm'");
        assertThatThrownBy(builder.gameFile("m", bytes(read("fort.tmx").replace("csv", "base64")))::start)
                .hasMessageContaining("map: must be a map of fixed size, with CSV");
        assertThatThrownBy(builder.gameFile("m", bytes("{\"layers\": []}"))::start)
                .hasMessageContaining("map: must be a TMX map");
    }

    private static String read(String name) throws IOException {
        return Files.readString(Path.of("maps", name));
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
