package dev.backblast.internal.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.arena.Arena;
import dev.backblast.arena.ArenaFactory;
import dev.backblast.internal.harness.Bots;
import dev.backblast.internal.measure.Measurements;
import dev.backblast.internal.measure.Meter;
import dev.backblast.internal.measure.Recorder;
import dev.backblast.internal.message.Event;
import dev.backblast.internal.message.SceneClaim;
import dev.backblast.internal.message.Verdict;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Tuple;
import dev.backblast.internal.text.ConfigTree;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShotLedgerTest {
    private final Recorder recorder = Bots.recorder();
    private final Measurements measured = recorder.measurements();
    private final ShotLedger ledger = new ShotLedger(
            new LoadedGame(new ArenaFactory(), 60, ConfigTree.EMPTY), news -> {}, new Meter(recorder, null));

    @Test
    void aRocketFiredTwiceOrNeverAskedForCountsAsUnasked() {
        fire(1);

        spawned(1);
        spawned(1);
        spawned(2);

        assertThat(measured.metrics().asMap())
                .containsEntry("shots_animated", 1.0)
                .containsEntry("shots_unasked", 2.0);
    }

    @ParameterizedTest
    @CsvSource({"true, 0, 2, 0", "false, 1900, 0, 2", "false, 2100, 2, 0"})
    void shotsStillOpenAreGhostsIfTheConnectionIsLostOrTheyHaveWaitedForSeconds(
            boolean lost, long waitedMillis, double ghosts, double unsettled) {
        fire(1);
        fire(2);
        recorder.setTime(waitedMillis * 1_000_000);

        ledger.abandon(lost);

        assertThat(ledger.open()).isEmpty();
        assertThat(measured.metrics().asMap())
                .containsEntry("shots_ghost", ghosts)
                .containsEntry("shots_unsettled", unsettled)
                .containsEntry("shots_animated", 2.0);
    }

    private void fire(long inputNumber) {
        OwnShot shot =
                new OwnShot(Arena.FIRE, 0, new Tuple(Arena.INPUT), new SceneClaim(0, 0, 0, 0, 0), 0, inputNumber);
        shot.inputNumber = inputNumber;
        ledger.started(shot);
    }

    private void spawned(int shot) {
        ledger.judged(new Event.Judged(0, 0, Verdict.SPAWNED, Wire.SHOTS_AT_START + shot, false, Event.Judged.UNTOLD));
    }
}
