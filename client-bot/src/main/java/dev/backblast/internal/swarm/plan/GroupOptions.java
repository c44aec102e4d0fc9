package dev.backblast.internal.swarm.plan;

import dev.backblast.client.ClientOptions;
import dev.backblast.internal.bot.Behaviors;
import dev.backblast.internal.bot.BotSpec;
import dev.backblast.internal.connection.UserData;
import dev.backblast.internal.harness.Via;
import dev.backblast.internal.link.LinkSpec;
import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.server.launch.ModeFile;
import dev.backblast.internal.server.launch.Parsers;
import dev.backblast.internal.server.launch.Setting;
import dev.backblast.internal.text.ConfigTable;
import dev.backblast.internal.text.Durations;
import dev.backblast.internal.text.UsageException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The settings that say how a group's bots play. Flags, a scenario's top level and each of its groups may give them. */
public final class GroupOptions {
    private static final Duration MIN_CHURN = Duration.ofSeconds(1);
    private static final Pattern DRIFT = Pattern.compile("(?i)0|(\\d{1,9}(?:\\.\\d{1,9})?)\\s*(ppm|%)");

    /** A client changes the pace of its inputs by 5% at most, so it could not make up for more. */
    private static final double MAX_DRIFT = 0.04;

    public static final Setting<String> BEHAVIOR = Setting.of(
            "behavior", "NAME", String::strip, "In the arena: fighter (the default), runner, gunner or cheater.");
    public static final Setting<LinkSpec> LINK = Setting.of(
            "link",
            "SPEC",
            LinkSpec::parse,
            "The network, each way: a preset (lan, broadband, wifi, lte, congested), key=value pairs ("
                    + String.join(", ", LinkSpec.KEYS) + "), or both.");
    private static final Setting<LinkSpec> UPLINK =
            Setting.of("uplink", "SPEC", LinkSpec::parse, "Replaces --link from the bot to the server.");
    private static final Setting<LinkSpec> DOWNLINK =
            Setting.of("downlink", "SPEC", LinkSpec::parse, "Replaces --link from the server to the bot.");
    public static final Setting<Integer> INPUT_RATE = Setting.integer(
                    "input-rate",
                    ClientOptions.MIN_INPUT_RATE,
                    ClientOptions.MAX_INPUT_RATE,
                    "Input packets per second.")
            .withDefault(ClientOptions.defaults().inputRate());
    private static final Setting<Integer> FRAME_RATE = Setting.integer(
            "frame-rate", 1, BotSpec.MAX_FRAME_RATE, "Frames per second. Default: one just before each tick.");
    private static final Setting<Double> CLOCK_DRIFT = Setting.of(
            "clock-drift",
            "PPM",
            GroupOptions::drift,
            "Each bot's clock gets a seeded error of up to this, either way, as in 100ppm. Default: none.");
    public static final Setting<Duration> BACK_TIME = Setting.duration(
                    "interp-back-time", ClientOptions.MAX_BACK_TIME, "How far in the past other players are drawn.")
            .withDefault(Durations.format(ClientOptions.defaults().backTime()));
    private static final Setting<Duration> CHURN = Setting.of(
            "churn",
            "DURATION",
            GroupOptions::churn,
            "Each bot leaves after about this long, and a new one joins. Default: never.");
    public static final Setting<String> ROOM =
            Setting.of("room", "NAME", text -> new UserData(text, "").room(), "The room to ask for. Default: any.");
    public static final Setting<Via> VIA = Setting.of(
                    "via",
                    "NAME",
                    Parsers.oneOf(Via.values()),
                    "For swarm: udp, or as a browser does, webtransport or websocket.")
            .withDefault(Via.UDP);

    static final List<Setting<?>> ALL =
            List.of(BEHAVIOR, LINK, UPLINK, DOWNLINK, INPUT_RATE, FRAME_RATE, CLOCK_DRIFT, BACK_TIME, CHURN, ROOM, VIA);

