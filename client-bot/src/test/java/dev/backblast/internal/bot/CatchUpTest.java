package dev.backblast.internal.bot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.arena.ArenaFactory;
import dev.backblast.client.ClientListener;
import dev.backblast.internal.client.ClientSettings;
import dev.backblast.internal.client.Commons;
import dev.backblast.internal.io.Node;
import dev.backblast.internal.link.LinkSpec;
import dev.backblast.internal.netcode.UserData;
import dev.backblast.internal.report.Measurements;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.virtual.VirtualNetwork;
import dev.backblast.internal.virtual.VirtualServer;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** The swarm saves work by waking a bot only when it sends. That must not make it a different bot. */
class CatchUpTest {
    @Test
    void aBotThatIsWokenOnlyToSendPlaysTheSameMatch() {
        Map<String, Double> everyTick = play(bot -> bot);
        assertThat(everyTick.get("rollbacks")).isPositive();
        assertThat(play(CatchUpTest::wokenOnlyToSend)).isEqualTo(everyTick);
    }

    private static Map<String, Double> play(Function<Bot, Node> driver) {
        VirtualNetwork network = new VirtualNetwork();
        VirtualServer server = new VirtualServer(
                network, network.open(), ServerSettings.DEFAULTS, new LoadedGame(new ArenaFactory(), 60, "", ""), 1);
        LinkSpec link = LinkSpec.parse("delay=20ms");
        Behaviors.Choice fighter = new Behaviors("arena", CatchUpTest.class.getClassLoader()).find("fighter");
        BotSpec spec = new BotSpec(
                new Commons(new ArenaFactory()),
                fighter,
                new ClientSettings(30, Duration.ofMillis(100), false),
                link,
                link);
        Measurements measured = new Measurements();
        List<Bot> bots = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            VirtualNetwork.Port port = network.open();
            bots.add(new Bot(
                    spec,
                    server.token(new UserData("", "")),
                    i,
                    new ClientListener() {},
                    measured,
                    port,
                    1_000_003L * (i + 1)));
            port.attach(driver.apply(bots.get(i)));
        }
        network.runUntil(Duration.ofSeconds(20).toNanos());
        bots.forEach(bot -> bot.catchUp(network.nowNanos()));
        return measured.metrics().asMap();
    }

    private static Node wokenOnlyToSend(Bot bot) {
        return new Node() {
            @Override
            public void receive(InetSocketAddress from, byte[] data, int length, long nowNanos) {
                bot.receive(from, data, length, nowNanos);
            }

            @Override
            public long nextWakeNanos() {
                return bot.nextSendNanos();
            }

            @Override
            public void advance(long nowNanos) {
                bot.catchUp(nowNanos);
            }
        };
    }
}
