package dev.backblast.internal.server.core.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.arena.Arena;
import dev.backblast.arena.ArenaFactory;
import dev.backblast.game.Field;
import dev.backblast.internal.connection.Netcode;
import dev.backblast.internal.message.EventCodec;
import dev.backblast.internal.message.EventReceiver;
import dev.backblast.internal.message.Receipt;
import dev.backblast.internal.message.Snapshot;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.message.WorldCodec;
import dev.backblast.internal.message.WorldView;
import dev.backblast.internal.server.core.world.ManualInput;
import dev.backblast.internal.server.core.world.RoomHost;
import dev.backblast.internal.server.core.world.RoomWorld;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Row;
import dev.backblast.internal.sim.Step;
import dev.backblast.internal.text.ConfigTree;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** One client's snapshots of a room, over a channel that loses and delays them and their acknowledgements. */
class ReplicatorTest {
    private static final int MAX_BODY_BYTES = Netcode.MAX_SEND_PAYLOAD - Snapshot.MAX_HEADER_BYTES;

    private final LoadedGame game = new LoadedGame(new ArenaFactory(), 60, ConfigTree.EMPTY);
    private final Layout layout = game.layout();
    private final WorldCodec codec = new WorldCodec(layout);
    private final EventCodec eventCodec = new EventCodec(game.schema());

    @Property(seed = "1", tries = 25)
    void whateverAClientIsToldIsTrue(
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = 150) int players,
            @ForAll @IntRange(min = 330, max = MAX_BODY_BYTES) int budget) {
        Run run = new Run(seed, players, budget);
        int ackDelay = run.random.nextInt(40);
        for (int i = 0; i < 120; i++) {
            run.snapshot(run.random.nextInt(4) == 0, ackDelay);
        }
        assertThat(run.views).isNotEmpty();
    }

    @Test
    void inARoomTooFullForADatagramNearPlayersStayFreshAndNobodyStarves() {
        Run run = new Run(1, 256, MAX_BODY_BYTES);
        int[] waits = new int[256];
        IntSummaryStatistics near = new IntSummaryStatistics();
        IntSummaryStatistics far = new IntSummaryStatistics();
        for (int i = 0; i < 300; i++) {
            WorldView view = run.snapshot(false, 2);
            for (int slot = 1; slot < 256; slot++) {
                int place = run.history.lineup().placeOf(slot);
                waits[slot] = view.fresh(place) && view.frame().id(place) != 0 ? 0 : waits[slot] + 1;
                double distance = layout.distance(
                        run.world.row(0).values(), run.world.row(slot).values());
                if (i > 30) {
                    (distance < 10_000 ? near : far).accept(waits[slot]);
                }
            }
        }
        assertThat(far.getAverage()).isGreaterThan(0.3).isGreaterThan(3 * near.getAverage());
        assertThat(far.getMax()).isLessThan(10);
    }

    private final class Run {
        final SplittableRandom random;
        final RoomWorld world;
        final FrameHistory history = new FrameHistory(layout, codec, 0);
        final Replicator replicator;
        final List<ManualInput> inputs;
        final Map<Long, WorldView> views = new HashMap<>();
        final int budget;
        final Set<Integer> known = new HashSet<>();

        Run(long seed, int players, int budget) {
            this.random = new SplittableRandom(seed);
            this.world = new RoomWorld(new Step(game), players, Wire.FIRST_TICK, random.split(), new RoomHost() {});
            this.budget = budget;
            this.inputs =
                    Stream.generate(() -> new ManualInput(world)).limit(players).toList();
            Viewpoint viewpoint = new Viewpoint(world, world.member(world.row(0)), history);
            this.replicator = new Replicator(codec, viewpoint, 0);
        }

        WorldView snapshot(boolean lost, int ackDelay) {
            tick();
            tick();
            history.capture(world);
            Snapshot snapshot = new Snapshot();

            replicator.look();
            replicator.write(budget, snapshot, 0);
            assertThat(snapshot.body.length()).isLessThanOrEqualTo(8 * budget);

            WorldView view = new WorldView(layout);
            new EventReceiver(eventCodec).read(snapshot.body, world.tick());
            WorldView base =
                    snapshot.baselineAge == 0 ? new WorldView(layout) : views.get(world.tick() - snapshot.baselineAge);
            codec.read(snapshot.body, world.tick(), base, replicator.ownPlace(), view);
            assertTruthful(view);
            if (!lost) {
                views.put(world.tick(), view);
            }
            if (views.containsKey(world.tick() - 2L * ackDelay)) {
                replicator.acknowledge(world.tick() - 2L * ackDelay, new Receipt(List.of()), 0, 0);
            }
            return view;
        }

        private void assertTruthful(WorldView view) {
            Frame told = view.frame();
            for (int slot = 0; slot < told.slots(); slot++) {
                int onServer = history.lineup().slotAt(slot);
                int id = onServer == Lineup.NONE ? 0 : world.row(onServer).id();
                if (view.fresh(slot) && told.kind(slot) == Layout.EMPTY) {
                    // A newcomer may have to wait, but an entity that the client has been told of never flickers.
                    assertThat(known).as("slot %d is sent as empty", slot).doesNotContain(id);
                } else if (view.fresh(slot)) {
                    known.add(id);
                    int[] expected = world.row(onServer).values().clone();
                    Field[] fields = layout.fields(expected[Layout.KIND]);
                    for (int i = 0; i < fields.length; i++) {
                        Field.Visibility visibility = fields[i].visibility();
                        if (visibility == Field.Visibility.SERVER
                                || (visibility == Field.Visibility.OWNER && onServer != 0)) {
                            expected[Layout.FIELDS + i] = fields[i].initial();
                        }
                    }
                    assertThat(Arrays.copyOfRange(told.rows(), told.at(slot), told.at(slot + 1)))
                            .isEqualTo(expected);
                }
            }
        }

        private void tick() {
            for (ManualInput input : inputs) {
                Row player = input.player();
                player.input().add(Arena.AIM, random.nextInt(41) - 10);
                if (random.nextInt(15) == 0) {
                    player.input().set(Arena.RUN, random.nextInt(3) - 1);
                    player.input().set(Arena.JET, random.nextBoolean());
                }
                if (random.nextInt(600) == 0) {
                    input.trigger(Arena.FIRE, 0);
                }
            }
            world.step();
        }
    }
}
