package dev.backblast.testkit;

import dev.backblast.bot.Behavior;
import dev.backblast.client.ClientListener;
import dev.backblast.client.ClientOptions;
import dev.backblast.game.GameFactory;
import dev.backblast.internal.bot.Behaviors;
import dev.backblast.internal.bot.Bot;
import dev.backblast.internal.bot.BotSpec;
import dev.backblast.internal.client.SharedGame;
import dev.backblast.internal.connection.UserData;
import dev.backblast.internal.link.LinkSpec;
import dev.backblast.internal.text.Ranges;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** A bot to add to a {@link Match}. Unless told otherwise it stands still, on a perfect link, in any room. */
public final class BotBuilder {
    private final Match match;
    private SharedGame cache;
    private GameFactory game;
    private Behaviors.Choice behavior = scripted((scene, controls) -> {});
    private boolean playsScript;
    private LinkSpec uplink = LinkSpec.NONE;
    private LinkSpec downlink = LinkSpec.NONE;
    private ClientOptions options = ClientOptions.defaults();
    private ClientListener listener = Bot.DEAF;
    private int frameRate = BotSpec.EVERY_TICK;
    private String room = "";
    private String name = "";
    private String mode = "";
    private boolean spectator;
    private ByteBuffer data = ByteBuffer.allocate(0);
    private OptionalLong clientId = OptionalLong.empty();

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
        playsScript = false;
        return this;
    }

    /** Gives the bot a behaviour of the test's own, such as a {@link Script}. */
    public BotBuilder behavior(Behavior own) {
        behavior = scripted(own);
        playsScript = own instanceof Script;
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

    /** Sets the id in the bot's token. A bot with the id of a player who is in the room takes over that seat. */
    public BotBuilder clientId(long id) {
        clientId = OptionalLong.of(id);
        return this;
    }

    /** Sets the game's data in the bot's token. */
    public BotBuilder data(byte[] bytes) {
        data = UserData.gameData(bytes);
        return this;
    }

    /** Asks for one of the match's {@linkplain MatchBuilder#mode modes}. */
    public BotBuilder mode(String modeName) {
        mode = modeName;
        return this;
    }

    public BotBuilder spectator() {
        spectator = true;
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
                clientId.orElseGet(match::newClientId),
                new UserData(room, name, mode, spectator, data),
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
        if (playsScript && count > 1) {
            throw new IllegalArgumentException("a Script is for one bot; give each of the " + count + " its own");
        }
        List<TestBot> bots = Stream.generate(this::connect).limit(count).toList();
        bots.forEach(match::awaitJoin);
        return bots;
    }

    private static Behaviors.Choice scripted(Behavior behavior) {
        return new Behaviors.Choice("scripted", (unusedGame, unusedRandom) -> behavior);
    }
}
