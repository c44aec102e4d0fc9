package dev.backblast.internal.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.client.ClientListener;
import dev.backblast.client.ClientState;
import dev.backblast.internal.bot.Bot;
import dev.backblast.internal.client.ClientCore;
import dev.backblast.internal.connection.ConnectToken;
import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.server.core.ServerSetup;
import dev.backblast.token.TokenBuilder;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The way from a token into a room, in virtual time. */
class JoiningTest {
    private static final ServerSetup SETUP = new ServerSetup(ServerSettings.DEFAULTS, Bots.ARENA, 1);

    private final VirtualNetwork network = new VirtualNetwork();
    private final VirtualNetwork.VirtualPort port = network.open();
    private final VirtualServer server = new VirtualServer(network, port, SETUP);

    @ParameterizedTest
    @ValueSource(ints = {3, 31})
    void aClientJoinsTheLiveServerBehindDeadOnes(int dead) {
        TokenBuilder token = token(dead).server(Addresses.format(port.address()));
        ClientCore client = start(token).client();
        for (int second = 0; second < 300 && client.state() == ClientState.CONNECTING; second++) {
            run(1000);
        }
        assertThat(client.state()).as(client.endReason()).isEqualTo(ClientState.PLAYING);
    }

    @Test
    void aClientThatReachesNoServerNamesThemAll() {
        ClientCore client = start(token(2)).client();
        run(21_000);
        assertThat(client.endReason()).startsWith("no answer from 127.9.9.9:1 or 127.9.9.9:2;");
    }

    @Test
    void whoeverIsJoiningAsTheServerStartsToDrainIsRefusedOrTold() {
        Set<String> outcomes = new HashSet<>();
        for (int drainMillis = 0; drainMillis < 400; drainMillis += 10) {
            VirtualNetwork own = new VirtualNetwork();
            VirtualServer draining = new VirtualServer(own, own.open(), SETUP);
            ConnectToken token = Bots.token(draining.tokens(), 1);
            Diary diary = new Diary();
            Bot bot = Bots.start(own, "delay=20ms", token, diary);
            own.runUntil(TimeUnit.MILLISECONDS.toNanos(drainMillis));
            draining.core().drain(Duration.ofSeconds(30), own.nowNanos());
            own.runUntil(TimeUnit.SECONDS.toNanos(2));
            boolean refused =
                    !bot.client().hasPlayed() && bot.client().endReason().contains("shutting down");
            outcomes.add(refused ? "refused" : diary.told ? "told" : "neither, at " + drainMillis + " ms");
        }
        assertThat(outcomes).containsExactlyInAnyOrder("refused", "told");
    }

    private TokenBuilder token(int deadServers) {
        TokenBuilder token = ((TokenMinter) server.tokens()).issuer().token();
        for (int i = 1; i <= deadServers; i++) {
            token.server("127.9.9.9:" + i);
        }
        return token;
    }

    private Bot start(TokenBuilder token) {
        return Bots.start(network, "lan", ConnectToken.parse(token.issue()), new Diary());
    }

    private void run(long millis) {
        network.runUntil(network.nowNanos() + TimeUnit.MILLISECONDS.toNanos(millis));
    }

    private static final class Diary implements ClientListener {
        boolean told;

        @Override
        public void serverClosing(Duration timeLeft) {
            told = true;
        }
    }
}
