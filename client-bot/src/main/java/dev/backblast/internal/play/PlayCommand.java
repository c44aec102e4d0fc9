package dev.backblast.internal.play;

import dev.backblast.client.ClientOptions;
import dev.backblast.internal.bot.Behaviors;
import dev.backblast.internal.bot.BotSpec;
import dev.backblast.internal.client.SharedGame;
import dev.backblast.internal.connection.Key;
import dev.backblast.internal.connection.UserData;
import dev.backblast.internal.harness.Harness;
import dev.backblast.internal.harness.LoopbackServer;
import dev.backblast.internal.harness.Network;
import dev.backblast.internal.harness.TokenMinter;
import dev.backblast.internal.harness.UdpNetwork;
import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.link.LinkSpec;
import dev.backblast.internal.server.cli.Cli;
import dev.backblast.internal.server.cli.TableCommand;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.server.core.ServerSetup;
import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.server.launch.GameOptions;
import dev.backblast.internal.server.launch.HostOptions;
import dev.backblast.internal.server.launch.ModeFile;
import dev.backblast.internal.server.launch.Parsers;
import dev.backblast.internal.server.launch.Setting;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.swarm.plan.GroupOptions;
import dev.backblast.internal.text.UsageException;
import dev.backblast.internal.udp.SocketDriver;
import java.io.PrintWriter;
import java.net.InetSocketAddress;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Lets a person play until Ctrl-C. */
public final class PlayCommand extends TableCommand {
    private static final long STEP_NANOS = 100_000_000;
    private static final int USUAL_BOTS = 4;

    private static final Setting<InetSocketAddress> LISTEN = Setting.of(
                    "listen", "HOST:PORT", PlayCommand::loopback, "The page's address, on loopback. Port 0 takes any.")
            .withDefault("127.0.0.1:0");
    private static final Setting<List<InetSocketAddress>> SERVER = Setting.of(
            "server", "HOST:PORT", Parsers::dialable, "A server's public address. Default: an embedded server.");
    private static final Setting<Integer> BOTS = Setting.integer(
            "bots",
            0,
            ServerSettings.MAX_ROOM_SIZE - 1,
            "Bots in your room. Default: " + USUAL_BOTS + ", or none with --server.");
    private static final Setting<LinkSpec> BOT_LINK = Setting.of(
                    "bot-link", "SPEC", LinkSpec::parse, "The bots' network. --link is yours alone.")
            .withDefault("none");
    private static final Setting<String> NAME = Setting.of(
                    "name", "NAME", text -> new UserData("", text).name(), "Your name in the game.")
            .withDefault("You");
    private static final Setting<String> MODE = Setting.of(
            GameOptions.MODE.name(), "NAME[=FILE]", text -> text, "A mode of --server, or a config to play as a mode.");

    private static final List<Setting<?>> OF_THE_GAME = GameOptions.ALL.stream()
            .filter(setting -> !setting.equals(GameOptions.MODE))
            .toList();

    private final Supplier<BooleanSupplier> interruption;

    /** {@code interruption} starts to listen for Ctrl-C, and gives the means to ask whether it has come. */
    public PlayCommand(Supplier<BooleanSupplier> interruption) {
        super(
                "play",
                "Lets you fight the bots in a browser, through a real client, on a link that you can make worse.",
                """
                backblast play
                backblast play --bots 15 --link lte
                backblast play --game-jar target/my-game.jar
                backblast play --server 127.0.0.1:40000 --name Ada
                """,
                Setting.join(
                        List.of(BOTS, GroupOptions.LINK, SERVER, LISTEN, NAME, GroupOptions.ROOM, MODE),
                        List.of(GroupOptions.DATA, GroupOptions.SPECTATOR, GroupOptions.BEHAVIOR, BOT_LINK),
                        List.of(
                                GroupOptions.INPUT_RATE,
                                GroupOptions.BACK_TIME,
                                HostOptions.KEY_FILE,
                                HostOptions.PROTOCOL_ID),
                        OF_THE_GAME));
        this.interruption = interruption;
    }

