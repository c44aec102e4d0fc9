package dev.backblast.internal.swarm;

import dev.backblast.internal.client.SharedGame;
import dev.backblast.internal.harness.Harness;
import dev.backblast.internal.harness.Network;
import dev.backblast.internal.harness.UdpNetwork;
import dev.backblast.internal.measure.ChartFeed;
import dev.backblast.internal.measure.Lateness;
import dev.backblast.internal.measure.MeasuredPeriod;
import dev.backblast.internal.measure.Measurements;
import dev.backblast.internal.measure.Recorder;
import dev.backblast.internal.report.Coverage;
import dev.backblast.internal.report.Results;
import dev.backblast.internal.swarm.plan.RunPlan;
import dev.backblast.internal.swarm.plan.Scenario;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One thread's share of a swarm: its seats, and what their bots have measured. Its network's thread owns it. */
final class SwarmWorker {
    /** Joins that were not needed are saved up for no longer than this, so that they never come in a burst. */
    private static final double SAVED_SECONDS = 0.05;

    final Network network;
    final Harness harness;
    final SharedGame game;
    final int runNumber;
    final Results results;
    final MeasuredPeriod period = new MeasuredPeriod();

    /** What each group's bots have seen since {@link #takeRecent}, measured or not: for progress and charts. */
    private final Map<String, ChartFeed> feeds = new LinkedHashMap<>();

    private final ChartFeed generatorFeed = new ChartFeed(period);
    private final Recorder generator = generatorFeed.newRecorder();
    final @Nullable Lateness lateness;
    final List<Seat> seats = new ArrayList<>();
    private final double joinsPerSecond;
    private double joinsAllowed = 1;

    /** While a seat waits for its first turn, none gets a second. Retries could otherwise take every turn for ever. */
    private boolean newcomersWait;

    private long lastStepNanos;

    /** When the stages began, once they have. */
    OptionalLong startNanos = OptionalLong.empty();

    /** What the game's code has thrown in a bot, or what the generator has run out of. It ends the run. */
    @Nullable
    Throwable failure;

    SwarmWorker(RunPlan plan, Harness harness, int thread, SharedGame game, int runNumber, long nowNanos) {
        int threads = harness.networks().size();
        this.network = harness.networks().get(thread);
        this.harness = harness;
        this.game = game;
        this.runNumber = runNumber;
        results = new Results(List.of(), List.of(), Coverage.of(plan.scenario().thresholds()));
        plan.scenario().groupNames().forEach(group -> feeds.put(group, new ChartFeed(period)));
        lateness = network instanceof UdpNetwork ? new Lateness(generator) : null;
        joinsPerSecond = (double) plan.joinsPerSecond() / threads;
        lastStepNanos = nowNanos;
        // A bot's luck depends on the run's seed and its seat, and not on how seats are split over shards or threads.
        long seed = new SplittableRandom(plan.seed()).nextLong();
        List<Scenario.Place> places = plan.scenario().places(plan.shard());
        for (int i = thread; i < places.size(); i += threads) {
            seats.add(new Seat(this, places.get(i), seed + places.get(i).index()));
        }
    }

    /** Brings the seats closer to a population, which counts the seats of all workers and shards. */
    Census step(long nowNanos, int population) {
        long stepNanos = nowNanos - lastStepNanos;
        lastStepNanos = nowNanos;
        joinsAllowed = Math.min(1 + joinsPerSecond * SAVED_SECONDS, joinsAllowed + joinsPerSecond * stepNanos / 1e9);
        Census census = new Census();
        for (Seat seat : seats) {
            boolean wanted = seat.place.index() < population && failure == null;
            try {
                seat.step(nowNanos, wanted);
            } catch (UncheckedIOException e) {
                results.failGenerator(String.valueOf(e.getMessage()));
                failure = failure == null ? e : failure;
            }
            seat.countIn(census, wanted);
        }
        newcomersWait = census.unasked > 0;
        census.broken = failure != null;
        return census;
    }

    void startRun(long warmupNanos, long durationNanos) {
        startNanos = OptionalLong.of(lastStepNanos);
        feeds.values().forEach(feed -> feed.start(lastStepNanos));
        generatorFeed.start(lastStepNanos);
        period.set(lastStepNanos + warmupNanos, lastStepNanos + durationNanos);
        seats.forEach(seat -> seat.startRun(lastStepNanos));
    }

    /** What was seen in a second of the run that has just ended, and what was learnt in it of earlier ones. */
    List<ChartFeed.Sample> takeRecent(long second) {
        List<ChartFeed.Sample> samples = new ArrayList<>();
        feeds.forEach((group, feed) -> feed.collect(group, second, samples));
        generatorFeed.collect(null, second, samples);
        return samples;
    }

    /** What was learnt of the run after its last second. */
    List<ChartFeed.Sample> takeLate(long lastSecond) {
        List<ChartFeed.Sample> samples = new ArrayList<>();
        feeds.forEach((group, feed) -> feed.collectDated(group, lastSecond, samples));
        return samples;
    }

    /** The sum of the bots that have left and those still here. */
    Measurements measured() {
        Measurements total = results.overall().total();
        seats.forEach(seat -> seat.addMeasuredTo(total));
        return total;
    }

    Results finish() {
        seats.forEach(Seat::retire);
        results.generator().add(generator.measurements());
        return results;
    }

    /** Whether a seat may start to join now, for the first time or {@code again}. */
    boolean admit(boolean again) {
        if (joinsAllowed < 1 || (again && newcomersWait)) {
            return false;
        }
        joinsAllowed--;
        return true;
    }

    Recorder newRecorder(String group) {
        return Objects.requireNonNull(feeds.get(group)).newRecorder();
    }

    void botFailed(Throwable cause) {
        if (failure == null) {
            failure = cause;
            LoggerFactory.getLogger(Swarm.class).error("A bot failed", cause);
        }
        results.failBot(cause);
    }
}