    // In a load run only a file gives these, since the flag --mode belongs to the server.
    private static final Setting<String> MODE =
            Setting.of("mode", "NAME", ModeFile::checkedName, "The mode that the tokens ask for.");
    public static final Setting<byte[]> DATA =
            Setting.of("data", "HEX", Parsers::gameData, "The game's data in your token, such as a team.");
    public static final Setting<Boolean> SPECTATOR = Setting.toggle("spectator", "Only watch.");

    private GroupOptions() {}

    /** Reads one table of a scenario, in which the path of a trace counts from the file's folder. */
    static Configuration read(ConfigTable table, Path file, Behaviors behaviors) {
        List<Setting<?>> inFile = new ArrayList<>(Setting.join(ALL, List.of(MODE, DATA, SPECTATOR)));
        inFile.set(ALL.indexOf(BEHAVIOR), known(behaviors));
        for (Setting<LinkSpec> link : List.of(LINK, UPLINK, DOWNLINK)) {
            inFile.set(ALL.indexOf(link), link.parsedBy(spec -> LinkSpec.parse(spec, file.resolveSibling(""))));
        }
        return Configuration.read(inFile, table, file);
    }

    /** Makes a group of a file's layers of settings and then the flags, each of which overrides those before it. */
    static Group group(String name, int weight, List<Configuration> layers, Configuration flags, Behaviors behaviors) {
        Configuration inFile = layers.stream().reduce(Configuration.EMPTY, Configuration::overriddenBy);
        Configuration given = Stream.concat(layers.stream(), Stream.of(flags))
                .map(layer ->
                        layer.reparsed(known(behaviors)).orElse(UPLINK, LINK).orElse(DOWNLINK, LINK))
                .reduce(Configuration.EMPTY, Configuration::overriddenBy);
        BotSpec bot = new BotSpec(
                behaviors.find(given.find(BEHAVIOR).orElse(null)),
                client(given),
                given.find(FRAME_RATE).orElse(BotSpec.EVERY_TICK),
                given.find(CLOCK_DRIFT).orElse(0.0),
                given.find(UPLINK).orElse(LinkSpec.NONE),
                given.find(DOWNLINK).orElse(LinkSpec.NONE));
        UserData wish = wish(given, "", inFile.find(MODE).orElse(""));
        return new Group(name, weight, bot, given.find(CHURN).orElse(Duration.ZERO), wish, given.get(VIA));
    }

    public static ClientOptions client(Configuration given) {
        return ClientOptions.defaults().withInputRate(given.get(INPUT_RATE)).withBackTime(given.get(BACK_TIME));
    }

    /** What a token is to say. */
    public static UserData wish(Configuration given, String name, String mode) {
        ByteBuffer data = UserData.gameData(given.find(DATA).orElse(new byte[0]));
        return new UserData(given.find(ROOM).orElse(""), name, mode, given.get(SPECTATOR), data);
    }

    private static Setting<String> known(Behaviors behaviors) {
        return BEHAVIOR.parsedBy(name -> behaviors.find(name).name());
    }

    private static double drift(String text) {
        Matcher match = DRIFT.matcher(text.strip());
        double drift = !match.matches()
                ? Double.NaN
                : match.group(1) == null
                        ? 0
                        : Double.parseDouble(match.group(1)) / (match.group(2).equals("%") ? 100 : 1e6);
        if (!(drift <= MAX_DRIFT)) {
            throw new UsageException("must be from 0ppm to 40000ppm (4%), as in 100ppm or 0.1%, not '" + text + "'");
        }
        return drift;
    }

    private static Duration churn(String text) {
        Duration stay = Durations.parse(text);
        if (!stay.isZero() && stay.compareTo(MIN_CHURN) < 0) {
            throw new UsageException("a bot stays for at least " + Durations.format(MIN_CHURN) + ", not " + text);
        }
        return stay;
    }
}
