package dev.backblast.internal.swarm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backblast.internal.harness.Harness;
import dev.backblast.internal.harness.Node;
import dev.backblast.internal.harness.TokenSource;
import dev.backblast.internal.harness.VirtualNetwork;
import dev.backblast.internal.harness.VirtualServer;
import dev.backblast.internal.measure.Correction;
import dev.backblast.internal.measure.Measurements;
import dev.backblast.internal.measure.MetricName;
import dev.backblast.internal.measure.Metrics;
import dev.backblast.internal.report.Report;
import dev.backblast.internal.report.Results;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.server.core.ServerSetup;
import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.server.launch.Games;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.swarm.plan.RunPlan;
import dev.backblast.internal.swarm.plan.Scenario;
import dev.backblast.internal.swarm.plan.ScenarioOptions;
import dev.backblast.internal.swarm.plan.ScenarioReader;
import dev.backblast.internal.swarm.plan.Shard;
import java.io.IOException;
import java.net.SocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The orchestration, in virtual time, with a server that each test can meddle with. */
class SwarmTest {
    private static final LoadedGame ARENA = Games.load(Games.find(null, List.of()), 60, null);
    private static final long SECOND = 1_000_000_000L;

    private final VirtualNetwork network = new VirtualNetwork();
    private final VirtualNetwork.VirtualPort port = network.open();
    private final List<TokenSource.Request> requests = new ArrayList<>();
    private VirtualServer server = startServer();
    private Shard shard = Shard.WHOLE;
    private int joinRate = 200;
    private boolean interrupted;

    @TempDir
    Path folder;

    @Test
    void theWarmUpIsNotMeasuredAndShotsUnderWayAreSettled() throws IOException {
        Metrics metrics = run("bots=1/behavior='gunner'/duration='10s'/warmup='4s'/link='delay=200ms'")
                .metrics();

        assertThat(metrics.get("shots_animated")).isBetween(5.0, 7.0).isEqualTo(metrics.get("shots_spawned"));
        assertThat(metrics.get("buffer_depth_ms.count")).isEqualTo(6 * 60);
    }

    @Test
    void anOutageCountsFromWhenTheBotsAreIn() throws IOException {
        String scenario = "bots=2/behavior='runner'/duration='8s'/link='delay=300ms,outage=500ms@5s'";
        List<Double> starved = series(run(scenario), slot -> slot.metrics().get("input_starved_pct"));

        assertThat(starved.get(4)).isZero();
        assertThat(starved.get(5) + starved.get(6) + starved.get(7)).isGreaterThan(30);
    }

    @Test
    void ghostsAreChartedWhenTheyWereFiredEvenIfTheRunEndsBeforeTheirVerdict() throws IOException {
        Report report = run("bots=8/behavior='gunner'/duration='10s'/uplink='outage=3s@8s'");
        List<Double> ghosts = series(report, slot -> slot.metrics().get("shots_ghost"));

        assertThat(ghosts).hasSize(10);
        assertThat(ghosts.get(8) + ghosts.get(9))
                .isPositive()
                .isEqualTo(report.metrics().get("shots_ghost"));
    }

    @Test
    void everyCountAddsUpOverTimeToItsTotalInEachGroup() throws IOException {
        Results results = run("bots=6/duration='20s'/warmup='0s'/churn='8s'/group=[{name='a'},{name='b',link='lte'}]")
                .results();

        for (String group : List.of("a", "b")) {
            for (String count : List.of("bots_connected", "hits", "shots_spawned")) {
                assertThat(DoubleStream.of(results.timeline(group).orElseThrow().column(MetricName.of(count), true))
                                .sum())
                        .as("%s of %s", count, group)
                        .isPositive()
                        .isEqualTo(results.group(group).total().metrics().get(count));
            }
        }
    }

    @Test
    void thePopulationFollowsTheStages() throws IOException {
        Report report = run("behavior='runner'/[[stage]]/bots=8/ramp='4s'/hold='3s'/[[stage]]/bots=2/hold='3s'");
        List<Double> bots = series(report, Measurements::botSeconds);

        assertThat(bots.get(2)).isCloseTo(5, within(1.0));
        assertThat(bots.get(5)).isEqualTo(8);
        assertThat(bots.get(9)).isEqualTo(2);
        assertThat(report.metrics().get("bots_connected")).isEqualTo(8);
        assertThat(report.verdict()).isEqualTo(Report.Status.PASSED);
    }

    @Test
    void churnReplacesBotsWithoutDropsOrGhostShots() throws IOException {
        Report report = run("bots=4/behavior='gunner'/duration='20s'/churn='4s'/link='delay=80ms'");

        assertThat(report.metrics().get("bots_connected")).isBetween(15.0, 28.0);
        assertThat(report.metrics().get("shots_spawned")).isPositive();
        assertThat(report.metrics().get("shots_ghost")).isZero();
        assertThat(report.failures()).isEmpty();
        assertThat(requests).extracting(request -> request.userData().name()).doesNotHaveDuplicates();
        assertThat(serverPlayersAfterASecond()).isZero();
    }

    @Test
    void aBotThatWasDroppedWhileOthersJoinedStillChurns() throws IOException {
        at(2, () -> server = startServer());
        joinRate = 1;
        run("bots=16/duration='15s'/churn='4s'/[[group]]/name='a'");

        assertThat(requests).extracting(request -> request.userData().name()).contains("a-0.1");
    }

