package dev.backblast.internal.swarm;

import dev.backblast.internal.client.SharedGame;
import dev.backblast.internal.harness.Harness;
import dev.backblast.internal.harness.LocalServer;
import dev.backblast.internal.harness.Network;
import dev.backblast.internal.harness.RunningBot;
import dev.backblast.internal.measure.ChartFeed;
import dev.backblast.internal.measure.Count;
import dev.backblast.internal.measure.Measurements;
import dev.backblast.internal.report.Results;
import dev.backblast.internal.server.core.ServerCounters;
import dev.backblast.internal.sim.Ticks;
import dev.backblast.internal.swarm.plan.RunPlan;
import dev.backblast.internal.swarm.plan.Stages;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * One run of a scenario: the first bots get in, the stages play, shots under way settle, and all leave. The calling
 * thread leads, by stepping each network's {@link SwarmWorker} on that network's own thread. It may stop and go on at
 * any time without changing the run, which is how the test kit steps through one.
 */
public final class Swarm {
    static final long STEP_NANOS = 20_000_000L;

    /** While nobody is coming or going, a step only looks for dropped bots. */
    private static final long CALM_STEP_NANOS = 100_000_000L;

    private static final long SECOND = Ticks.NANOS_PER_SECOND;

    /** When some bots are refused and none gets in for a little over a token's timeout, the rest need not try. */
    private static final long GIVE_UP_NANOS = 12 * SECOND;

    /** How long shots may take to settle once the user has asked to stop. */
    private static final long INTERRUPTED_SETTLE_NANOS = 2 * SECOND;

    /** How long a server of our own may take to read the last goodbye. */
    private static final long GOODBYE_NANOS = SECOND;

    private enum Phase {
        GATHERING,
        PLAYING,
        LEAVING,
        CLOSING,
        OVER
    }

    private final Stages stages;
    private final long warmupNanos;
    private final Harness harness;
    private final Results results;
    private final Progress progress;
    private final BooleanSupplier interrupted;
    private final List<SwarmWorker> workers = new ArrayList<>();

    private Phase phase = Phase.GATHERING;
    private long phaseStartNanos;

    /** When the next step is due. It trails the clock by less than a step, and falls exactly on the run's boundaries. */
    private long stepNanos;

    private int population;
    private Census census = new Census();
    private boolean anyGotIn;
    private long second;
    private long ghosts;

    /** Prepares a run, which adds what happens to the results. */
    public Swarm(RunPlan plan, Harness harness, Results results, Progress progress, BooleanSupplier interrupted) {
        this.stages = plan.scenario().stages();
        this.warmupNanos = plan.scenario().warmup().toNanos();
        this.harness = harness;
        this.results = results;
        this.progress = progress;
        this.interrupted = interrupted;
        phaseStartNanos = harness.nowNanos();
        stepNanos = phaseStartNanos;
        SharedGame game = new SharedGame(plan.game().factory());
        // Sets this run's client ids apart from those of any other that somebody else's server may see.
        int runNumber = harness.server() == null ? ThreadLocalRandom.current().nextInt() : 1;
        for (int thread = 0; thread < harness.networks().size(); thread++) {
            workers.add(new SwarmWorker(plan, harness, thread, game, runNumber, stepNanos));
        }
        population = stages.botsAt(0);
        planStep(STEP_NANOS, Long.MAX_VALUE);
    }

    public boolean isOver() {
        return phase == Phase.OVER;
    }

    /** Takes the steps that are due up to a time, and lets the bots play up to the last of them. */
    public void runUntil(long endNanos) {
        while (!isOver() && stepNanos <= endNanos) {
            harness.runUntil(stepNanos);
            if (phase == Phase.CLOSING) {
                close();
                continue;
            }
            census = new Census();
            ask(worker -> worker.step(stepNanos, population)).forEach(census::add);
            anyGotIn |= census.playing > 0;
            switch (phase) {
                case GATHERING -> gather();
                case PLAYING -> play();
                default -> disperse();
            }
        }
    }

    /** The bots that are connected now, by name. */
    public Map<String, RunningBot> bots() {
        Map<String, RunningBot> bots = new LinkedHashMap<>();
        tell(worker -> worker.seats.forEach(seat -> seat.listBotIn(bots)));
        return bots;
    }

    /** What has stopped a bot and so ended the run, if anything. */
    public Optional<Throwable> failure() {
        return ask(worker -> Optional.ofNullable(worker.failure)).stream()
                .flatMap(Optional::stream)
                .findFirst();
    }

