package dev.backblast.testkit;

import dev.backblast.client.ClientListener;
import dev.backblast.client.ClientState;
import dev.backblast.game.Game;
import dev.backblast.game.World;
import dev.backblast.internal.bot.Bot;
import dev.backblast.internal.bot.BotSpec;
import dev.backblast.internal.client.SharedGame;
import dev.backblast.internal.connection.ConnectToken;
import dev.backblast.internal.connection.UserData;
import dev.backblast.internal.harness.Harness;
import dev.backblast.internal.harness.LocalServer;
import dev.backblast.internal.harness.Network;
import dev.backblast.internal.harness.RunningBot;
import dev.backblast.internal.measure.ChartFeed;
import dev.backblast.internal.measure.MeasuredPeriod;
import dev.backblast.internal.measure.Measurements;
import dev.backblast.internal.measure.Meter;
import dev.backblast.internal.measure.Metrics;
import dev.backblast.internal.server.core.ServerCore;
import dev.backblast.internal.server.core.ServerCounters;
import dev.backblast.internal.server.core.ServerSetup;
import dev.backblast.internal.server.core.room.Room;
import dev.backblast.internal.server.core.room.RoomView;
import dev.backblast.internal.server.record.RecentRecordings;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Ticks;
import dev.backblast.internal.swarm.Progress;
import dev.backblast.internal.swarm.Swarm;
import dev.backblast.internal.swarm.plan.RunPlan;
import dev.backblast.internal.swarm.plan.Scenario;
import dev.backblast.internal.swarm.plan.Shard;
import dev.backblast.internal.text.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A real server and real bots, which a test advances and inspects. One thread uses it, and bots run only while that
 * thread advances it.
 *
 * <pre>{@code
 * TestBot bot = match.bot().behavior("gunner").link("lte").join();
 * match.advance(Duration.ofSeconds(30));
 * match.settle();
 * assertThat(bot.metric("shots_ghost")).isZero();
 * }</pre>
 */
public final class Match implements AutoCloseable {
    /** Longer than a token's timeout, so that a wait for a lost connection ends by itself. */
    static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Harness harness;
    private final LocalServer server;

    /** Read on the server's thread, or once that has stopped. */
    private final ServerCounters counters;

    private final @Nullable Swarm scenario;
    private final MeasuredPeriod period = new MeasuredPeriod();
    private final ChartFeed uncharted = new ChartFeed(period);
    private final LoadedGame game;
    private final long seed;
    private final boolean allowRoomFailures;
    private final SplittableRandom seeds;
    private final SharedGame clientGame;
    private final List<TestBot> bots = new ArrayList<>();
    private final List<String> results = new CopyOnWriteArrayList<>();
    private final RecentRecordings replay = new RecentRecordings(FailureReplay.KEPT);
    private final long startNanos;

    /** Far from the small ids that a test may choose. */
    private long clientIds = 1L << 32;

    private long ticks;
    private long tickBaseNanos;
    private long pausedUntilNanos = Long.MIN_VALUE;
    private volatile boolean closed;
    private @Nullable Throwable toldFailure;

    Match(
            ServerSetup given,
            Function<ServerSetup, Harness> opener,
            @Nullable Scenario toPlay,
            boolean allowRoomFailures,
            boolean keepsReplay) {
        this.allowRoomFailures = allowRoomFailures;
        game = given.game();
        seed = given.seed();
        ServerSetup setup = given.withResults(given.results().andThen(result -> results.add(result.text())));
        harness = keepsReplay
                ? new Harness.Filming(replay, FailureReplay.MAX_BOTS).open(setup, opener)
                : opener.apply(setup);
        server = Objects.requireNonNull(harness.server());
        counters = server.ask(ServerCore::counters);
        scenario = toPlay == null
                ? null
                : start(new RunPlan(toPlay, game, Shard.WHOLE, seed, RunPlan.DEFAULT_JOINS_PER_SECOND), harness);
        seeds = new SplittableRandom(~seed);
        clientGame = new SharedGame(game.factory());
        startNanos = harness.nowNanos();
        tickBaseNanos = startNanos;
        period.set(startNanos, Long.MAX_VALUE);
    }

    /**
     * A builder with a random seed. Close what it starts. In a test that has {@link BackblastExtension}, the seeds follow
     * from the test's, and a failure names them and leaves a replay.
     */
    public static MatchBuilder builder() {
        return new MatchBuilder(null);
    }

    public long seed() {
        return seed;
    }

    /** The server's game. */
    public Game game() {
        return game.game();
    }

