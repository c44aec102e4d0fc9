package dev.backblast.internal.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backblast.arena.Arena;
import dev.backblast.arena.ArenaFactory;
import dev.backblast.game.Surroundings;
import dev.backblast.internal.harness.Bots;
import dev.backblast.internal.measure.Measurements;
import dev.backblast.internal.measure.Meter;
import dev.backblast.internal.measure.Recorder;
import dev.backblast.internal.message.BitBuffer;
import dev.backblast.internal.message.InputRing;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.message.WorldCodec;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.FrameSurroundings;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Row;
import dev.backblast.internal.sim.Tuple;
import dev.backblast.internal.text.ConfigTree;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class DualContextPredictorTest {
    private final LoadedGame game = new LoadedGame(new ArenaFactory(), 60, ConfigTree.EMPTY);
    private final InputRing ring = new InputRing(game);
    private final Tuple input = new Tuple(Arena.INPUT);
    private final Recorder recorder = Bots.recorder();
    private final Measurements measured = recorder.measurements();
    private final Surroundings around = FrameSurroundings.forClient(game.layout());
    private final WorldCodec codec = new WorldCodec(game.layout());
    private final SnapshotHistory snapshots = new SnapshotHistory(game.layout(), codec, Frame.NO_SLOT, 1);
    private final DualContextPredictor predictor = new DualContextPredictor(
            game,
            ring,
            new ShotLedger(game, news -> {}, ClientObserver.NONE),
            new Outlook(game.layout(), snapshots, 0),
            new HiddenFields(game, snapshots),
            new Meter(recorder, null));
    private final PredictedEntity own = predictor.own();
    private final Row server = new Row(game.layout());
    private long number = Wire.FIRST_INPUT - 1;

    DualContextPredictorTest() {
        BitBuffer emptyRoom = new BitBuffer();
        WorldCodec.writeSlotCount(0, emptyRoom);
        snapshots.add(Wire.FIRST_TICK, 0, emptyRoom);
        server.set(Arena.X, 20_000);
        server.set(Arena.Y, 900);
        predictor.restart(number, server.values());
    }

    @Test
    void bothContextsSimulateNewInputsWhileTheDrawnStateCrossesOver() {
        misplaceOnServer(3000);
        input.set(Arena.RUN, 1);
        List<Double> shares = new ArrayList<>();
        for (step(); own.blending(); step()) {
            assertThat(own.mistaken().get(Arena.VX))
                    .isPositive()
                    .isEqualTo(own.trusted().get(Arena.VX));
            assertThat(own.trusted().x() - own.mistaken().x()).isEqualTo(3000);
            shares.add((own.drawn().x() - own.mistaken().x()) / 3000.0);
        }
        assertThat(shares).hasSizeGreaterThan(5).isSorted().allMatch(share -> share > 0 && share < 1);
        assertThat(own.drawn().values()).isEqualTo(own.mistaken().values());
    }

    @Test
    void aDeSyncDuringABlendGoesOnFromWhatIsDrawnAndLeavesTheSimulationExact() {
        misplaceOnServer(3000);
        int lastX = 20_000;
        for (int tick = 0; tick < 60; tick++) {
            if (tick == 8) {
                misplaceOnServer(-5000);
            }
            step();
            assertThat(own.drawn().x()).isCloseTo(lastX, within(145));
            lastX = own.drawn().x();
        }
        assertThat(own.drawn().values()).isEqualTo(server.values());
        assertThat(measured.metrics().get("rollbacks")).isEqualTo(2);
    }

    @Test
    void anotherInputPlayedIsADeSyncEvenIfNothingMoved() {
        step();
        server.input().set(Arena.AIM, 5);
        predictor.reconcile(number, server.values(), false);
        assertThat(measured.metrics().asMap()).containsEntry("rollbacks", 1.0).containsEntry("correction_m.max", 0.0);
    }

    private void misplaceOnServer(int millimetres) {
        server.add(Arena.X, millimetres);
        predictor.reconcile(number, server.values(), false);
    }

    private void step() {
        ring.put(++number, input, 0);
        predictor.step();
        server.input().copy(input);
        server.move(game.game(), around);
    }
}
