package dev.backblast.internal.client;

import dev.backblast.game.GameFactory;
import dev.backblast.internal.connection.PacketCipher;
import dev.backblast.internal.message.CommandCodec;
import dev.backblast.internal.message.Commands;
import dev.backblast.internal.message.EventCodec;
import dev.backblast.internal.message.InputRing;
import dev.backblast.internal.message.Inputs;
import dev.backblast.internal.message.MessageCodec;
import dev.backblast.internal.message.Parcel;
import dev.backblast.internal.message.Terms;
import dev.backblast.internal.message.WorldCodec;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.text.ConfigTree;
import dev.backblast.internal.text.UsageException;
import java.util.HashMap;
import java.util.Map;

/**
 * What the clients of one run have in common: the files, the game, made once for all that are offered the same terms, and
 * for each thread the scratch space that its clients use in turn. A thousand bots then need only one of each.
 */
public final class SharedGame {
    /** A game on a server's terms, with its immutable codecs. */
    record Agreement(
            Terms terms,
            LoadedGame game,
            WorldCodec worldCodec,
            EventCodec eventCodec,
            CommandCodec commandCodec,
            InputRing blankRing) {}

    /** Holds nothing from one call of a client to the next. */
    record Scratch(PacketCipher cipher, MessageCodec codec, Inputs inputs, Commands commands) {}

    /** Beyond this, the games are made anew. Each counts for its files and a megabyte. */
    private static final int MAX_MEGABYTES = 64;

    private static final ParcelCache OF_PROCESS = new ParcelCache();

    final ParcelCache cache;

    private final GameFactory factory;

    @SuppressWarnings("ThreadLocalUsage") // One for each run, so that runs on one thread share nothing.
    private final ThreadLocal<Scratch> scratch = ThreadLocal.withInitial(
            () -> new Scratch(new PacketCipher(), new MessageCodec(), new Inputs(), new Commands()));

    private final Map<Terms, Agreement> agreements = new HashMap<>();

    private int megabytes;

    /** For bots. Their run has a cache of its own, so that what came before it cannot change what a seed gives. */
    public SharedGame(GameFactory factory) {
        this(factory, new ParcelCache());
    }

    private SharedGame(GameFactory factory, ParcelCache cache) {
        this.factory = factory;
        this.cache = cache;
    }

    /** For a person's client, which fetches no file that the process has had before. */
    public static SharedGame forPerson(GameFactory factory) {
        return new SharedGame(factory, OF_PROCESS);
    }

    public String name() {
        return factory.name();
    }

    /** The calling thread's. A client is used only on the thread that made it, or by one thread at a time with it. */
    Scratch scratch() {
        return scratch.get();
    }

    synchronized Agreement agree(Terms terms, Map<String, byte[]> files) {
        if (megabytes >= MAX_MEGABYTES && !agreements.containsKey(terms)) {
            agreements.clear();
            megabytes = 0;
        }
        return agreements.computeIfAbsent(terms, unused -> load(terms, files));
    }

    private Agreement load(Terms terms, Map<String, byte[]> files) {
        ConfigTree config = new ConfigTree("the server's game config", terms.config(), 0);
        LoadedGame game = new LoadedGame(factory, terms.tickRate(), config, name -> {
            byte[] file = files.get(name);
            if (file == null) {
                throw new UsageException("the server's game has not read '" + name + "'");
            }
            return file;
        });
        megabytes +=
                1 + (terms.files().values().stream().mapToInt(Parcel::length).sum() >> 20);
        return new Agreement(
                terms,
                game,
                new WorldCodec(game.layout()),
                new EventCodec(game.schema()),
                new CommandCodec(game.schema()),
                new InputRing(game));
    }
}