    /** The ticks advanced so far. */
    public long ticks() {
        return ticks;
    }

    /** Describes a bot to add. */
    public BotBuilder bot() {
        return new BotBuilder(this, clientGame, game.factory());
    }

    /** The bots of the {@linkplain MatchBuilder#scenario scenario} that are connected now, by their names in reports. */
    public Map<String, TestBot> scenarioBots() {
        Map<String, TestBot> present = new LinkedHashMap<>();
        requireScenario().bots().forEach((name, bot) -> present.put(name, new TestBot(this, bot, null)));
        return present;
    }

    /** Advances until the {@linkplain MatchBuilder#scenario scenario} is over, and all its bots have left. */
    public void finishScenario() {
        while (!requireScenario().isOver()) {
            advance(1);
        }
    }

    /** A connect token for a client of your own. It is of use {@linkplain MatchBuilder#overUdp over UDP}. */
    public byte[] token(String room, String name) {
        return harness.token(newClientId(), new UserData(room, name)).toBytes();
    }

    public void advance(int tickCount) {
        if (tickCount < 0) {
            throw new IllegalArgumentException("a match cannot advance by " + tickCount + " ticks");
        }
        // Real time has gone on while the test was busy, and that must not count as advancing.
        tickBaseNanos = Math.max(tickBaseNanos, harness.nowNanos() - Ticks.toNanos(ticks + 1, game.tickRate()));
        ticks += tickCount;
        long endNanos = tickBaseNanos + Ticks.toNanos(ticks, game.tickRate());
        if (scenario != null) {
            scenario.runUntil(endNanos);
            scenario.failure().ifPresent(cause -> {
                throw new AssertionError("a bot of the scenario failed (seed " + seed + "): " + cause, cause);
            });
        }
        harness.runUntil(endNanos);
        bots.forEach(bot -> bot.bot().meter().countTime(harness.nowNanos()));
        // Over UDP a paused server would not answer, and the bots would stand still until it did.
        if (!allowRoomFailures && harness.nowNanos() >= pausedUntilNanos) {
            server.ask(core -> Optional.ofNullable(counters.lastRoomFailure)).ifPresent(this::failByRules);
        }
    }

    public void advance(Duration duration) {
        advance(Ticks.covering(duration, game.tickRate()));
    }

    /**
     * Advances a tick at a time until a condition holds.
     *
     * @param what the condition in words, for the failure
     * @throws AssertionError if it does not hold within the limit
     */
    public void advanceUntil(String what, Duration limit, BooleanSupplier condition) {
        for (int left = Ticks.covering(limit, game.tickRate()); !condition.getAsBoolean(); left--) {
            if (left <= 0) {
                throw new AssertionError(
                        "waited " + Durations.format(limit) + " in vain until " + what + " (seed " + seed + ")");
            }
            advance(1);
        }
    }

    /** Makes the present bots hold their fire for good, and advances until every shot under way has its outcome. */
    public void settle() {
        Stream<TestBot> ofScenario = scenario == null ? Stream.empty() : scenarioBots().values().stream();
        List<Bot> present =
                Stream.concat(bots.stream(), ofScenario).map(TestBot::bot).toList();
        present.forEach(Bot::settle);
        advanceUntil(
                "all shots have an outcome", PATIENCE, () -> present.stream().allMatch(Bot::settled));
    }

    /** Stops the server's thread for a time, from now. This does not advance. */
    public void pauseServer(Duration duration) {
        server.pause(duration.toNanos());
        pausedUntilNanos = harness.nowNanos() + duration.toNanos();
    }

    /** The names of the open rooms. */
    public List<String> rooms() {
        return roomsThat(room -> room.world().closeReason().isEmpty());
    }

    /** What the rooms' rules have {@linkplain World#report reported} so far, oldest first. */
    public List<String> results() {
        return List.copyOf(results);
    }

    /** A copy of the server's world, when there is one room. {@link TestBot#world} serves when there are more. */
    public WorldState world() {
        return world(onlyRoom());
    }

    /** Changes the server's world as its rules could, when there is one room. */
    public void edit(Consumer<World> change) {
        edit(onlyRoom(), change);
    }

    /** One metric over all bots, named as in a threshold: {@code shots_ghost}, {@code rtt_ms.p99}. */
    public double metric(String name) {
        return measure().get(name);
    }

    /** Every metric over all bots. A share, mean or percentile of no samples is NaN. */
    public Map<String, Double> metrics() {
        return measure().asMap();
    }

