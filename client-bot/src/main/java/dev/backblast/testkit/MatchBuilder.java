package dev.backblast.testkit;

import dev.backblast.game.Game;
import dev.backblast.game.GameFactory;
import dev.backblast.internal.connection.Key;
import dev.backblast.internal.harness.Harness;
import dev.backblast.internal.harness.LocalServer;
import dev.backblast.internal.harness.LoopbackServer;
import dev.backblast.internal.harness.UdpNetwork;
import dev.backblast.internal.server.core.Result;
import dev.backblast.internal.server.core.ServerSetup;
import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.server.launch.GameFiles;
import dev.backblast.internal.server.launch.GameOptions;
import dev.backblast.internal.server.launch.Games;
import dev.backblast.internal.server.launch.ServerLibraries;
import dev.backblast.internal.server.launch.Setting;
import dev.backblast.internal.server.launch.WebOptions;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.swarm.plan.Scenario;
import dev.backblast.internal.swarm.plan.ScenarioOptions;
import dev.backblast.internal.swarm.plan.ScenarioReader;
import dev.backblast.internal.text.Names;
import dev.backblast.internal.udp.SocketDriver;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The server of a {@link Match}. Whatever is not set has the default of the flag of the same name. */
public final class MatchBuilder {
    /** The test whose parameter this is, which closes its matches. Others stay open, as later tests may share them. */
    private final @Nullable StartedMatches owner;

    private final long seedOutsideTests = randomSeed();

    private Optional<Long> seed = Optional.empty();
    private Configuration scenarioFlags = Configuration.EMPTY;
    private @Nullable GameFactory game;
    private String gameConfig = "";
    private Configuration settings = Configuration.EMPTY;
    private final Map<String, String> modes = new TreeMap<>();
    private final GameFiles files = new GameFiles();
    private Consumer<Result> sink = ServerSetup.NO_SINK;
    private boolean overUdp;
    private boolean allowRoomFailures;

    MatchBuilder(@Nullable StartedMatches owner) {
        this.owner = owner;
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
        scenarioFlags = Configuration.EMPTY.with(ScenarioOptions.SCENARIO, file);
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

    /** Gives that config and those of the modes a file that they name, for {@link dev.backblast.game.Config#file}. */
    public MatchBuilder gameFile(String name, byte[] content) {
        files.add(name, content);
        return this;
    }

    public MatchBuilder tickRate(int perSecond) {
        return set(GameOptions.TICK_RATE, perSecond);
    }

    public MatchBuilder snapshotRate(int perSecond) {
        return set(GameOptions.SNAPSHOT_RATE, perSecond);
    }

    public MatchBuilder roomSize(int players) {
        return set(GameOptions.ROOM_SIZE, players);
    }

    public MatchBuilder maxPlayers(int players) {
        return set(GameOptions.MAX_PLAYERS, players);
    }

    public MatchBuilder fireLeniency(Duration leniency) {
        return set(GameOptions.FIRE_LENIENCY, leniency);
    }

    /** Fixes every input buffer at a depth beyond the median arrival. */
    public MatchBuilder inputBuffer(int ticks) {
        return set(GameOptions.INPUT_BUFFER, ticks);
    }

    public MatchBuilder lagCompensation(Duration most) {
        return set(GameOptions.LAG_COMPENSATION, most);
    }

    /** Whether a link that cannot carry all snapshots is sent fewer. */
    public MatchBuilder snapshotPacing(boolean on) {
        return set(GameOptions.SNAPSHOT_PACING, on);
    }

    public MatchBuilder maxRewind(Duration most) {
        return set(GameOptions.MAX_REWIND, most);
    }

    public MatchBuilder rejoinGrace(Duration grace) {
        return set(GameOptions.REJOIN_GRACE, grace);
    }

    /** Adds a mode that bots may ask for, with the text of its TOML config. */
    public MatchBuilder mode(String name, String toml) {
        modes.put(name, toml);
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
        ServerLibraries.requireForCore();
        LoadedGame loaded = load();
        loaded.warnings().forEach(LoggerFactory.getLogger(Match.class)::warn);
        ClassLoader loader = loaded.factory().getClass().getClassLoader();
        Optional<Scenario> scenario = scenarioFlags
                .find(ScenarioOptions.SCENARIO)
                .map(file -> ScenarioReader.read(scenarioFlags, loaded, loader));
        Configuration roomy = scenario.map(
                        run -> GameOptions.withRoomFor(run.stages().peak(), settings))
                .orElse(settings);
        long chosenSeed = seed.or(() -> scenario.flatMap(Scenario::seed)).orElseGet(this::defaultSeed);
        Match match = new Match(
                GameOptions.serverSetup(roomy, loaded, modes, files, chosenSeed).withResults(sink),
                overUdp
                        ? setup -> overLoopback(
                                setup, scenario.filter(Scenario::usesWeb).isPresent())
                        : Harness::virtual,
                scenario.orElse(null),
                allowRoomFailures,
                test().keepsReplays);
        test().add(match, owner != null);
        return match;
    }

    /**
     * Plays the game for a while with random inputs, and checks that {@link Game#move} and {@link Game#perform} give on
     * a client what they gave on the server.
     *
     * @throws AssertionError naming the field that differs, is out of range, or is hidden from clients
     */
    public void checkMove() {
        new MoveCheck(load(), load(), seed.orElseGet(this::defaultSeed)).run(settings.get(GameOptions.ROOM_SIZE));
    }

    /** Hands the results to a sink as well, for this project's own tests. */
    MatchBuilder sink(Consumer<Result> other) {
        sink = other;
        return this;
    }

    private MatchBuilder set(Setting<?> setting, Object value) {
        settings = settings.with(setting, value);
        return this;
    }

    /** Asked at each start, since a builder may outlive the test that made it. */
    private StartedMatches test() {
        return owner != null
                ? owner
                : StartedMatches.ofRunningTest().orElseGet(() -> new StartedMatches(seedOutsideTests, false));
    }

    /** The matches of a test's own builders each have another seed, as they would outside a test. */
    private long defaultSeed() {
        return test().testSeed + (owner != null ? 0 : test().count());
    }

    private static Harness overLoopback(ServerSetup setup, boolean withWeb) {
        Configuration hosting = withWeb ? Configuration.EMPTY.with(WebOptions.WEB, "127.0.0.1:0") : Configuration.EMPTY;
        ServerLibraries.require(hosting);
        LocalServer host = new LoopbackServer(setup, Key.generate(new SecureRandom()), hosting);
        return Harness.local(host, List.of(new UdpNetwork(SocketDriver.AUTO, "backblast-test-bots", true)));
    }

    private LoadedGame load() {
        return GameOptions.loadGame(settings, game, gameConfig, files);
    }
}
