package dev.backblast.testkit;

import dev.backblast.client.ClientListener;
import dev.backblast.game.Game;
import dev.backblast.game.World;
import dev.backblast.internal.bot.BotSpec;
import dev.backblast.internal.client.Commons;
import dev.backblast.internal.netcode.UserData;
import dev.backblast.internal.report.Measurements;
import dev.backblast.internal.report.Metrics;
import dev.backblast.internal.server.core.Room;
import dev.backblast.internal.server.core.ServerCore;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Ticks;
import dev.backblast.internal.text.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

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

    private final Venue venue;
    private final LoadedGame game;
    private final long seed;
    private final boolean allowRoomFailures;
    private final SplittableRandom seeds;
    private final Commons clientGame;
    private final List<TestBot> bots = new ArrayList<>();
    private final long startNanos;
    private long ticks;
    private long tickBaseNanos;
    private boolean closed;

    Match(Venue venue, LoadedGame game, long seed, boolean allowRoomFailures) {
        this.venue = venue;
        this.game = game;
        this.seed = seed;
        this.allowRoomFailures = allowRoomFailures;
        this.seeds = new SplittableRandom(~seed);
        this.clientGame = new Commons(game.factory());
        this.startNanos = venue.nowNanos();
        this.tickBaseNanos = startNanos;
    }

    /** A builder with a random seed, for use without {@link BackblastExtension}. Close what it starts. */
    public static MatchBuilder builder() {
        return new MatchBuilder(MatchBuilder.randomSeed(), unused -> {});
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

    /** A connect token for a client of your own. It is of use {@linkplain MatchBuilder#overUdp over UDP}. */
    public byte[] token(String room, String name) {
        return venue.token(new UserData(room, name)).toBytes();
    }

    public void advance(int tickCount) {
        // Real time has gone on while the test was busy, and that must not count as advancing.
        tickBaseNanos = Math.max(tickBaseNanos, venue.nowNanos() - Ticks.toNanos(ticks + 1, game.tickRate()));
        ticks += tickCount;
        venue.runUntil(tickBaseNanos + Ticks.toNanos(ticks, game.tickRate()));
        bots.forEach(bot -> bot.meter().timePassed(venue.nowNanos()));
        Optional<Throwable> failure = venue.onServer(server -> server.counters().lastRoomFailure());
        if (failure.isPresent() && !allowRoomFailures) {
            throw new AssertionError("the game's rules failed (seed " + seed + "): " + failure.get(), failure.get());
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
            if (left == 0) {
                throw new AssertionError(
                        "waited " + Durations.format(limit) + " in vain until " + what + " (seed " + seed + ")");
            }
            advance(1);
        }
    }

    /** Makes the present bots hold their fire for good, and advances until every shot under way has its outcome. */
    public void settle() {
        bots.forEach(bot -> bot.bot().settle());
        advanceUntil(
                "all shots have an outcome",
                PATIENCE,
                () -> bots.stream().allMatch(bot -> bot.bot().settled()));
    }

    /** Stops the server's thread for a time, from now. This does not advance. */
    public void pauseServer(Duration duration) {
        venue.pauseServer(duration.toNanos());
    }

    /** The names of the open rooms. */
    public List<String> rooms() {
        return venue.onServer(server -> server.rooms().stream().map(Room::name).toList());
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
        return measure(bots).get(name);
    }

    /** Every metric over all bots. A share, mean or percentile of no samples is NaN. */
    public Map<String, Double> metrics() {
        return measure(bots).asMap();
    }

    /** Forgets what was measured so far, as after a warm-up. */
    public void resetMetrics() {
        bots.forEach(bot -> bot.meter().reset());
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            venue.close();
        }
    }

    Venue venue() {
        return venue;
    }

    TestBot add(BotSpec spec, UserData userData, ClientListener listener) {
        TestBot bot = new TestBot(this, spec, venue.token(userData), seeds.nextLong(), listener, startNanos);
        bots.add(bot);
        return bot;
    }

    /** A share of a tick, so that bots which start together still tick at phases of their own. */
    long randomPhaseNanos() {
        return seeds.nextLong(Ticks.toNanos(1, game.tickRate()));
    }

    Metrics measure(List<TestBot> measured) {
        Measurements total = new Measurements();
        measured.forEach(bot -> bot.meter().addTo(total));
        return total.metrics();
    }

    WorldState world(String room) {
        Room.View view = venue.onServer(server -> find(server, room).inspect());
        return new WorldState(game.schema(), view.tick(), view.entities());
    }

    void edit(String room, Consumer<World> change) {
        venue.onServer(server -> {
            find(server, room).world().edit(change);
            return true;
        });
    }

    private String onlyRoom() {
        List<String> rooms = rooms();
        if (rooms.size() != 1) {
            throw new IllegalStateException(
                    "this needs exactly one open room, but there are " + rooms + "; ask a bot for its own");
        }
        return rooms.get(0);
    }

    private static Room find(ServerCore server, String name) {
        return server.rooms().stream()
                .filter(room -> room.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("the room '" + name + "' is closed"));
    }
}
