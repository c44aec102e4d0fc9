package dev.backblast.internal.harness;

import dev.backblast.arena.ArenaFactory;
import dev.backblast.client.ClientListener;
import dev.backblast.client.ClientOptions;
import dev.backblast.internal.bot.Behaviors;
import dev.backblast.internal.bot.Bot;
import dev.backblast.internal.bot.BotSpec;
import dev.backblast.internal.client.SharedGame;
import dev.backblast.internal.connection.ConnectToken;
import dev.backblast.internal.connection.UserData;
import dev.backblast.internal.link.LinkSpec;
import dev.backblast.internal.measure.ChartFeed;
import dev.backblast.internal.measure.Lateness;
import dev.backblast.internal.measure.MeasuredPeriod;
import dev.backblast.internal.measure.Meter;
import dev.backblast.internal.measure.Recorder;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.text.ConfigTree;

/** Puts bots together by hand, for tests that go below the kit. */
public final class Bots {
    public static final LoadedGame ARENA = new LoadedGame(new ArenaFactory(), 60, ConfigTree.EMPTY);

    private Bots() {}

    public static BotSpec fighter(int inputRate, String link) {
        return new BotSpec(
                new Behaviors(ARENA, Bots.class.getClassLoader()).find("fighter"),
                ClientOptions.defaults().withInputRate(inputRate),
                BotSpec.EVERY_TICK,
                0,
                LinkSpec.parse(link),
                LinkSpec.parse(link));
    }

    public static ConnectToken token(TokenSource tokens, long clientId) {
        return tokens.issue(new TokenSource.Request(clientId, UserData.NONE, "", 0))
                .join()
                .token();
    }

    /** A recorder for which all time counts. */
    public static Recorder recorder() {
        MeasuredPeriod always = new MeasuredPeriod();
        always.set(0, Long.MAX_VALUE);
        return new ChartFeed(always).newRecorder();
    }

    public static Bot start(Network network, BotSpec spec, ConnectToken token, long seed, Lateness lateness) {
        return start(network, ARENA, spec, token, seed, lateness);
    }

    public static Bot start(
            Network network, LoadedGame game, BotSpec spec, ConnectToken token, long seed, Lateness lateness) {
        return start(network, game, spec, token, seed, lateness, new ClientListener() {}, 1_000_003L * seed);
    }

    /** A fighter that starts now, on the network's thread. */
    public static Bot start(Network network, String link, ConnectToken token, ClientListener listener) {
        return start(network, ARENA, fighter(60, link), token, 1, null, listener, network.nowNanos());
    }

    private static Bot start(
            Network network,
            LoadedGame game,
            BotSpec spec,
            ConnectToken token,
            long seed,
            Lateness lateness,
            ClientListener listener,
            long startNanos) {
        return new RunningBot(
                        network,
                        token,
                        lateness,
                        sink -> new Bot(
                                spec,
                                new SharedGame(game.factory()),
                                token,
                                seed,
                                listener,
                                new Meter(recorder(), null),
                                sink,
                                startNanos))
                .bot();
    }
}
