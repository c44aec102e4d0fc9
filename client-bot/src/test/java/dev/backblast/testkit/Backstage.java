package dev.backblast.testkit;

import dev.backblast.internal.client.ClientCore;
import dev.backblast.internal.client.SnapshotHistory;
import dev.backblast.internal.connection.DropReason;
import dev.backblast.internal.harness.Node;
import dev.backblast.internal.harness.RunningBot;
import dev.backblast.internal.harness.VirtualServer;
import dev.backblast.internal.server.core.Result;
import dev.backblast.internal.server.core.ServerCounters;
import dev.backblast.internal.sim.Frame;
import java.io.IOException;
import java.net.SocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/** Faults and counters that this project's own tests need, and the supported API leaves out. */
public final class Backstage {
    private Backstage() {}

    public static VirtualServer server(Match match) {
        return (VirtualServer) match.harness().server();
    }

    /** The newest snapshot that a bot's client has. */
    public static Frame newestFrame(TestBot bot) {
        SnapshotHistory snapshots = client(bot).session().snapshots();
        return snapshots.sample(0, snapshots.size() - 1, -1);
    }

    public static void drain(Match match, Duration timeout) {
        server(match).core().drain(timeout, nowNanos(match));
    }

    public static MatchBuilder withSink(MatchBuilder builder, Consumer<Result> sink) {
        return builder.sink(sink);
    }

    public static ServerCounters counters(Match match) {
        return server(match).core().counters();
    }

    /** Tells the length of each datagram that the network brings a bot from now on. */
    public static void eavesdrop(TestBot bot, IntConsumer lengths) {
        copyDatagrams(bot, datagram -> lengths.accept(datagram.length));
    }

    public static void copyDatagrams(TestBot bot, Consumer<byte[]> copies) {
        RunningBot running = bot.running();
        running.port().attach(new Node() {
            @Override
            public void receive(SocketAddress from, byte[] data, int length, long nowNanos) {
                copies.accept(Arrays.copyOf(data, length));
                running.receive(from, data, length, nowNanos);
            }

            @Override
            public long nextWakeNanos() {
                return running.nextWakeNanos();
            }

            @Override
            public void advance(long nowNanos) {
                running.advance(nowNanos);
            }
        });
    }

    /** How long a packet would now wait in the bottleneck of a bot's downlink. */
    public static double queueMillis(Match match, TestBot bot) {
        return bot.bot().downlink().queueDelayNanos(match.harness().nowNanos()) / 1e6;
    }

    /** Writes what the extension has kept of a match's first room. */
    public static Path saveRecording(Match match, Path file) throws IOException {
        match.replay().clips().get(0).save(file);
        return file;
    }

    public static ClientCore client(TestBot bot) {
        return bot.bot().client();
    }

    public static long nowNanos(Match match) {
        return match.harness().nowNanos();
    }

    public static long badMessages(TestBot bot) {
        return bot.bot().client().counters().dropped(DropReason.BAD_MESSAGE);
    }

    /** The target depth of a bot's input buffer. */
    public static double depthMillis(Match match, TestBot bot) {
        return server(match).core().rooms().stream()
                .filter(room -> room.name().equals(bot.room()))
                .flatMap(room -> room.inspect().players().stream())
                .filter(player -> player.id() == bot.id())
                .findFirst()
                .orElseThrow()
                .bufferDepthMillis();
    }
}
