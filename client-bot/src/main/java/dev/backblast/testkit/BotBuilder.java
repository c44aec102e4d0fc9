package dev.backblast.testkit;

import dev.backblast.bot.Behavior;
import dev.backblast.client.ClientListener;
import dev.backblast.client.ClientOptions;
import dev.backblast.client.ClientState;
import dev.backblast.game.GameFactory;
import dev.backblast.internal.bot.Behaviors;
import dev.backblast.internal.bot.BotSpec;
import dev.backblast.internal.client.InputLimits;
import dev.backblast.internal.client.SharedGame;
import dev.backblast.internal.connection.UserData;
import dev.backblast.internal.link.LinkSpec;
import dev.backblast.internal.text.Ranges;
import java.util.List;
import java.util.stream.Stream;

/** A bot to add to a {@link Match}. Unless told otherwise it stands still, on a perfect link, in any room. */
public final class BotBuilder {
    private final Match match;
    private SharedGame cache;
    private GameFactory game;
    private Behaviors.Choice behavior = scripted((scene, controls) -> {});
    private LinkSpec uplink = LinkSpec.NONE;
    private LinkSpec downlink = LinkSpec.NONE;
    private ClientOptions options = ClientOptions.defaults();
    private ClientListener listener = new ClientListener() {};
    private int frameRate = BotSpec.EVERY_TICK;
    private String room = "";
    private String name = "";

    BotBuilder(Match match, SharedGame cache, GameFactory game) {
        this.match = match;
        this.cache = cache;
        this.game = game;
    }

    /** Picks one of the game's behaviours, as {@code --behavior} does. */
    public BotBuilder behavior(String behaviorName) {
        behavior = new Behaviors(
                        game.name(), match.game().schema(), game.getClass().getClassLoader())
                .find(behaviorName);
        return this;
    }

    /** Gives the bot a behaviour of the test's own, such as a {@link Script}. */
    public BotBuilder behavior(Behavior own) {
        behavior = scripted(own);
        return this;
    }

    /** Sets both directions, in the syntax of {@code --link}. An outage counts from the start of the match. */
    public BotBuilder link(String spec) {
        uplink = LinkSpec.parse(spec);
        downlink = uplink;
        return this;
    }

    public BotBuilder uplink(String spec) {
        uplink = LinkSpec.parse(spec);
        return this;
    }

    public BotBuilder downlink(String spec) {
        downlink = LinkSpec.parse(spec);
        return this;
    }

    public BotBuilder options(ClientOptions clientOptions) {
        options = clientOptions;
        return this;
    }

    /** Runs the client's loop this many times a second, as a game would. By default it runs just before each tick. */
    public BotBuilder frameRate(int perSecond) {
        frameRate = Ranges.require("frame-rate", perSecond, 1, BotSpec.MAX_FRAME_RATE);
        return this;
    }

    public BotBuilder listener(ClientListener clientListener) {
        listener = clientListener;
        return this;
    }

    public BotBuilder room(String roomName) {
        room = roomName;
        return this;
    }

    public BotBuilder name(String playerName) {
        name = playerName;
        return this;
    }

    /** Gives the bot another game than the server's, such as an older build of it. */
    public BotBuilder game(GameFactory factory) {
        game = factory;
        cache = new SharedGame(factory);
        return this;
    }

    /** Starts the bot connecting, without advancing the match. */
    public TestBot connect() {
        return match.add(
                new BotSpec(behavior, options, frameRate, 0, uplink, downlink),
                cache,
                new UserData(room, name),
                listener);
    }

    /**
     * Adds the bot, and advances the match until it is playing.
     *
     * @throws AssertionError with the reason, if it does not get in
     */
    public TestBot join() {
        return join(1).get(0);
    }

    /** Adds several such bots, and advances the match until all are playing. */
    public List<TestBot> join(int count) {
        List<TestBot> bots = Stream.generate(this::connect).limit(count).toList();
        for (TestBot bot : bots) {
            match.advanceUntil(
                    "a bot has joined", Match.PATIENCE, () -> bot.state() == ClientState.ENDED || bot.hasDrawn());
            if (bot.state() == ClientState.ENDED) {
                throw new AssertionError("a bot could not join (seed " + match.seed() + "): " + bot.endReason());
            }
        }
        return bots;
    }

    /** Makes it a client of an older release's wire version. */
    BotBuilder wireVersion(int version) {
        cache = new SharedGame(game, version);
        return this;
    }

    private static Behaviors.Choice scripted(Behavior behavior) {
        return new Behaviors.Choice("scripted", (unusedGame, unusedRandom) -> behavior, InputLimits.HONEST);
    }
}