    /** All that has been measured so far. */
    public Measurements measured() {
        Measurements total = results.overall().total();
        if (phase != Phase.CLOSING && phase != Phase.OVER) {
            ask(SwarmWorker::measured).forEach(total::add);
        }
        return total;
    }

    private void gather() {
        progress.joining(census.playing, census.playing + census.joining + census.refused);
        if (!canGoOn()) {
            startLeaving();
        } else if (census.unanswered > 0) {
            planStep(STEP_NANOS, Long.MAX_VALUE);
        } else {
            enter(Phase.PLAYING);
            harness.startRun(stepNanos);
            tell(worker -> worker.startRun(warmupNanos, stages.duration().toNanos()));
            play();
        }
    }

    private void play() {
        long elapsed = stepNanos - phaseStartNanos;
        long durationNanos = stages.duration().toNanos();
        boolean ends = elapsed >= durationNanos || !canGoOn();
        if (ends || elapsed >= (second + 1) * SECOND) {
            List<ChartFeed.Sample> recent = chart(worker -> worker.takeRecent(second), elapsed / 1e9);
            second++;
            progress.running(elapsed, durationNanos, census.playing, recent, ghosts);
        }
        if (ends) {
            tell(worker -> worker.period.endBy(stepNanos));
            startLeaving();
        } else {
            boolean calm = census.joining == 0 && census.occupied == census.playing;
            population = stages.botsAt(elapsed);
            long boundary = Math.min((second + 1) * SECOND, elapsed < warmupNanos ? warmupNanos : durationNanos);
            planStep(calm ? CALM_STEP_NANOS : STEP_NANOS, phaseStartNanos + boundary);
        }
    }

    private List<ChartFeed.Sample> chart(Function<SwarmWorker, List<ChartFeed.Sample>> take, double elapsedSeconds) {
        List<ChartFeed.Sample> samples =
                ask(take).stream().flatMap(List::stream).toList();
        for (ChartFeed.Sample sample : samples) {
            results.chart(sample, elapsedSeconds);
            ghosts += sample.second() * SECOND >= warmupNanos
                    ? (long) sample.measured().get(Count.SHOTS_GHOST)
                    : 0;
        }
        return samples;
    }

    private void startLeaving() {
        enter(Phase.LEAVING);
        population = 0;
        planStep(STEP_NANOS, Long.MAX_VALUE);
    }

    private void disperse() {
        if (census.occupied == 0) {
            progress.clear();
            if (second > 0) {
                chart(worker -> worker.takeLate(second - 1), results.timeline().seconds());
            }
            ask(SwarmWorker::finish).forEach(results::add);
            enter(Phase.CLOSING);
            close();
            return;
        }
        if (interrupted.getAsBoolean() && stepNanos - phaseStartNanos >= INTERRUPTED_SETTLE_NANOS) {
            tell(worker -> worker.seats.forEach(seat -> seat.hurry(stepNanos)));
        }
        planStep(STEP_NANOS, Long.MAX_VALUE);
    }

    /** A room that fails as its last player leaves drops nobody, so only a server of our own can tell of it. */
    private void close() {
        LocalServer server = harness.server();
        if (server != null && stepNanos - phaseStartNanos < GOODBYE_NANOS && server.ask(core -> core.players() > 0)) {
            planStep(STEP_NANOS, Long.MAX_VALUE);
            return;
        }
        enter(Phase.OVER);
        if (server != null) {
            server.ask(core -> {
                ServerCounters counters = core.counters();
                if (counters.lastRoomFailure != null) {
                    results.failRules(counters.lastRoomFailure, counters.roomFailures);
                }
                return true;
            });
        }
    }

    private void enter(Phase next) {
        phase = next;
        phaseStartNanos = stepNanos;
    }

    private boolean canGoOn() {
        boolean unreachable = !anyGotIn
                && census.refused > 0
                && (census.joining == 0 || stepNanos - phaseStartNanos >= GIVE_UP_NANOS);
        return !unreachable && !census.broken && !interrupted.getAsBoolean();
    }

    /** The next step comes after a time, or where a slow machine has already got to, but not beyond the limit. */
    private void planStep(long afterNanos, long limitNanos) {
        stepNanos = Math.min(limitNanos, Math.max(stepNanos + afterNanos, harness.nowNanos()));
    }

    private void tell(Consumer<SwarmWorker> order) {
        workers.forEach(worker -> worker.network.call(() -> order.accept(worker)));
    }

    private <T> List<T> ask(Function<SwarmWorker, T> question) {
        List<CompletableFuture<T>> pending = workers.stream()
                .map(worker -> worker.network.submit(() -> question.apply(worker)))
                .toList();
        return pending.stream().map(Network::await).toList();
    }
}
