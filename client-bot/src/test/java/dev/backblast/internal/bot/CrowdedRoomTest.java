package dev.backblast.internal.bot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.arena.ArenaFactory;
import dev.backblast.client.ClientListener;
import dev.backblast.internal.client.ClientObserver;
import dev.backblast.internal.client.ClientSettings;
import dev.backblast.internal.client.Commons;
import dev.backblast.internal.link.LinkSpec;
import dev.backblast.internal.netcode.DropReason;
import dev.backblast.internal.netcode.UserData;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.virtual.VirtualNetwork;
import dev.backblast.internal.virtual.VirtualServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class CrowdedRoomTest {
    @Test
    void noDatagramIsOverTheLimitAndEverybodySeesEverybody() {
        int players = 200;
        VirtualNetwork network = new VirtualNetwork();
        ServerSettings usual = ServerSettings.DEFAULTS;
        ServerSettings settings = new ServerSettings(
                60, 20, players, players, usual.fireLeniency(), usual.fixedBufferTicks(), usual.lagCompensation());
        VirtualServer server =
                new VirtualServer(network, network.open(), settings, new LoadedGame(new ArenaFactory(), 60, "", ""), 1);
        LinkSpec lte = LinkSpec.parse("lte");
        BotSpec spec = new BotSpec(
                new Commons(new ArenaFactory()),
                new Behaviors("arena", getClass().getClassLoader()).find("gunner"),
                ClientSettings.DEFAULTS,
                lte,
                lte);
        AtomicInteger largest = new AtomicInteger();
        ClientObserver scale = new ClientObserver() {
            @Override
            public void datagramReceived(int bytes) {
                largest.accumulateAndGet(bytes, Math::max);
            }
        };
        List<Bot> bots = new ArrayList<>();
        for (int i = 0; i < players; i++) {
            VirtualNetwork.Port port = network.open();
            bots.add(new Bot(spec, server.token(new UserData("", "")), i, new ClientListener() {}, scale, port, 0));
            port.attach(bots.get(i));
        }
        network.runUntil(Duration.ofSeconds(4).toNanos());

        assertThat(largest.get()).isBetween(1150, 1200);
        assertThat(bots).allSatisfy(bot -> {
            assertThat(bot.client().play().scene().others()).hasSize(players - 1);
            assertThat(bot.client().counters().dropped(DropReason.BAD_MESSAGE)).isZero();
        });
    }
}