    @Override
    protected int run(Configuration given, PrintWriter out) {
        Configuration flags = given.isGiven(SERVER) ? forRemoteServer(given) : given.reparsed(GameOptions.MODE);
        LoadedGame game = GameOptions.loadGame(flags);
        DefaultKeys.complete(game.game()); // Bad hints are a mistake to name now, and not when a page opens.
        String mode = flags.isGiven(SERVER)
                ? flags.find(MODE).map(ModeFile::checkedName).orElse("")
                : flags.find(GameOptions.MODE).map(ModeFile::name).orElse("");
        PlayPlan plan = new PlayPlan(
                new SharedGame(game.factory()),
                GroupOptions.wish(flags, flags.get(NAME), mode),
                GroupOptions.client(flags),
                flags.find(GroupOptions.LINK).orElse(LinkSpec.NONE),
                bots(flags, game),
                ThreadLocalRandom.current().nextLong(1L << 62));
        BooleanSupplier interrupted = interruption.get();
        try (Harness harness = open(flags, game, plan);
                Pilot pilot = new Pilot(plan, harness);
                Opponents bots = new Opponents(plan, harness);
                PlayServer page = new PlayServer(flags.get(LISTEN), pilot)) {
            out.println("play at " + page.url());
            while (!interrupted.getAsBoolean()) {
                harness.runUntil(harness.nowNanos() + STEP_NANOS);
                pilot.room().ifPresent(bots::gatherIn);
            }
            return Cli.OK;
        }
    }

    /** An embedded server and its room grow to hold everybody, unless a flag limits them. */
    private static Harness open(Configuration flags, LoadedGame game, PlayPlan plan) {
        Key key = HostOptions.key(flags);
        if (flags.isGiven(SERVER)) {
            return Harness.remote(
                    new TokenMinter(key, flags.get(HostOptions.PROTOCOL_ID), flags.all(SERVER)), networks());
        }
        int players = plan.bots().size() + (plan.wish().spectator() ? 0 : 1);
        Configuration roomy = flags;
        for (Setting<Integer> limit : List.of(GameOptions.ROOM_SIZE, GameOptions.MAX_PLAYERS)) {
            if (flags.get(limit) < players && flags.isGiven(limit)) {
                throw new UsageException(limit.flag() + " " + flags.get(limit) + " leaves no room for you and "
                        + plan.bots().size() + " bots; raise it, or lower --bots");
            }
            roomy = roomy.with(limit, Math.max(players, flags.get(limit)));
        }
        ServerSetup setup = GameOptions.serverSetup(roomy, game, plan.seed());
        return Harness.local(new LoopbackServer(setup, key, flags.only(HostOptions.PROTOCOL_ID)), networks());
    }

    /** The person's comes first, and its frames never wait for the bots'. */
    private static List<Network> networks() {
        return List.of(
                new UdpNetwork(SocketDriver.AUTO, "backblast-player", false),
                new UdpNetwork(SocketDriver.AUTO, "backblast-bots", false));
    }

    private static List<BotSpec> bots(Configuration flags, LoadedGame game) {
        Behaviors behaviors = new Behaviors(game, GameOptions.loaderOf(game, flags));
        boolean alone = flags.isGiven(SERVER) || behaviors.isEmpty();
        int count = flags.find(BOTS).orElse(alone ? 0 : Math.min(USUAL_BOTS, flags.get(GameOptions.ROOM_SIZE) - 1));
        if (count == 0 && !flags.isGiven(GroupOptions.BEHAVIOR)) {
            return List.of();
        }
        Behaviors.Choice behavior =
                behaviors.find(flags.find(GroupOptions.BEHAVIOR).orElse(null));
        LinkSpec link = flags.get(BOT_LINK);
        return Collections.nCopies(
                count, new BotSpec(behavior, ClientOptions.defaults(), BotSpec.EVERY_TICK, 0, link, link));
    }

    private static Configuration forRemoteServer(Configuration given) {
        GameOptions.refuseForRemoteServer(given, OF_THE_GAME);
        if (given.find(MODE).orElse("").contains("=")) {
            throw new UsageException("with --server, --mode takes only a name; give the file to 'backblast server'");
        }
        return given;
    }

    private static InetSocketAddress loopback(String text) {
        InetSocketAddress address = Addresses.parse(text);
        if (!address.getAddress().isLoopbackAddress()) {
            throw new UsageException("must be a loopback address, such as 127.0.0.1:8080, not '" + text
                    + "': whoever opens the page plays as you");
        }
        return address;
    }
}
