package dev.backblast.internal.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.arena.Arena;
import dev.backblast.client.ClientListener;
import dev.backblast.internal.harness.Bots;
import dev.backblast.internal.measure.Measurements;
import dev.backblast.internal.measure.Meter;
import dev.backblast.internal.measure.Recorder;
import dev.backblast.internal.message.Verdict;
import dev.backblast.internal.message.Wire;
import org.junit.jupiter.api.Test;

class ShotLedgerTest {
    private final Recorder recorder = Bots.recorder();
    private final Measurements measured = recorder.measurements();
    private final ShotLedger ledger = new ShotLedger(Arena.FIRE, new ClientListener() {}, new Meter(recorder, null));

    @Test
    void aRocketFiredTwiceOrNeverAskedForCountsAsUnasked() {
        ledger.started();
        ledger.judged(Verdict.SPAWNED, Wire.SHOTS_AT_START + 1);
        ledger.judged(Verdict.SPAWNED, Wire.SHOTS_AT_START + 1);
        ledger.judged(Verdict.SPAWNED, Wire.SHOTS_AT_START + 2);

        assertThat(measured.metrics().asMap())
                .containsEntry("shots_animated", 1.0)
                .containsEntry("shots_unasked", 2.0);
    }

    @Test
    void shotsStillOpenWhenTheConnectionEndsAreGhosts() {
        ledger.started();
        ledger.started();
        ledger.abandon();

        assertThat(ledger.settled()).isTrue();
        assertThat(measured.metrics().get("shots_ghost")).isEqualTo(2);
    }
}