    /** Forgets what was measured so far, as after a warm-up. A scenario's bots keep to its own warm-up. */
    public void resetMetrics() {
        bots.forEach(bot -> bot.measured().clear());
        period.set(harness.nowNanos(), Long.MAX_VALUE);
    }

    /** Ends the rooms. As in an advance, an exception in their rules fails the test. */
    @Override
    @SuppressWarnings("ReferenceEquality") // Whether it is the very failure that the test has heard of.
    public void close() {
        stop();
        if (!allowRoomFailures && counters.lastRoomFailure != null && counters.lastRoomFailure != toldFailure) {
            failByRules(counters.lastRoomFailure);
        }
    }

    void stop() {
        if (!closed) {
            closed = true;
            harness.close();
        }
    }

    boolean isClosed() {
        return closed;
    }

    Harness harness() {
        return harness;
    }

    RecentRecordings replay() {
        return replay;
    }

    long newClientId() {
        return ++clientIds;
    }

    /** Advances until a bot is playing. */
    TestBot awaitJoin(TestBot bot) {
        BooleanSupplier isOver = () -> bot.state() == ClientState.ENDED || bot.hasDrawn();
        while (!isOver.getAsBoolean()) {
            double progress = bot.progress(); // A large map on a thin link may take any time.
            advanceUntil("a bot has joined", PATIENCE, () -> isOver.getAsBoolean() || bot.progress() != progress);
        }
        if (bot.state() == ClientState.ENDED) {
            throw new AssertionError("a bot could not join (seed " + seed + "): " + bot.endReason());
        }
        return bot;
    }

    TestBot add(BotSpec spec, SharedGame botsGame, long clientId, UserData userData, ClientListener listener) {
        ConnectToken token = harness.token(clientId, userData);
        long botSeed = seeds.nextLong();
        // Bots that start together still tick at phases of their own.
        long atNanos = harness.nowNanos() + seeds.nextLong(Ticks.toNanos(1, game.tickRate()));
        Meter meter = new Meter(uncharted.newRecorder(), null);
        harness.offerToFilm(meter, userData.name());
        Network network = harness.networks().get(0);
        RunningBot running = network.ask(() -> new RunningBot(
                network, token, null, sink -> new Bot(spec, botsGame, token, botSeed, listener, meter, sink, atNanos)));
        running.order(bot -> bot.startRun(startNanos));
        bots.add(new TestBot(this, running, () -> add(spec, botsGame, clientId, userData, listener)));
        return bots.get(bots.size() - 1);
    }

    WorldState world(String room) {
        RoomView view = server.ask(core -> find(core, room).inspect());
        return new WorldState(view.game().layout(), view.tick(), view.entities());
    }

    void edit(String room, Consumer<World> change) {
        server.ask(core -> {
            core.edit(find(core, room), change);
            return true;
        });
    }

    private void failByRules(Throwable failure) {
        toldFailure = failure;
        throw new AssertionError("the game's rules failed (seed " + seed + "): " + failure, failure);
    }

    private static Swarm start(RunPlan plan, Harness harness) {
        return new Swarm(plan, harness, plan.newResults(), Progress.silent(), () -> false);
    }

    private Metrics measure() {
        Measurements total = scenario == null ? new Measurements() : scenario.measured();
        bots.forEach(bot -> total.add(bot.measured()));
        return metricsOf(total);
    }

    /** The game's scores are there even before a bot has joined. */
    Metrics metricsOf(Measurements measured) {
        game.scoreNames().forEach(score -> measured.scored(score, 0));
        return measured.metrics();
    }

    private Swarm requireScenario() {
        if (scenario == null) {
            throw new IllegalStateException("this match has no scenario; give the builder one");
        }
        return scenario;
    }

    private List<String> roomsThat(Predicate<Room> test) {
        return server.ask(
                core -> core.rooms().stream().filter(test).map(Room::name).toList());
    }

    /** With no room open, one that its rules have just closed will do, so that a test can read how it ended. */
    private String onlyRoom() {
        List<String> open = rooms();
        List<String> rooms = open.isEmpty() ? roomsThat(any -> true) : open;
        if (rooms.size() != 1) {
            throw new IllegalStateException(
                    "this needs exactly one open room, but there are " + rooms + "; ask a bot for its own");
        }
        return rooms.get(0);
    }

    /** A room that its rules have closed lingers for a while, and a new one may have its name by then. */
    private static Room find(ServerCore server, String name) {
        return server.rooms().stream()
                .filter(room -> room.name().equals(name))
                .reduce((older, newer) -> newer)
                .orElseThrow(() -> new IllegalStateException("the room '" + name + "' is closed"));
    }
}
