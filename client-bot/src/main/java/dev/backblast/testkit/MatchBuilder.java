package dev.backblast.testkit;

import dev.backblast.game.Game;
import dev.backblast.game.GameFactory;
import dev.backblast.internal.bot.Behaviors;
import dev.backblast.internal.connection.Key;
import dev.backblast.internal.connection.Netcode;
import dev.backblast.internal.harness.Harness;
import dev.backblast.internal.harness.LocalServer;
import dev.backblast.internal.harness.LoopbackServer;
import dev.backblast.internal.harness.UdpNetwork;
import dev.backblast.internal.report.Results;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.server.core.ServerSetup;
import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.server.launch.Games;
import dev.backblast.internal.server.launch.Setting;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.swarm.Progress;
import dev.backblast.internal.swarm.Swarm;
import dev.backblast.internal.swarm.plan.RunPlan;
import dev.backblast.internal.swarm.plan.Scenario;
import dev.backblast.internal.swarm.plan.ScenarioOptions;
import dev.backblast.internal.swarm.plan.ScenarioReader;
import dev.backblast.internal.swarm.plan.Shard;
import dev.backblast.internal.swarm.plan.Vocabulary;
import dev.backblast.internal.text.Names;
import dev.backblast.internal.udp.Transport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The server of a {@link Match}. Whatever is not set has the default of the flag of the same name. */
public final class MatchBuilder {
    private static final ServerSettings DEFAULTS = ServerSettings.DEFAULTS;

    private final Consumer<Match> onStart;
    private final long defaultSeed;
    private Optional<Long> seed = Optional.empty();
    private Configuration scenarioFlags = Configuration.EMPTY;
    private @Nullable GameFactory game;
    private String gameConfig = "";
    private int tickRate = DEFAULTS.tickRate();
    private OptionalInt snapshotRate = OptionalInt.empty();
    private int roomSize = DEFAULTS.roomSize();
    private OptionalInt maxPlayers = OptionalInt.empty();
    private Duration fireLeniency = DEFAULTS.fireLeniency();
    private OptionalInt inputBuffer = DEFAULTS.fixedBufferTicks();
    private Duration lagCompensation = DEFAULTS.lagCompensation();
    private boolean overUdp;
    private boolean allowRoomFailures;

    MatchBuilder(long seed, Consumer<Match> onStart) {
        this.defaultSeed = seed;
        this.onStart = onStart;
    }

    static long randomSeed() {
        return Integer.toUnsignedLong(new SecureRandom().nextInt());
    }

    public MatchBuilder seed(long value) {
        seed = Optional.of(value);
        return this;
    }

    /**
     * Plays a scenario file as the match advances. With the same seed and server settings, the match is the very run
     * that {@code simulate} made, and ends with the same metrics.
     *
     * @param flags that override the file, each as one word: {@code "--duration=40s"}
     */
    public MatchBuilder scenario(Path file, String... flags) {
        scenarioFlags = Configuration.EMPTY.with(ScenarioOptions.SCENARIO, List.of(file.toString()), "scenario");
        for (String flag : flags) {
            String[] parts = flag.split("=", 2);
            Setting<?> setting = Names.find("flag", parts[0], ScenarioOptions.ALL, Setting::flag);
            scenarioFlags = scenarioFlags.with(setting, List.of(parts.length == 2 ? parts[1] : ""), setting.flag());
        }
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
        maxPlayers = OptionalInt.of(players);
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
                maxPlayers.orElse(DEFAULTS.maxPlayers()),
                fireLeniency,
                inputBuffer,
                lagCompensation);
        LoadedGame loaded = load();
        Match match = scenarioFlags.isGiven(ScenarioOptions.SCENARIO)
                ? startScenario(settings, loaded)
                : new Match(
                        open(settings, loaded, seed.orElse(defaultSeed)),
                        null,
                        loaded,
                        seed.orElse(defaultSeed),
                        allowRoomFailures);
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
        new MoveCheck(load(), load(), seed.orElse(defaultSeed)).run(roomSize);
    }

    private Match startScenario(ServerSettings settings, LoadedGame loaded) {
        Behaviors behaviors =
                new Behaviors(loaded.name(), loaded.factory().getClass().getClassLoader());
        Scenario scenario = ScenarioReader.read(scenarioFlags, new Vocabulary(behaviors, loaded.scoreNames()));
        RunPlan plan = new RunPlan(
                scenario,
                loaded,
                Shard.WHOLE,
                seed.or(scenario::seed).orElse(defaultSeed),
                RunPlan.DEFAULT_JOINS_PER_SECOND);
        Harness harness = open(
                maxPlayers.isPresent()
                        ? settings
                        : settings.withRoomFor(scenario.stages().peak()),
                loaded,
                plan.seed());
        Swarm swarm = new Swarm(
                plan, harness, new Results(scenario.groupNames(), loaded.scoreNames()), Progress.silent(), () -> false);
        return new Match(harness, swarm, loaded, plan.seed(), allowRoomFailures);
    }

    private Harness open(ServerSettings settings, LoadedGame loaded, long chosenSeed) {
        if (!overUdp) {
            return Harness.virtual(settings, loaded, chosenSeed);
        }
        try {
            LocalServer server = LoopbackServer.start(new ServerSetup(
                    settings, loaded, Key.generate(new SecureRandom()), Netcode.DEFAULT_PROTOCOL_ID, chosenSeed));
            return Harness.local(List.of(new UdpNetwork(Transport.AUTO, "backblast-test-bots", true)), server);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private LoadedGame load() {
        return new LoadedGame(game != null ? game : Games.find(null, List.of()), tickRate, "game config", gameConfig);
    }
}
