package dev.backblast.internal.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.arena.Arena;
import dev.backblast.internal.harness.Bots;
import dev.backblast.internal.measure.Measurements;
import dev.backblast.internal.measure.Meter;
import dev.backblast.internal.measure.Recorder;
import dev.backblast.internal.message.Event;
import dev.backblast.internal.message.Verdict;
import dev.backblast.internal.message.Wire;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShotLedgerTest {
    private final Recorder recorder = Bots.recorder();
    private final Measurements measured = recorder.measurements();
    private final ShotLedger ledger = new ShotLedger(Arena.FIRE, news -> {}, new Meter(recorder, null));

    @Test
    void aRocketFiredTwiceOrNeverAskedForCountsAsUnasked() {
        ledger.started();
        ledger.judged(new Event.Judged(0, 0, Verdict.SPAWNED, Wire.SHOTS_AT_START + 1));
        ledger.judged(new Event.Judged(0, 0, Verdict.SPAWNED, Wire.SHOTS_AT_START + 1));
        ledger.judged(new Event.Judged(0, 0, Verdict.SPAWNED, Wire.SHOTS_AT_START + 2));

        assertThat(measured.metrics().asMap())
                .containsEntry("shots_animated", 1.0)
                .containsEntry("shots_unasked", 2.0);
    }

    @Test
    void aVerdictOnAShotThatWasWrittenOffIsLateAndNotUnasked() {
        int shots = 5000;
        IntStream.range(0, shots).forEach(shot -> ledger.started());
        for (int shot = 1; shot <= shots; shot++) {
            ledger.judged(new Event.Judged(0, 0, Verdict.SPAWNED, Wire.shotsBetween(0, Wire.SHOTS_AT_START + shot)));
        }

        assertThat(ledger.settled()).isTrue();
        assertThat(measured.metrics().asMap())
                .containsEntry("shots_animated", 5000.0)
                .containsEntry("shots_unasked", 0.0);
    }

    @ParameterizedTest
    @CsvSource({"true, shots_ghost, shots_unsettled", "false, shots_unsettled, shots_ghost"})
    void shotsStillOpenAreGhostsIfTheConnectionIsLostAndUnsettledIfTheBotLeaves(
            boolean lost, String counted, String other) {
        ledger.started();
        ledger.started();
        ledger.abandon(lost);

        assertThat(ledger.settled()).isTrue();
        assertThat(measured.metrics().asMap())
                .containsEntry(counted, 2.0)
                .containsEntry(other, 0.0)
                .containsEntry("shots_animated", 2.0);
    }
}
