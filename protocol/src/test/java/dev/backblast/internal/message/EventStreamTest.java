package dev.backblast.internal.message;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.arena.ArenaFactory;
import dev.backblast.game.Schema;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.text.ConfigTree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** A sender and a receiver, over a channel that loses and delays snapshots and their acknowledgements. */
class EventStreamTest {
    private static final Schema SCHEMA = new LoadedGame(new ArenaFactory(), 60, ConfigTree.EMPTY).schema();

    private static final EventCodec CODEC = new EventCodec(SCHEMA);

    private record Packet(long arrival, long tick, BitBuffer bits) {}

    @Property(seed = "1", tries = 60)
    void eachEventArrivesOnceAndInOrderWithinTheBudget(
            @ForAll long seed, @ForAll @IntRange(max = 70) int lossPercent, @ForAll @IntRange(max = 20) int delay) {

        Channel channel = new Channel(seed, lossPercent, delay);
        List<Event> sent = new ArrayList<>();
        while (channel.tick < 100 || channel.heard.size() < sent.size()) {
            for (int i = channel.tick < 100 ? channel.random.nextInt(20) : 0; i > 0; i--) {
                sent.add(new Event.Left(channel.tick, sent.size()));
                channel.send(sent.get(sent.size() - 1));
            }
            channel.step(1000);
            assertThat(channel.tick).isLessThan(10_000);
        }

        assertThat(channel.heard)
                .map(event -> ((Event.Left) event).id())
                .isSorted()
                .hasSameSizeAs(sent)
                .doesNotHaveDuplicates();
    }

    @Test
    void newEventsDoNotWaitForOlderOnesToBeAcknowledged() {
        Channel channel = new Channel(1, 0, 20);
        for (int tick = 0; tick < 100; tick++) {
            IntStream.range(0, 30).forEach(id -> channel.send(new Event.Left(channel.tick, id)));
            channel.step(1000);
        }

        assertThat(channel.heard).hasSize(80 * 30);
    }

    @Test
    void aVerdictOvertakesABacklog() {
        Channel channel = new Channel(1, 0, 0);
        IntStream.range(0, 1000).forEach(id -> channel.send(new Event.Left(0, id)));
        Event verdict = new Event.Judged(0, 0, Verdict.SPAWNED, 1, false, Event.Judged.UNTOLD);
        channel.send(verdict);

        channel.step(1000);

        assertThat(channel.heard).contains(verdict).hasSizeLessThan(100);
    }

    private static final class Channel {
        final EventSender sender;
        final EventReceiver receiver;
        final SplittableRandom random;
        final int lossPercent;
        final int delay;
        final ArrayDeque<Packet> down = new ArrayDeque<>();
        final ArrayDeque<Packet> up = new ArrayDeque<>();
        final List<Event> heard = new ArrayList<>();
        long tick;

        Channel(long seed, int lossPercent, int delay) {
            this.sender = new EventSender();
            this.receiver = new EventReceiver(CODEC);
            this.random = new SplittableRandom(seed);
            this.lossPercent = lossPercent;
            this.delay = delay;
        }

        void send(Event event) {
            sender.add(CODEC.code(event));
        }

        void step(int maxBits) {
            BitBuffer snapshot = new BitBuffer();
            sender.write(tick, maxBits, snapshot);
            assertThat(snapshot.length()).isLessThanOrEqualTo(maxBits);
            send(down, tick, snapshot);
            while (!down.isEmpty() && down.getFirst().arrival <= tick) {
                Packet packet = down.removeFirst();
                receiver.accept(receiver.read(packet.bits, packet.tick), heard::add);
                BitBuffer receipt = new BitBuffer();
                receiver.writeReceipt(receipt);
                send(up, packet.tick, receipt);
            }
            while (!up.isEmpty() && up.getFirst().arrival <= tick) {
                Packet packet = up.removeFirst();
                sender.acknowledge(packet.tick, Receipt.read(packet.bits));
            }
            tick++;
        }

        private void send(ArrayDeque<Packet> way, long ofTick, BitBuffer bits) {
            if (random.nextInt(100) >= lossPercent) {
                way.addLast(new Packet(tick + delay, ofTick, bits));
            }
        }
    }
}
