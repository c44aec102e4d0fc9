package dev.backblast.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backblast.arena.Arena;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(BackblastExtension.class)
class KitTest {
    @Test
    void aGamesScoresAreMetricsBeforeAnyBotHasJoined(Match match) {
        assertThat(match.metric("kills")).isZero();
        assertThat(match.bot().connect().metric("deaths")).isZero();
    }

    @Test
    void aBehaviourMayGiveOrdersToItsOwnBot() {
        try (Match match = Match.builder().start()) {
            TestBot other = match.bot().join();
            TestBot bot = match.bot().join();
            bot.behave((scene, controls) -> bot.link("lan"));
            match.advance(Duration.ofSeconds(1));
            bot.behave((scene, controls) -> bot.leave());
            match.advance(Duration.ofSeconds(1));

            match.resetMetrics();
            match.advance(Duration.ofSeconds(2));

            assertThat(other.metric("snapshots_per_s")).isGreaterThan(29);
            assertThat(other.metric("input_starved_pct")).isZero();
        }
    }

    @Test
    @Timeout(60)
    void overUdpAFailingBehaviourEndsTheAdvanceAtOnce() {
        try (Match match = Match.builder().overUdp().start()) {
            match.bot().join().behave((scene, controls) -> {
                throw new AssertionError("wrong");
            });

            assertThatThrownBy(() -> match.advance(Duration.ofHours(1))).hasMessageContaining("wrong");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void rulesThatThrowAsTheMatchClosesFailTheTestUnlessThatIsAllowed(boolean overUdp, MatchBuilder builder) {
        (overUdp ? builder.overUdp() : builder).game("toy").gameConfig("fault = 'end'");
        Match strict = builder.start();
        strict.bot().join();
        builder.allowRoomFailures().start().bot().join();

        assertThatThrownBy(strict::close).hasMessageContaining("cannot end");
    }

    @Test
    @Timeout(60)
    void overUdpAScenariosBotsMayComeAsBrowsersDo(MatchBuilder builder, @TempDir Path folder) throws IOException {
        Path scenario = Files.writeString(folder.resolve("s.toml"), "via = 'websocket'");
        Match match = builder.overUdp()
                .scenario(scenario, "--bots=2", "--duration=1s")
                .start();

        match.finishScenario();

        assertThat(match.metric("bots_connected")).isEqualTo(2);
    }

    @Test
    void settlingStopsAScenariosBots(MatchBuilder builder, @TempDir Path folder) throws IOException {
        Path scenario = Files.writeString(folder.resolve("s.toml"), "format = 1");
        Match match = builder.scenario(scenario, "--bots=4", "--behavior=gunner", "--link=lte", "--duration=60s")
                .start();
        match.advance(Duration.ofSeconds(10));

        match.settle();
        double shots = match.metric("shots_spawned");
        match.advance(Duration.ofSeconds(10));

        assertThat(match.metric("shots_spawned")).isPositive().isEqualTo(shots);
    }

    @Test
    void settlingStopsABotThatIsStillConnecting(Match match) {
        TestBot bot = match.bot().behavior("gunner").connect();

        match.settle();
        match.advance(Duration.ofSeconds(10));

        assertThat(bot.metric("snapshots_per_s")).isPositive();
        assertThat(bot.metric("shots_spawned")).isZero();
    }

    @Test
    void aRoomThatItsRulesClosedCanBeReadUntilTheRematchOpens(Match match) {
        TestBot first = match.bot().room("a").link("delay=200ms").join();
        first.link("loss=100%");
        match.edit(world -> world.close("over"));
        match.advance(1);

        assertThat(match.rooms()).isEmpty();
        assertThat(match.world().players()).hasSize(1);

        match.bot().room("a").join(2);

        assertThat(match.rooms()).containsExactly("a");
        assertThat(match.world().players()).hasSize(2);
    }

    @Test
    void botsCannotShareAScript(Match match) {
        assertThatThrownBy(() -> match.bot().behavior(new Script()).join(3))
                .hasMessage("a Script is for one bot; give each of the 3 its own");
    }

    @Test
    void aWaitGivesUpLoudly(Match match) {
        assertThatThrownBy(() -> match.advanceUntil("pigs fly", Duration.ofSeconds(2), () -> false))
                .hasMessage("waited 2s in vain until pigs fly (seed " + match.seed() + ")");
        assertThat(match.ticks()).isEqualTo(120);
    }

    @Test
    void aWaitWhoseLimitHasPassedGivesUpAtOnce(Match match) {
        assertThatThrownBy(() -> match.advanceUntil("it is late", Duration.ofSeconds(-1), () -> match.ticks() > 0))
                .hasMessageContaining("in vain until it is late");
    }

    @Test
    void timeDoesNotGoBack(Match match) {
        assertThatThrownBy(() -> match.advance(-1)).hasMessage("a match cannot advance by -1 ticks");
        assertThatThrownBy(() -> new Script().pause(-1)).hasMessage("a script cannot pause for -1 ticks");
    }

    @Test
    @Timeout(60)
    void overUdpTheBotsPlayOnWhileTheServerIsPaused() {
        try (Match match = Match.builder().overUdp().start()) {
            Script script = new Script().pause(5);
            match.bot().join().behave(script);

            match.pauseServer(Duration.ofMinutes(2));

            match.advanceUntil("the script has been played", Duration.ofSeconds(30), script::finished);
        }
    }

    @Test
    void aBotInARoomThatHasReopenedIsFoundThere(Match match) {
        match.bot().room("finals").join().link("loss=100%");
        match.edit(world -> world.close("the match is over"));
        TestBot next = match.bot().room("finals").join();
        assertThat(Backstage.server(match).core().rooms()).hasSize(2);

        next.edit(player -> player.set(Arena.KILLS, 9));

        match.advance(Duration.ofSeconds(1));
        assertThat(next.scene().self().get(Arena.KILLS)).isEqualTo(9);
        assertThat(next.onServer().get(Arena.KILLS)).isEqualTo(9);
    }

    @Test
    void matchesOnManyThreadsDoNotDisturbEachOther() {
        List<Map<String, Double>> runs = IntStream.range(0, 4)
                .parallel()
                .mapToObj(unused -> {
                    try (Match match = Match.builder().seed(5).start()) {
                        match.bot().behavior("fighter").link("lte").join(4);
                        match.advance(Duration.ofSeconds(10));
                        return match.metrics();
                    }
                })
                .toList();
        assertThat(runs).containsOnly(runs.get(0));
    }

    @Test
    void theSameCallsWorkOverRealUdp(MatchBuilder builder) {
        Match match = builder.overUdp().start();
        TestBot bot = match.bot().behavior("gunner").link("lte").join();
        Duration patience = Duration.ofSeconds(30);
        match.advanceUntil("a rocket is made", patience, () -> bot.metric("shots_spawned") > 0);
        bot.changeAddress();
        bot.edit(player -> player.set(Arena.KILLS, 9));
        match.advanceUntil(
                "the client hears of it", patience, () -> bot.scene().self().get(Arena.KILLS) == 9);
        assertThat(bot.onServer().id()).isEqualTo(bot.id());
    }
}
