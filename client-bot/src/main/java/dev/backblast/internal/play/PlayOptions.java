package dev.backblast.internal.play;

import dev.backblast.client.ClientOptions;
import dev.backblast.internal.bot.Behaviors;
import dev.backblast.internal.bot.BotSpec;
import dev.backblast.internal.client.SharedGame;
import dev.backblast.internal.connection.Key;
import dev.backblast.internal.connection.UserData;
import dev.backblast.internal.harness.Harness;
import dev.backblast.internal.harness.LocalServer;
import dev.backblast.internal.harness.LoopbackServer;
import dev.backblast.internal.harness.Network;
import dev.backblast.internal.harness.TokenMinter;
import dev.backblast.internal.harness.TokenSource;
import dev.backblast.internal.harness.UdpNetwork;
import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.link.LinkSpec;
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
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The flags of {@code play}, and what they come to. */
final class PlayOptions {
    private static final int USUAL_BOTS = 4;

    static final Setting<InetSocketAddress> LISTEN = Setting.of(
                    "listen", "HOST:PORT", PlayOptions::loopback, "The page's address, on loopback. Port 0 takes any.")
            .withDefault("127.0.0.1:0");
    private static final Setting<List<InetSocketAddress>> SERVER = Setting.of(
            "server", "HOST:PORT", Parsers::dialable, "A server's public address. Default: an embedded server.");
    private static final Setting<Integer> BOTS = Setting.of(
            "bots",
            "N",
            Parsers.integer(0, ServerSettings.MAX_ROOM_SIZE - 1),
            "Bots in your room. Default: " + USUAL_BOTS + ", or none with --server.");
    private static final Setting<LinkSpec> BOT_LINK = Setting.of(
                    "bot-link", "SPEC", LinkSpec::parse, "The bots' network. --link is yours alone.")
            .withDefault("none");
    private static final Setting<String> NAME = Setting.of(
                    "name", "NAME", text -> new UserData("", text).name(), "Your name in the game.")
            .withDefault("You");
    private static final Setting<String> MODE = Setting.of(
            GameOptions.MODE.name(), "NAME[=FILE]", text -> text, "A mode of --server, or a config to play as a mode.");
    private static final Setting<byte[]> DATA =
            Setting.of("data", "HEX", Parsers::gameData, "The game's data in your token, such as a team.");
    private static final Setting<Boolean> SPECTATOR = Setting.toggle("spectator", "Only watch.");

    private static final List<Setting<?>> OF_THE_GAME = GameOptions.ALL.stream()
            .filter(setting -> !setting.equals(GameOptions.MODE))
            .toList();

    static final List<Setting<?>> ALL = Setting.join(
            List.of(BOTS, GroupOptions.LINK, SERVER, LISTEN, NAME, GroupOptions.ROOM, MODE, DATA, SPECTATOR),
            List.of(GroupOptions.BEHAVIOR, BOT_LINK, GroupOptions.INPUT_RATE, GroupOptions.BACK_TIME),
            List.of(HostOptions.KEY_FILE, HostOptions.PROTOCOL_ID),
            OF_THE_GAME);

    private final Configuration flags;
    private final LoadedGame game;
    private final Key key;
    private final PlayPlan plan;

    /** Checks all that a person can get wrong, or throws a {@link UsageException}. */
    PlayOptions(Configuration given, long seed) {
        boolean embedded = !given.isGiven(SERVER);
        if (!embedded) {
            refuseServerSettings(given);
        }
        flags = embedded ? given.reparsed(GameOptions.MODE) : given;
        game = GameOptions.loadGame(flags);
        key = HostOptions.key(flags);
        KeyMap.of(game.game());
        UserData wish = new UserData(
                flags.find(GroupOptions.ROOM).orElse(""),
                flags.get(NAME),
                embedded
                        ? flags.find(GameOptions.MODE).map(ModeFile::name).orElse("")
                        : flags.find(MODE).map(PlayOptions::remoteMode).orElse(""),
                flags.get(SPECTATOR),
                UserData.gameData(flags.find(DATA).orElse(new byte[0])));
        plan = new PlayPlan(
                new SharedGame(game.factory()),
                wish,
                ClientOptions.defaults()
                        .withInputRate(flags.get(GroupOptions.INPUT_RATE))
                        .withBackTime(flags.get(GroupOptions.BACK_TIME)),
                flags.find(GroupOptions.LINK).orElse(LinkSpec.NONE),
                bots(embedded),
                seed);
    }

    PlayPlan plan() {
        return plan;
    }

    /** Starts the embedded server, if there is to be one. The person's network comes first, and then the bots'. */
    Harness open() throws IOException {
        Optional<List<InetSocketAddress>> remote = flags.find(SERVER);
        if (remote.isPresent()) {
            TokenSource tokens = new TokenMinter(key, flags.get(HostOptions.PROTOCOL_ID), List.of(remote.get()));
            return Harness.remote(networks(), tokens);
        }
        LocalServer server = LoopbackServer.start(serverSetup(), key, flags.only(HostOptions.PROTOCOL_ID));
        return Harness.local(networks(), server);
    }

    /** The room and the server grow to hold everybody, unless a flag limits them. */
    ServerSetup serverSetup() {
        int players = plan.bots().size() + (plan.wish().spectator() ? 0 : 1);
        Configuration roomy = flags;
        for (Setting<Integer> limit : List.of(GameOptions.ROOM_SIZE, GameOptions.MAX_PLAYERS)) {
            if (flags.get(limit) < players && flags.isGiven(limit)) {
                throw new UsageException(limit.flag() + " " + flags.get(limit) + " leaves no room for you and "
                        + plan.bots().size() + " bots; raise it, or lower --bots");
            }
            roomy = roomy.with(limit, Math.max(players, flags.get(limit)));
        }
        return GameOptions.serverSetup(roomy, game, Map.of(), plan.seed());
    }

    private List<BotSpec> bots(boolean embedded) {
        Behaviors behaviors = new Behaviors(game, GameOptions.loaderOf(game, flags));
        int usual = embedded && !behaviors.isEmpty() ? Math.min(USUAL_BOTS, flags.get(GameOptions.ROOM_SIZE) - 1) : 0;
        int count = flags.find(BOTS).orElse(usual);
        if (count == 0 && !flags.isGiven(GroupOptions.BEHAVIOR)) {
            return List.of();
        }
        Behaviors.Choice behavior =
                behaviors.find(flags.find(GroupOptions.BEHAVIOR).orElse(null));
        LinkSpec link = flags.get(BOT_LINK);
        return Collections.nCopies(
                count, new BotSpec(behavior, ClientOptions.defaults(), BotSpec.EVERY_TICK, 0, link, link));
    }

    /** The person's frames never wait for the bots'. */
    private static List<Network> networks() {
        return List.of(
                new UdpNetwork(SocketDriver.AUTO, "backblast-player", false),
                new UdpNetwork(SocketDriver.AUTO, "backblast-bots", false));
    }

    private static void refuseServerSettings(Configuration given) {
        for (Setting<?> setting : OF_THE_GAME) {
            if (given.isGiven(setting) && !GameOptions.SHARED_WITH_CLIENTS.contains(setting)) {
                throw new UsageException(
                        setting.flag() + " is for the embedded server; give it to 'backblast server' instead");
            }
        }
    }

    private static String remoteMode(String text) {
        if (text.contains("=")) {
            throw new UsageException("with --server, --mode takes only a name; give the file to 'backblast server'");
        }
        return ModeFile.checkedName(text);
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
