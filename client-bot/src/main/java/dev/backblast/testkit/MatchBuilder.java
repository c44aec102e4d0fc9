package dev.backblast.testkit;

import dev.backblast.game.Game;
import dev.backblast.game.GameFactory;
import dev.backblast.internal.files.Games;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.sim.LoadedGame;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The server of a {@link Match}. Whatever is not set has the default of the flag of the same name. */
public final class MatchBuilder {
    private static final ServerSettings DEFAULTS = ServerSettings.DEFAULTS;

    private final Consumer<Match> onStart;
    private long seed;
    private @Nullable GameFactory game;
    private String gameConfig = "";
    private int tickRate = DEFAULTS.tickRate();
    private OptionalInt snapshotRate = OptionalInt.empty();
    private int roomSize = DEFAULTS.roomSize();
    private int maxPlayers = DEFAULTS.maxPlayers();
    private Duration fireLeniency = DEFAULTS.fireLeniency();
    private OptionalInt inputBuffer = DEFAULTS.fixedBufferTicks();
    private Duration lagCompensation = DEFAULTS.lagCompensation();
    private boolean overUdp;
    private boolean allowRoomFailures;

    MatchBuilder(long seed, Consumer<Match> onStart) {
        this.seed = seed;
        this.onStart = onStart;
    }

    static long randomSeed() {
        return Integer.toUnsignedLong(new SecureRandom().nextInt());
    }

    public MatchBuilder seed(long value) {
        seed = value;
        return this;
    }

    public MatchBuilder game(GameFactory factory) {
        game = factory;
        return this;
    }

    /** Picks a game from the class path by name. */
    public MatchBuilder game(String name) {
        return game(Games.find(name, List.of()));
    }

    /** Gives the game the text of its TOML file. */
    public MatchBuilder gameConfig(String toml) {
        gameConfig = toml;
        return this;
    }

    public MatchBuilder tickRate(int perSecond) {
        tickRate = perSecond;
        return this;
    }

    public MatchBuilder snapshotRate(int perSecond) {
        snapshotRate = OptionalInt.of(perSecond);
        return this;
    }

    public MatchBuilder roomSize(int players) {
        roomSize = players;
        return this;
    }

    public MatchBuilder maxPlayers(int players) {
        maxPlayers = players;
        return this;
    }

    public MatchBuilder fireLeniency(Duration leniency) {
        fireLeniency = leniency;
        return this;
    }

    /** Fixes every input buffer at a depth beyond the median arrival. */
    public MatchBuilder inputBuffer(int ticks) {
        inputBuffer = OptionalInt.of(ticks);
        return this;
    }

    public MatchBuilder lagCompensation(Duration most) {
        lagCompensation = most;
        return this;
    }

    /** Runs in real time, over loopback UDP on a free port. The seed then no longer fixes the timing. */
    public MatchBuilder overUdp() {
        overUdp = true;
        return this;
    }

    /** Lets an exception in the rules close its room, as in production, rather than fail the test. */
    public MatchBuilder allowRoomFailures() {
        allowRoomFailures = true;
        return this;
    }

    /** Starts a server. A builder may start several. */
    public Match start() {
        ServerSettings settings = new ServerSettings(
                tickRate,
                snapshotRate.orElse(Math.min(tickRate, DEFAULTS.snapshotRate())),
                roomSize,
                maxPlayers,
                fireLeniency,
                inputBuffer,
                lagCompensation);
        LoadedGame loaded = load();
        Venue venue = overUdp ? new UdpVenue(settings, loaded, seed) : new VirtualVenue(settings, loaded, seed);
        Match match = new Match(venue, loaded, seed, allowRoomFailures);
        onStart.accept(match);
        return match;
    }

    /**
     * Plays the game for a while with random inputs, and checks that {@link Game#move} and {@link Game#perform} give on
     * a client what they gave on the server.
     *
     * @throws AssertionError naming the field that differs, is out of range, or is hidden from clients
     */
    public void checkMove() {
        new MoveCheck(load(), load(), seed).run(roomSize);
    }

    private LoadedGame load() {
        return new LoadedGame(game != null ? game : Games.find(null, List.of()), tickRate, "game config", gameConfig);
    }
}
