package dev.backblast.internal.swarm;

import dev.backblast.client.ClientListener;
import dev.backblast.internal.bot.Bot;
import dev.backblast.internal.client.SharedGame;
import dev.backblast.internal.connection.ConnectToken;
import dev.backblast.internal.connection.UserData;
import dev.backblast.internal.harness.Harness;
import dev.backblast.internal.harness.Network;
import dev.backblast.internal.harness.RunningBot;
import dev.backblast.internal.harness.TokenSource;
import dev.backblast.internal.harness.UdpNetwork;
import dev.backblast.internal.measure.ChartFeed;
import dev.backblast.internal.measure.CorrectionRecorder;
import dev.backblast.internal.measure.Lateness;
import dev.backblast.internal.measure.MeasuredPeriod;
import dev.backblast.internal.measure.Measurements;
import dev.backblast.internal.measure.Meter;
import dev.backblast.internal.measure.Recorder;
import dev.backblast.internal.report.Coverage;
import dev.backblast.internal.report.Results;
import dev.backblast.internal.report.Timelines;
import dev.backblast.internal.swarm.plan.RunPlan;
import dev.backblast.internal.swarm.plan.Scenario;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One thread's share of a swarm: its seats, and what their bots have measured. Its network's thread owns it. */
final class SwarmWorker {
    private static final int SEAT_BITS = 20;
    private static final int GENERATION_BITS = 20;
    /** One correction is shown, so a few bots are enough to film. */
    private static final int FILMED_SEATS = 64;
    /** Joins that were not needed are saved up for no longer than this, so that they never come in a burst. */
    private static final double SAVED_SECONDS = 0.05;

    private static final ClientListener DEAF = new ClientListener() {};

    /**
     * How the seats stand.
     *
     * @param joining wanted, and neither playing nor refused
     * @param unanswered those of the joining whose very first attempt is still to end
     * @param occupied in any state but empty
     * @param broken whether the generator itself, or the game's code in it, cannot go on
     */
    record Census(int playing, int joining, int unanswered, int refused, int occupied, boolean broken) {
        static final Census NONE = new Census(0, 0, 0, 0, 0, false);

        Census plus(Census other) {
            return new Census(
                    playing + other.playing,
                    joining + other.joining,
                    unanswered + other.unanswered,
                    refused + other.refused,
                    occupied + other.occupied,
                    broken || other.broken);
        }
    }

    private final Network network;
    private final Harness harness;
    private final SharedGame game;
    private final int runNumber;
    private final Results results;
    private final MeasuredPeriod period = new MeasuredPeriod();

    /** What each group's bots have seen since {@link #takeRecent}, measured or not: for progress and charts. */
    private final Map<String, ChartFeed> feeds = new LinkedHashMap<>();

    private final ChartFeed generatorFeed = new ChartFeed(period);
    private final Recorder generator = generatorFeed.newRecorder();
    private final @Nullable Lateness lateness;
    private final List<Seat> seats = new ArrayList<>();
    private final double joinsPerSecond;
    private double joinsAllowed = 1;

    /** While a seat waits for its first turn, none gets a second. Retries could otherwise take every turn for ever. */
    private boolean newcomersWait;

