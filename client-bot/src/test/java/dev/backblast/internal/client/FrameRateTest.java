package dev.backblast.internal.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backblast.arena.Arena;
import dev.backblast.arena.ArenaFactory;
import dev.backblast.client.ClientListener;
import dev.backblast.internal.io.Node;
import dev.backblast.internal.netcode.UserData;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Ticks;
import dev.backblast.internal.virtual.VirtualNetwork;
import dev.backblast.internal.virtual.VirtualServer;
import java.net.InetSocketAddress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A game's frames and the client's ticks are independent. */
class FrameRateTest {
    private final VirtualNetwork network = new VirtualNetwork();
    private final VirtualServer server = new VirtualServer(
            network,
            network.open(),
            ServerSettings.DEFAULTS,
            new LoadedGame(
                    new ArenaFactory(), 60, "", "map = { width = 200, height = 20, spawn = [{ x = 10, y = 0 }] }"),
            1);
    private final VirtualNetwork.Port port = network.open();
    private final ClientCore client = new ClientCore(
            server.token(new UserData("", "")),
            new Commons(new ArenaFactory()),
            ClientSettings.DEFAULTS,
            null,
            new ClientListener() {},
            ClientObserver.NONE,
            port,
            0);

    FrameRateTest() {
        port.attach(new Node() {
            @Override
            public void receive(InetSocketAddress from, byte[] data, int length, long nowNanos) {
                client.receive(from, data, length, nowNanos);
            }

            @Override
            public long nextWakeNanos() {
                return Long.MAX_VALUE;
            }

            @Override
            public void advance(long nowNanos) {}
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {24, 60, 144, 500})
    void aRunnerIsDrawnAtItsSpeedOnEveryFrame(int framesPerSecond) {
        frames(framesPerSecond, framesPerSecond);
        client.play().controls().set(Arena.RUN, 1);
        frames(3 * framesPerSecond, framesPerSecond);
        for (int frame = 0; frame < framesPerSecond; frame++) {
            int before = client.play().scene().self().x();
            frames(1, framesPerSecond);
            assertThat((client.play().scene().self().x() - before) * framesPerSecond)
                    .isCloseTo(9000, within(900));
        }
    }

    @Test
    void aPressShorterThanATickStillCounts() {
        frames(1000, 1000);
        client.play().controls().set(Arena.JUMP, true);
        frames(1, 1000);
        client.play().controls().set(Arena.JUMP, false);
        frames(200, 1000);
        assertThat(server.core().rooms().get(0).inspect().entities().get(0).is(Arena.GROUNDED))
                .isFalse();
    }

    @Test
    void aHitchJustAfterAShotDoesNotLetTheNextComeEarly() {
        frames(60, 60);
        assertThat(client.play().controls().trigger(Arena.FIRE)).isTrue();
        network.runUntil(network.nowNanos() + 2 * Ticks.NANOS_PER_SECOND);
        frames(5, 60);
        assertThat(client.play().controls().trigger(Arena.FIRE)).isFalse();
    }

    private void frames(int count, int perSecond) {
        for (int i = 0; i < count; i++) {
            network.runUntil(network.nowNanos() + Ticks.NANOS_PER_SECOND / perSecond);
            client.frame(network.nowNanos());
        }
    }
}