    @Test
    void whenTheServerRestartsBotsNoticeAndRejoinWithFreshTokens() throws IOException {
        at(3, () -> server = startServer());
        Report report = run("bots=4/duration='20s'");

        assertThat(report.metrics().get("bots_dropped")).isEqualTo(4);
        assertThat(report.metrics().get("bots_connected")).isEqualTo(4);
        assertThat(report.verdict().exitCode()).isEqualTo(1);
        assertThat(requests).hasSize(8);
        assertThat(requests.stream().map(TokenSource.Request::clientId).distinct())
                .hasSize(4);
        Measurements lastSecond = report.results().timeline().slots().get(19);
        assertThat(lastSecond.botSeconds()).isEqualTo(4);
        assertThat(lastSecond.metrics().get("input_starved_pct")).isZero();
    }

    @Test
    void aServerThatDiesJustBeforeTheEndStillFailsTheRun() throws IOException {
        at(4, port::close);
        assertThat(run("bots=2/behavior='runner'/duration='5s'").metrics().get("bots_dropped"))
                .isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"bots=50/duration='1h'", "[[stage]]/bots=50/ramp='1m'/hold='1h'"})
    void withNoServerTheRunEndsSoonAndListsTheLikelyCauses(String scenario) throws IOException {
        port.close();
        Report report = run(scenario);

        assertThat(network.nowNanos()).isLessThan(15 * SECOND);
        assertThat(report.failures()).singleElement().asString().contains("key", "address", "protocol id");
    }

    @Test
    void anInterruptedRunDisconnectsItsBotsAndKeepsWhatItMeasured() throws IOException {
        at(5, () -> interrupted = true);
        Report report = run("bots=4/duration='1h'/link='delay=40ms'");

        assertThat(report.verdict()).isEqualTo(Report.Status.INTERRUPTED);
        assertThat(report.metrics().get("rtt_ms.count")).isPositive();
        assertThat(report.metrics().get("shots_ghost")).isZero();
        assertThat(serverPlayersAfterASecond()).isZero();
    }

    @Test
    void aShardRunsOnlyItsShareOfTheBots() throws IOException {
        shard = Shard.parse("1/3");
        run("bots=8/duration='1s'");
        assertThat(requests)
                .extracting(request -> request.userData().name())
                .containsExactly("bots-1", "bots-4", "bots-7");
    }

    @Test
    void oneRealCorrectionIsFilmedFromPrimaryToSecondary() throws IOException {
        Correction correction =
                run("bots=8/duration='20s'/link='delay=60ms'").results().correction();
        List<Correction.Sample> blend = correction.frames().stream()
                .filter(frame -> frame.secondary() != null)
                .toList();

        assertThat(blend).hasSizeGreaterThan(2);
        assertThat(distance(blend.get(0).primary(), blend.get(0).secondary()))
                .isCloseTo(correction.metres(), within(correction.metres() / 2));
        Correction.Sample last = blend.get(blend.size() - 1);
        assertThat(distance(last.drawn(), last.secondary())).isLessThan(distance(last.drawn(), last.primary()));
    }

    @Test
    void aCorrectionFromTheWarmUpIsNotShown() throws IOException {
        Report report = run("bots=8/duration='20s'/warmup='19990ms'/link='delay=60ms'");

        assertThat(report.results().correction()).isNull();
    }

    private Report run(String lines) throws IOException {
        Path file = Files.writeString(folder.resolve("s.toml"), lines.replace('/', '\n'));
        Scenario scenario = ScenarioReader.read(
                Configuration.EMPTY.with(ScenarioOptions.SCENARIO, List.of(file.toString()), ""),
                ARENA,
                SwarmTest.class.getClassLoader());
        TokenSource tokens = request -> {
            requests.add(request);
            return server.tokens().issue(request);
        };
        Target target = new Target(List.of(), "", (bots, seed) -> Harness.remote(tokens, List.of(network)));
        return new ScenarioRunner("simulate", "", target, Progress.silent(), () -> interrupted)
                .run(new RunPlan(scenario, ARENA, shard, 1, joinRate));
    }

    private VirtualServer startServer() {
        return new VirtualServer(network, port, new ServerSetup(ServerSettings.DEFAULTS, ARENA, network.nowNanos()));
    }

    private int serverPlayersAfterASecond() {
        network.runUntil(network.nowNanos() + SECOND);
        return server.core().players();
    }

    private void at(int second, Runnable action) {
        network.open().attach(new Node() {
            private long dueNanos = second * SECOND;

            @Override
            public void receive(SocketAddress from, byte[] data, int length, long nowNanos) {}

            @Override
            public long nextWakeNanos() {
                return dueNanos;
            }

            @Override
            public void advance(long nowNanos) {
                dueNanos = Long.MAX_VALUE;
                action.run();
            }
        });
    }

    private static List<Double> series(Report report, Function<Measurements, Double> value) {
        return report.results().timeline().slots().stream().map(value).toList();
    }

    private static double distance(Correction.Point a, Correction.Point b) {
        return Math.hypot(a.x() - b.x(), a.y() - b.y());
    }
}
