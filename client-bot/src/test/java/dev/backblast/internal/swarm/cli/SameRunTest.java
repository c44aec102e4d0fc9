package dev.backblast.internal.swarm.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.internal.report.format.JsonReport;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.TestBot;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** A run that failed in CI can be stepped through in the kit, because it is the same run. */
@ExtendWith(BackblastExtension.class)
class SameRunTest {
    private static final String SCENARIO = """
            warmup = "2500ms"
            churn = "6s"
            [[group]]
            name = "cable"
            link = "broadband"
            frame_rate = 144
            [[group]]
            name = "mobile"
            link = "lte,outage=2s@7s"
            [[stage]]
            bots = 10
            ramp = "3s"
            hold = "17s"
            """;

    @Test
    void theKitGetsExactlyTheMetricsThatSimulatePrinted(MatchBuilder builder, @TempDir Path folder) throws IOException {
        Path scenario = Files.writeString(folder.resolve("s.toml"), SCENARIO);
        Path report = folder.resolve("report.json");
        PrintWriter nowhere = new PrintWriter(new StringWriter());
        BotsMain.commandLine(new Terminal(nowhere, nowhere, false, false, () -> () -> false))
                .execute(
                        "simulate",
                        "--scenario=" + scenario,
                        "--seed=7",
                        "--bots=8",
                        "--room-size=5",
                        "--json=" + report);

        Match match = builder.scenario(scenario, "--bots=8").seed(7).roomSize(5).start();
        match.advance(Duration.ofSeconds(2));
        TestBot bot = match.scenarioBots().get("mobile-0");
        assertThat(bot.onServer().id()).isEqualTo(bot.id());
        match.advanceUntil("a shot is lost", Duration.ofSeconds(20), () -> match.metric("shots_ghost") > 0);
        match.finishScenario();

        assertThat(match.metrics()).isEqualTo(JsonReport.read(report).metrics().asMap());
        assertThat(match.metric("rtt_ms.p(99.9)"))
                .isEqualTo(JsonReport.read(report).metrics().get("rtt_ms.p99.9"))
                .isBetween(match.metric("rtt_ms.p99"), match.metric("rtt_ms.max"));
        assertThat(match.metric("bots_connected")).isGreaterThan(8);
    }
}
