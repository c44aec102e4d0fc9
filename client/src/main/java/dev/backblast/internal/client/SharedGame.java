package dev.backblast.internal.client;

import dev.backblast.game.GameFactory;
import dev.backblast.internal.connection.PacketCipher;
import dev.backblast.internal.message.CommandCodec;
import dev.backblast.internal.message.Commands;
import dev.backblast.internal.message.EventCodec;
import dev.backblast.internal.message.InputRing;
import dev.backblast.internal.message.Inputs;
import dev.backblast.internal.message.MessageCodec;
import dev.backblast.internal.message.Terms;
import dev.backblast.internal.message.WorldCodec;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.text.ConfigTree;
import java.util.HashMap;
import java.util.Map;

/**
 * What the clients of one run have in common: the game, made once for all that are offered the same terms, and for each
 * thread the scratch space that its clients use in turn. A thousand bots then need only one of each.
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

    /** More modes than this, and the games are made anew. */
    private static final int MAX_AGREEMENTS = 64;

    private final GameFactory factory;

    @SuppressWarnings("ThreadLocalUsage") // One for each run, so that runs on one thread share nothing.
    private final ThreadLocal<Scratch> scratch = ThreadLocal.withInitial(
            () -> new Scratch(new PacketCipher(), new MessageCodec(), new Inputs(), new Commands()));

    private final Map<Terms, Agreement> agreements = new HashMap<>();

    public SharedGame(GameFactory factory) {
        this.factory = factory;
    }

    public String name() {
        return factory.name();
    }

    /** The calling thread's. A client is used only on the thread that made it, or by one thread at a time with it. */
    Scratch scratch() {
        return scratch.get();
    }

    synchronized Agreement agree(Terms terms) {
        if (agreements.size() == MAX_AGREEMENTS && !agreements.containsKey(terms)) {
            agreements.clear();
        }
        return agreements.computeIfAbsent(terms, this::load);
    }

    private Agreement load(Terms terms) {
        LoadedGame game = new LoadedGame(
                factory, terms.tickRate(), new ConfigTree("the server's game config", terms.config(), 0));
        return new Agreement(
                terms,
                game,
                new WorldCodec(game.layout()),
                new EventCodec(game.schema()),
                new CommandCodec(game.schema()),
                new InputRing(game));
    }
}
