package dev.backblast.internal.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.arena.ArenaFactory;
import dev.backblast.client.ClientListener;
import dev.backblast.client.ClientState;
import dev.backblast.internal.bot.Behaviors;
import dev.backblast.internal.bot.Bot;
import dev.backblast.internal.bot.BotSpec;
import dev.backblast.internal.client.ClientObserver;
import dev.backblast.internal.client.ClientSettings;
import dev.backblast.internal.client.Commons;
import dev.backblast.internal.fuzz.Relay.Tamperer;
import dev.backblast.internal.link.LinkSpec;
import dev.backblast.internal.message.Verdict;
import dev.backblast.internal.netcode.ConnectToken;
import dev.backblast.internal.netcode.DropReason;
import dev.backblast.internal.netcode.UserData;
import dev.backblast.internal.server.core.ServerCore;
import dev.backblast.internal.server.core.ServerCounters;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.virtual.VirtualNetwork;
import dev.backblast.internal.virtual.VirtualServer;
import java.nio.ByteBuffer;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Tampers with a real match behind the encryption, toward the server or toward a client, while a bystander plays. */
public class GameFuzzTest {
    private static final long MATCH_NANOS = 3_000_000_000L;
    private static final ArenaFactory ARENA = new ArenaFactory();
    private static final LoadedGame GAME = new LoadedGame(ARENA, 60, "defaults", "");
    private static final BotSpec FIGHTER = new BotSpec(
            new Commons(ARENA),
            new Behaviors("arena", GameFuzzTest.class.getClassLoader()).find("fighter"),
            ClientSettings.DEFAULTS,
            LinkSpec.NONE,
            LinkSpec.NONE);

    @Property(tries = 150, seed = "1")
    void aMaliciousPlayerGainsNothingAndDisturbsNobody(@ForAll long seed) {
        play(new ScriptedTamperer(script(seed)), Tamperer.HONEST);
    }

    @Property(tries = 150, seed = "1")
    void aMaliciousServerCannotMakeAClientThrow(@ForAll long seed) {
        play(Tamperer.HONEST, new ScriptedTamperer(script(seed)));
    }

    @Test
    void theTamperingReachesBothDecodersInMidPlay() {
        assertThat(LongStream.range(0, 10)
                        .mapToObj(
                                seed -> play(new ScriptedTamperer(script(seed)), new ScriptedTamperer(script(~seed)))))
                .anyMatch(match -> match.relayed().client().hasPlayed()
                        && match.relayed().client().counters().dropped(DropReason.BAD_MESSAGE) > 0
                        && match.server().netcode().counters().dropped(DropReason.BAD_MESSAGE) > 0);
    }

    /** Jazzer's entry point. The first byte picks the direction. */
    public static void fuzzerTestOneInput(byte[] input) {
        ByteBuffer script = ByteBuffer.wrap(input);
        boolean upward = script.hasRemaining() && script.get() % 2 == 0;
        Tamperer tamperer = new ScriptedTamperer(script);
        play(upward ? tamperer : Tamperer.HONEST, upward ? Tamperer.HONEST : tamperer);
    }

    private record Match(ServerCore server, Bot relayed) {}

    private static Match play(Tamperer upward, Tamperer downward) {
        VirtualNetwork network = new VirtualNetwork();
        VirtualServer server = new VirtualServer(network, network.open(), ServerSettings.DEFAULTS, GAME, 1);
        Bot bystander = bot(network, server.token(UserData.NONE));
        Relay relay = new Relay(network.open(), server.token(UserData.NONE), upward, downward);
        Bot relayed = bot(network, relay.tokenForBot());
        network.runUntil(MATCH_NANOS);

        ServerCounters counters = server.core().counters();
        assertThat(counters.lastRoomFailure()).isEmpty();
        assertThat(bystander.client().state()).isEqualTo(ClientState.PLAYING);
        assertThat(bystander.client().counters().dropped(DropReason.BAD_MESSAGE))
                .isZero();
        assertThat(counters.playerTicks()).as("steps of two players").isLessThanOrEqualTo(2 * counters.ticks());
        assertThat(counters.shots(Verdict.SPAWNED))
                .as("rockets of two players in 3 s")
                .isLessThanOrEqualTo(2 * 4);
        return new Match(server.core(), relayed);
    }

    private static Bot bot(VirtualNetwork network, ConnectToken token) {
        VirtualNetwork.Port port = network.open();
        Bot bot = new Bot(FIGHTER, token, 1, new ClientListener() {}, ClientObserver.NONE, port, 0);
        port.attach(bot);
        return bot;
    }

    private static ByteBuffer script(long seed) {
        byte[] bytes = new byte[600];
        new SplittableRandom(seed).nextBytes(bytes);
        return ByteBuffer.wrap(bytes);
    }
}
