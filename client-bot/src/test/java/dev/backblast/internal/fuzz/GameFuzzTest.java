package dev.backblast.internal.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.client.ClientState;
import dev.backblast.internal.bot.Bot;
import dev.backblast.internal.connection.ConnectToken;
import dev.backblast.internal.connection.DropReason;
import dev.backblast.internal.fuzz.Relay.Tamperer;
import dev.backblast.internal.harness.Bots;
import dev.backblast.internal.harness.VirtualNetwork;
import dev.backblast.internal.harness.VirtualServer;
import dev.backblast.internal.message.Verdict;
import dev.backblast.internal.server.core.ServerCore;
import dev.backblast.internal.server.core.ServerCounters;
import dev.backblast.internal.server.core.ServerSettings;
import java.nio.ByteBuffer;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Tampers with a real match behind the encryption, toward the server or toward a client, while a bystander plays. */
public class GameFuzzTest {
    private static final long MATCH_NANOS = 3_000_000_000L;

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
        VirtualServer server = new VirtualServer(network, network.open(), ServerSettings.DEFAULTS, Bots.ARENA, 1);
        Bot bystander = bot(network, Bots.token(server.tokens(), 1));
        Relay relay = new Relay(network.open(), Bots.token(server.tokens(), 2), upward, downward);
        Bot relayed = bot(network, relay.tokenForBot());
        network.runUntil(MATCH_NANOS);

        ServerCounters counters = server.core().counters();
        assertThat(counters.lastRoomFailure).isNull();
        assertThat(bystander.client().state()).isEqualTo(ClientState.PLAYING);
        assertThat(bystander.client().counters().dropped(DropReason.BAD_MESSAGE))
                .isZero();
        assertThat(counters.playerTicks).as("steps of two players").isLessThanOrEqualTo(2 * counters.ticks);
        assertThat(counters.shots[Verdict.SPAWNED.code()])
                .as("rockets of two players in 3 s")
                .isLessThanOrEqualTo(2 * 4);
        return new Match(server.core(), relayed);
    }

    private static Bot bot(VirtualNetwork network, ConnectToken token) {
        return Bots.start(network, Bots.fighter(60, "none"), token, 0, null);
    }

    private static ByteBuffer script(long seed) {
        byte[] bytes = new byte[600];
        new SplittableRandom(seed).nextBytes(bytes);
        return ByteBuffer.wrap(bytes);
    }
}
