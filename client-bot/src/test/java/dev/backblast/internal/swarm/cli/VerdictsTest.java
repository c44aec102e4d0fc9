package dev.backblast.internal.swarm.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.internal.report.format.JsonReport;
import dev.backblast.internal.server.launch.Games;
import dev.backblast.server.GameServer;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A run that went badly says so, in its exit code and in every report. */
class VerdictsTest {
    private final StringWriter out = new StringWriter();

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"--room-size 1 --churn 3s", "--bots 1 --tick-rate 10 --link delay=30ms"})
    void rulesThatThrowAsTheLastPlayerLeavesFailTheRun(String flags) throws IOException {
        assertThat(run("simulate --duration 8s " + flags + " " + toy("leave"))).isEqualTo(1);

        assertThat(out.toString()).contains("FAILED: the game's code threw", "cannot leave, at FaultyGame.java:");
    }

    @ParameterizedTest
    @CsvSource({
        "none, buggy, the bot's own bug",
        "none, unmade, the bot has no brain",
        "move, idle, dot.x = 1005 is outside its range"
    })
    void whatABotThrowsIsInEveryReport(String fault, String behavior, String message) throws IOException {
        List<Path> files =
                Stream.of("json", "html", "junit").map(folder::resolve).toList();
        String reports = files.stream()
                .map(file -> " --" + file.getFileName() + " " + file)
                .collect(Collectors.joining());

        assertThat(run("simulate --behavior " + behavior + " " + toy(fault) + reports))
                .isEqualTo(1);

        assertThat(out.toString()).contains("FAILED", message);
        assertThat(files).allSatisfy(file -> assertThat(file).content().contains(message));
    }

    @Test
    void aBallThatJumpsIsCharted() throws IOException {
        Path page = folder.resolve("report.html");
        run("simulate --game jumpy --link lte --bots 2 --duration 10s --html " + page);

        assertThat(page)
                .content()
                .containsPattern("\"entity_snaps\": ?\\[[^\\]]*2, ?2, ?2")
                .containsPattern("\"entity_error_m.p99\": ?\\[[^\\]]*17\\.9");
    }

    @Test
    void slowRulesShowInTheServersTickTime() throws IOException {
        Path json = folder.resolve("slow.json");

        assertThat(run("swarm --bots 1 --duration 4s --threshold server_tick_ms.max<12 --json " + json + " "
                        + toy("slow")))
                .isEqualTo(99);

        assertThat(JsonReport.read(json).timing().get("server_tick_ms.max")).isGreaterThan(45);
    }

    @ParameterizedTest
    @CsvSource({
        "secret>0, 2, is server-only",
        "rollbacks>0, 2, write score_rollbacks",
        "score_rollbacks>0, 0, reported as score_rollbacks"
    })
    void aScoreIsRightOrRefusedByName(String threshold, int exitCode, String message) throws IOException {
        assertThat(run("simulate --duration 3s --threshold " + threshold + " " + toy("none")))
                .isEqualTo(exitCode);

        assertThat(out.toString()).contains(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --snapshot-rate 1                              | frozen_pct        | Other players were frozen
            --game jumpy --link lte                        | entity_snaps_per_min | Entities jumped
            --link stall=400ms/2s                          | view_off_pct      | Other players were far off
            --downlink stall=1500ms/4s                     | event_late_ms.p95 | Events were late
            --downlink rate=32kbit --snapshot-pacing false | rtt_ms.p95        | The round trip was swollen
            --uplink stall=600ms/2s                        | input_starved_pct | Inputs came too late
            --uplink outage=2s@5s                          | shots_ghost       | never carried out
            """)
    void badPlayFailsARunThatNamesNoThresholdAndIsAWarningInAnyOther(String flags, String metric, String warning) {
        Path junit = folder.resolve("junit.xml");
        String command = "simulate --seed 1 --duration 12s " + flags;

        assertThat(run(command + " --junit " + junit)).isEqualTo(99);
        assertThat(out.toString()).contains("FAIL  " + metric, "built-in thresholds broke");
        assertThat(junit).content().containsPattern("name=\"" + metric + "[^>]*><failure");

        for (String threshold : List.of("None", "bots_dropped==0")) {
            out.getBuffer().setLength(0);
            assertThat(run(command + " --threshold " + threshold)).isZero();
            assertThat(out.toString()).contains(warning, "but play was bad").doesNotContain("FAIL");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --shard 0/2 --threshold kills<0   | NOT JUDGED
            --tick-rate 240 --bots 2          | is rounded from
            --game armoury --link delay=175ms | Raise the server's --max-rewind
            """)
    void theSummaryWarnsWithoutAnyThresholdAsking(String flags, String warning) {
        assertThat(run("simulate --seed 1 --duration 12s " + flags)).isZero();
        assertThat(out.toString()).contains(warning);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " --threshold shots_ghost==0"})
    void aRunThatEndsBeforeAnyBotGetsInFails(String flags) throws IOException {
        Path scenario = Files.writeString(folder.resolve("ramp.toml"), "stage = [{ bots = 8, ramp = '8s' }]");

        assertThat(run("simulate --link loss=100% --scenario " + scenario + flags))
                .isEqualTo(1);
        assertThat(out.toString()).contains("FAILED: no bot played");
    }

    @Test
    void roomsThatCloseAtOnceGetAWarning() throws IOException {
        assertThat(run("simulate --duration 12s " + toy("close"))).isZero();
        assertThat(out.toString()).contains("Bots hardly played", "but play was bad");
    }

    @Test
    void theBuiltInThresholdsWaitForMergeAndSpareCheatersNewcomersAndLoneBots() throws IOException {
        for (int shard = 0; shard < 2; shard++) {
            assertThat(run("simulate --seed 1 --duration 12s --uplink outage=2s@5s --shard " + shard + "/2 --json "
                            + folder.resolve("" + shard)))
                    .isZero();
        }
        assertThat(out.toString()).contains("NOT JUDGED").doesNotContain("PASSED");
        String merge = "merge " + folder.resolve("0") + " " + folder.resolve("1");
        assertThat(run(merge)).isEqualTo(99);
        assertThat(run(merge + " --threshold none")).isZero();

        Path scenario = Files.writeString(
                folder.resolve("cheats.toml"), "group = [{ name = 'fair' }, { name = 'foul', behavior = 'cheater' }]");
        assertThat(run("simulate --duration 8s --scenario " + scenario)).isZero();
        assertThat(run("simulate --duration 8s --uplink outage=2s@3s --scenario " + scenario))
                .isEqualTo(99);
        assertThat(run("simulate --duration 8s --bots 1 --behavior runner")).isZero();
        assertThat(run("simulate --duration 40s --seed 7 --link congested --churn 20s"))
                .isZero();
        assertThat(run("simulate --duration 40s --seed 7 --link stall=600ms/2s --churn 20s"))
                .isEqualTo(99);
        Files.writeString(scenario, "thresholds = ['none']");
        assertThat(run("simulate --duration 8s --uplink outage=2s@3s --scenario " + scenario))
                .isZero();
    }

    @Test
    void oneBotsRuinedMatchFailsARunAlsoWhileOthersComeAndGo() throws IOException {
        Path scenario = Files.writeString(folder.resolve("one.toml"), """
                group = [{ name = "fine", bots = 19, churn = "10s" }, { name = "unlucky", bots = 1, downlink = "stall=700ms/8s" }]
                """);

        assertThat(run("simulate --seed 1 --scenario " + scenario)).isEqualTo(99);
        assertThat(out.toString()).contains("Other players were frozen: unlucky-0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"record", "html"})
    @EnabledOnOs(OS.LINUX)
    void aFileThatCannotBeWrittenFailsTheRunInEveryVerdict(String flag) {
        Path json = folder.resolve("run.json");
        Path junit = folder.resolve("run.xml");

        assertThat(run("simulate --duration 3s --json " + json + " --junit " + junit + " --" + flag + " /dev/full"))
                .isEqualTo(1);

        assertThat(out.toString())
                .contains("FAILED: a file could not be written")
                .doesNotContain("PASSED");
        assertThat(json).content().contains("\"verdict\": \"failed\"");
        assertThat(junit).content().contains("<failure message=\"an output was lost");
        assertThat(run("merge " + json)).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"lan", "lte", "congested"})
    void goodPlayHasNoWarning(String link) {
        assertThat(run("simulate --seed 1 --clock-drift 100ppm --link " + link)).isZero();

        assertThat(out.toString()).doesNotContain("Warning").endsWith("PASSED: 7 built-in thresholds held\n");
    }

    @Test
    void aGroupWhoseBotsAllComeAndGoIsJudgedBesideOneWhoseBotsLast() throws IOException {
        Path scenario = Files.writeString(folder.resolve("brief.toml"), """
                group = [{ name = "fine" }, { name = "brief", churn = "10s", downlink = "stall=700ms/3s" }]
                """);

        assertThat(run("simulate --seed 1 --bots 8 --behavior runner --scenario " + scenario))
                .isEqualTo(99);
        assertThat(out.toString()).contains("FAIL  frozen_pct{group:brief}", "frozen: the average bot of brief");
    }

    @Test
    void ghostShotsLeadToBotsThatHaveLeftSince() {
        assertThat(run("simulate --seed 1 --churn 5s --duration 12s --uplink outage=2s@5s"))
                .isEqualTo(99);
        assertThat(out.toString()).containsPattern("shots_ghost==0 +Worst from .* Bots: bots-");
    }

    @Test
    void oneNewcomersFirstSecondsDoNotDecideForACrowd() throws IOException {
        Path scenario = Files.writeString(folder.resolve("late.toml"), """
                stage = [{ bots = 110, hold = "20s" }, { bots = 111, hold = "3s" }]
                """);

        assertThat(run("simulate --seed 1 --behavior runner --room-size 1 --uplink stall=900ms@21s --scenario "
                        + scenario))
                .as(out::toString)
                .isZero();
    }

    @Test
    void clockDriftMakesEachBotSendAtItsOwnPaceUntilTheServerSteersIt() {
        Path json = folder.resolve("drift.json");

        assertThat(run("simulate --seed 1 --behavior runner --clock-drift 1% --json " + json))
                .isZero();

        assertThat(JsonReport.read(json).metrics().get("input_wait_ms.mean")).isGreaterThan(5);
        assertThat(run("simulate --clock-drift 100")).isEqualTo(2);
    }

    @Test
    void aGroupsTokensAndItsBehavioursOwnMetricsReachThresholdsAndMerging() throws IOException {
        Path scenario = Files.writeString(folder.resolve("duel.toml"), """
                mode = "duel"
                data = "01FF"
                duration = "4s"
                thresholds = ["never==0", "spectating_frames{group:players}==0", "company.p50==2"]
                group = [{ name = "players", bots = 4 }, { name = "fans", bots = 2, spectator = true }]
                """);
        String command = "simulate --game stage --seed 1 --scenario " + scenario;
        String modes = " --mode duel=" + Files.writeString(folder.resolve("mode.toml"), "revision = 2");
        for (int shard = 0; shard < 2; shard++) {
            assertThat(run(command + modes + " --shard " + shard + "/2 --json " + folder.resolve("shard" + shard)))
                    .isZero();
        }
        String merge = "merge " + folder.resolve("shard0") + " " + folder.resolve("shard1") + " --threshold ";

        assertThat(run(merge + "spectating_frames{group:fans}>230")).isZero();
        assertThat(run(merge + "company.count>1000")).isEqualTo(99);
        assertThat(run(merge + "company.p(97.5)<2")).isEqualTo(99);
        assertThat(out.toString()).contains("company.p(97.5)<2  Worst from 0:02 to 0:04.");
        assertThat(run(command + " --threshold nevr==0")).isEqualTo(2);
        assertThat(run(command)).isEqualTo(1);
        assertThat(out.toString()).contains("did you mean 'never'", "no mode 'duel'");
    }

    @Test
    void aSpikeInOneGroupIsFoundBesideASlowerGroupAfterMerging() throws IOException {
        Path scenario = Files.writeString(folder.resolve("spike.toml"), """
        thresholds = ["rtt_ms.p(97){worst,group:cable} < 100"]
        group = [
          { name = "cable", bots = 2, uplink = "ramp=300ms/100ms@20s" },
          { name = "slow", bots = 2, link = "delay=250ms" },
        ]
        """);
        String command = "simulate --seed 1 --duration 24s --scenario " + scenario;
        run(command + " --shard 0/2 --json " + folder.resolve("0"));
        run(command + " --shard 1/2 --json " + folder.resolve("1"));

        assertThat(run("merge " + folder.resolve("0") + " " + folder.resolve("1")))
                .isEqualTo(99);
        assertThat(out.toString())
                .containsPattern("Worst from 0:20 to 0:24. Group: cable. Bots: cable-. \\(3..\\), cable-. ");
    }

    @Test
    void botsOfTheWrongGameAreToldWhichFlagToGive() throws IOException {
        try (GameServer server = GameServer.builder()
                .game(Games.find("toy", List.of()))
                .bind("127.0.0.1:0")
                .start()) {
            assertThat(run("swarm --bots 1 --server " + server.address())).isEqualTo(1);
        }
        assertThat(out.toString()).contains("the server runs the game 'toy'", "--game-jar");
    }

    private String toy(String fault) throws IOException {
        return "--game toy --game-config " + Files.writeString(folder.resolve("toy.toml"), "fault = '" + fault + "'");
    }

    private int run(String commandLine) {
        PrintWriter writer = new PrintWriter(out, true);
        return BotsMain.commandLine(new Terminal(writer, writer, false, false, () -> () -> false))
                .execute(commandLine.split(" "));
    }
}
