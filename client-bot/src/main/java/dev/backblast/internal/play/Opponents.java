package dev.backblast.internal.play;

import dev.backblast.client.ClientState;
import dev.backblast.internal.bot.Bot;
import dev.backblast.internal.bot.BotSpec;
import dev.backblast.internal.client.ClientCore;
import dev.backblast.internal.connection.ConnectToken;
import dev.backblast.internal.connection.UserData;
import dev.backblast.internal.harness.Harness;
import dev.backblast.internal.harness.Network;
import dev.backblast.internal.harness.RunningBot;
import dev.backblast.internal.measure.ChartFeed;
import dev.backblast.internal.measure.MeasuredPeriod;
import dev.backblast.internal.measure.Meter;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The bots. They follow the person from room to room, and never come first, so that none takes the last seat. */
final class Opponents implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Opponents.class);
    private static final long RETRY_NANOS = 2_000_000_000L;

    // A newcomer needs time to find the keys, and then to try the switches.
    private static final double TRUCE_SECONDS = 10;
    private static final double WARMING_SECONDS = 300;
    private static final double BURST_PERIOD_SECONDS = 20;

    static final String WARMING_UP = "They hold their fire for 10 s, and get bolder for five minutes.";

    private record Visit(RunningBot running, String room, long sinceNanos) {}

    private final PlayPlan plan;
    private final Network network;
    private final Harness harness;
    private final SplittableRandom seeds;
    private final Map<Integer, Visit> visits = new HashMap<>();
    private String lastWarning = "";
    private long startNanos;

    /** They play on the harness's last network. */
    Opponents(PlayPlan plan, Harness harness) {
        this.plan = plan;
        this.harness = harness;
        network = harness.networks().get(harness.networks().size() - 1);
        seeds = new SplittableRandom(plan.seed());
    }

    /** Sends each bot that is not in a room on its way there. Call it every so often, from any thread. */
    void gatherIn(String room) {
        network.call(() -> {
            startNanos = visits.isEmpty() ? network.nowNanos() : startNanos;
            for (int index = 0; index < plan.bots().size(); index++) {
                Visit visit = visits.get(index);
                if (visit == null) {
                    visits.put(index, start(index, room));
                } else if (!visit.room.equals(room) || hasFailed(visit)) {
                    end(visit);
                    visits.put(index, start(index, room));
                }
                restrain(index);
            }
        });
    }

    @Override
    public void close() {
        network.call(() -> visits.values().forEach(this::end));
    }

    /** The bots take turns to fire, in bursts that grow until they meet. */
    private void restrain(int index) {
        double seconds = (network.nowNanos() - startNanos) / 1e9 - TRUCE_SECONDS;
        double turn =
                (seconds / BURST_PERIOD_SECONDS + (double) index / plan.bots().size()) % 1;
        ClientCore client =
                Objects.requireNonNull(visits.get(index)).running.bot().client();
        if (client.hasSession()) {
            client.session().holdFire(seconds < 0 || turn >= Math.pow(seconds / WARMING_SECONDS, 2));
        }
    }

    private boolean hasFailed(Visit visit) {
        ClientCore client = visit.running.bot().client();
        if (client.lost() && !client.endReason().equals(lastWarning)) {
            lastWarning = client.endReason();
            LOG.warn("A bot is out of the game: {}", lastWarning);
        }
        return client.state() == ClientState.ENDED && network.nowNanos() - visit.sinceNanos >= RETRY_NANOS;
    }

    private Visit start(int index, String room) {
        BotSpec spec = plan.bots().get(index);
        UserData wish = new UserData(room, "Bot " + (index + 1), plan.wish().mode(), false, ByteBuffer.allocate(0));
        ConnectToken token = harness.token(plan.clientId() + 1 + index, wish);
        Meter unread = new Meter(new ChartFeed(new MeasuredPeriod()).newRecorder(), null);
        long nowNanos = network.nowNanos();
        RunningBot running = new RunningBot(
                network,
                token,
                null,
                sink -> new Bot(spec, plan.game(), token, seeds.nextLong(), Bot.DEAF, unread, sink, nowNanos));
        running.bot().startRun(nowNanos);
        return new Visit(running, room, nowNanos);
    }

    private void end(Visit visit) {
        Network.Port port = visit.running.port();
        visit.running.bot().leave(network.nowNanos());
        LinkedClient.rush(visit.running.bot().uplink(), port);
        port.close();
    }
}
