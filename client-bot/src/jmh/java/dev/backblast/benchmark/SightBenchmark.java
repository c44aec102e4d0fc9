package dev.backblast.benchmark;

import dev.backblast.client.ClientListener;
import dev.backblast.client.ClientOptions;
import dev.backblast.internal.bot.Behaviors;
import dev.backblast.internal.bot.Bot;
import dev.backblast.internal.bot.BotSpec;
import dev.backblast.internal.client.SharedGame;
import dev.backblast.internal.connection.ConnectToken;
import dev.backblast.internal.connection.UserData;
import dev.backblast.internal.harness.RunningBot;
import dev.backblast.internal.harness.TokenSource;
import dev.backblast.internal.harness.VirtualNetwork;
import dev.backblast.internal.harness.VirtualServer;
import dev.backblast.internal.link.LinkSpec;
import dev.backblast.internal.measure.ChartFeed;
import dev.backblast.internal.measure.MeasuredPeriod;
import dev.backblast.internal.measure.Meter;
import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.server.launch.GameOptions;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.text.ConfigTree;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** One tick of a whole server with 256 real clients, encryption included. The bots run between the timed ticks. */
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 4, time = 5)
@Measurement(iterations = 3, time = 3)
public class SightBenchmark extends Quick {
    private static final int PLAYERS = 256;

    /** Rooms of 32 in which all is seen, one room in a fog, or one room in which all is seen. */
    @Param({"32", "256 foggy", "256"})
    public String rooms = "";

    private final VirtualNetwork network = new VirtualNetwork();
    private final ChartFeed charts = new ChartFeed(new MeasuredPeriod());
    private final List<Bot> bots = new ArrayList<>();
    private VirtualServer server;

    @Setup
    public void join() throws IOException {
        Meadow meadow = new Meadow(rooms.endsWith("foggy"));
        Configuration settings = Configuration.EMPTY.with(GameOptions.ROOM_SIZE, rooms.replace(" foggy", ""));
        server = new VirtualServer(
                network,
                network.open(),
                GameOptions.serverSetup(settings, new LoadedGame(meadow, 60, ConfigTree.EMPTY), 1));
        SharedGame game = new SharedGame(meadow);
        Behaviors.Choice wanderer = new Behaviors.Choice("wanderer", (unused, random) -> Meadow.wanderer(random));
        LinkSpec link = LinkSpec.parse("broadband");
        BotSpec spec = new BotSpec(wanderer, ClientOptions.defaults(), BotSpec.EVERY_TICK, 0, link, link);
        for (int i = 0; i < PLAYERS; i++) {
            int id = i;
            ConnectToken token = server.tokens()
                    .issue(new TokenSource.Request(id, UserData.NONE, "", 0))
                    .join()
                    .token();
            Meter meter = new Meter(charts.newRecorder(), null);
            bots.add(new RunningBot(
                            network,
                            token,
                            null,
                            sink -> new Bot(
                                    spec, game, token, id, new ClientListener() {}, meter, sink, id * 1_000_003L))
                    .bot());
        }
        network.runUntil(TimeUnit.SECONDS.toNanos(3));
        bots.forEach(bot -> bot.meter().countTime(network.nowNanos()));
        charts.present().clear();
    }

    @Setup(Level.Invocation)
    public void runBots() {
        network.runUntil(server.nextWakeNanos() - 1);
    }

    @Benchmark
    public void serverTick() {
        network.runUntil(server.nextWakeNanos());
    }

    @TearDown
    public void showBytes() {
        bots.forEach(bot -> bot.meter().countTime(network.nowNanos()));
        System.out.printf(
                "%n%.0f bytes/s down for each player, who sees %.1f others%n",
                charts.present().metrics().get("down_bytes_per_s"),
                bots.stream()
                        .mapToInt(bot -> bot.client().session().scene().others().size())
                        .average()
                        .orElseThrow());
    }
}