    private long lastStepNanos;
    private OptionalLong startNanos = OptionalLong.empty();
    private boolean broken;
    private @Nullable Throwable failure;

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
        int playing = 0;
        int joining = 0;
        int unanswered = 0;
        int unasked = 0;
        int refused = 0;
        int occupied = 0;
        for (Seat seat : seats) {
            boolean wanted = seat.index() < population && !broken;
            try {
                seat.step(nowNanos, wanted);
            } catch (IOException e) {
                results.failGenerator(String.valueOf(e.getMessage()));
                broken = true;
            }
            playing += seat.isPlaying() ? 1 : 0;
            refused += seat.wasRefused() ? 1 : 0;
            joining += wanted && !seat.isPlaying() && !seat.wasRefused() ? 1 : 0;
            unanswered += wanted && !seat.wasAnswered() ? 1 : 0;
            unasked += wanted && !seat.hasAsked() ? 1 : 0;
            occupied += seat.isEmpty() ? 0 : 1;
        }
        newcomersWait = unasked > 0;
        return new Census(playing, joining, unanswered, refused, occupied, broken);
    }

    void startRun(long warmupNanos, long durationNanos) {
        startNanos = OptionalLong.of(lastStepNanos);
        feeds.values().forEach(feed -> feed.start(lastStepNanos));
        generatorFeed.start(lastStepNanos);
        period.set(lastStepNanos + warmupNanos, lastStepNanos + durationNanos);
        seats.forEach(seat -> seat.startRun(lastStepNanos));
    }

    void endRun() {
        period.endBy(lastStepNanos);
    }

    void hurry() {
        seats.forEach(seat -> seat.hurry(lastStepNanos));
    }

    /** What was seen in a second of the run that has just ended, and what was learnt in it of earlier ones. */
    List<Timelines.Sample> takeRecent(long second) {
        List<Timelines.Sample> samples = new ArrayList<>();
        feeds.forEach((group, feed) -> feed.collect(second, into(samples, group)));
        generatorFeed.collect(second, into(samples, null));
        return samples;
    }

    /** What was learnt of the run after its last second. */
    List<Timelines.Sample> takeLate(long lastSecond) {
        List<Timelines.Sample> samples = new ArrayList<>();
        feeds.forEach((group, feed) -> feed.collectDated(lastSecond, into(samples, group)));
        return samples;
    }

    private static BiConsumer<Long, Measurements> into(List<Timelines.Sample> samples, @Nullable String group) {
        return (second, measured) -> samples.add(new Timelines.Sample(group, second, measured));
    }

    Map<String, RunningBot> bots() {
        Map<String, RunningBot> bots = new LinkedHashMap<>();
        seats.forEach(seat -> seat.running().ifPresent(bot -> bots.put(seat.name(), bot)));
        return bots;
    }

    /** The sum of the bots that have left and those still here. */
    Measurements measured() {
        Measurements total = results.overall().total();
        seats.forEach(seat -> seat.measured().ifPresent(total::add));
        return total;
    }

    Results finish() {
        seats.forEach(Seat::retire);
        results.generator().add(generator.measurements());
        return results;
    }

    Network network() {
        return network;
    }

    Results results() {
        return results;
    }

    /** When the stages began, once they have. */
    OptionalLong startNanos() {
        return startNanos;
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

    /** Seats are numbered over all shards, so no two bots of a run share a client id. One that comes back keeps its own. */
    CompletableFuture<ConnectToken> requestToken(Scenario.Place place, int generation, String name) {
        long id = ((long) runNumber << SEAT_BITS | place.index()) << GENERATION_BITS
                | (generation & (1 << GENERATION_BITS) - 1);
        boolean nameFits = name.getBytes(StandardCharsets.UTF_8).length <= UserData.MAX_TEXT_BYTES;
        UserData userData = place.group().wish().named(nameFits ? name : "bot-" + place.index());
        return harness.tokens()
                .issue(new TokenSource.Request(
                        id & Long.MAX_VALUE, userData, place.group().name(), place.turn()));
    }

    RunningBot start(Scenario.Place place, String name, ConnectToken token, long seed, Recorder recorder, long atNanos)
            throws IOException {
        Meter meter = new Meter(
                recorder, place.index() < FILMED_SEATS ? new CorrectionRecorder(name, recorder, results::offer) : null);
        harness.offerToFilm(meter, name);
        RunningBot bot = new RunningBot(
                network,
                token.servers(),
                lateness,
                sink -> new Bot(place.group().bot(), game, token, seed, DEAF, meter, sink, atNanos));
        bot.onFailure(this::botFailed);
        return bot;
    }

    /** What the game's code has thrown in a bot, if anything. It ends the run. */
    Optional<Throwable> failure() {
        return Optional.ofNullable(failure);
    }

    private void botFailed(Throwable cause) {
        if (failure == null) {
            failure = cause;
            LoggerFactory.getLogger(Swarm.class).error("A bot failed", cause);
        }
        results.failBot(cause);
        broken = true;
    }
}
