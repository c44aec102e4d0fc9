package dev.backblast.internal.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.arena.Arena;
import dev.backblast.client.ClientListener;
import dev.backblast.internal.message.Verdict;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.report.Measurements;
import org.junit.jupiter.api.Test;

class ShotLedgerTest {
    private final Measurements measured = new Measurements();
    private final ShotLedger ledger = new ShotLedger(Arena.FIRE, new ClientListener() {}, measured);

    @Test
    void aRocketFiredTwiceOrNeverAskedForCountsAsUnasked() {
        ledger.animated(0);
        ledger.judged(Verdict.SPAWNED, Wire.SHOTS_AT_START + 1);
        ledger.judged(Verdict.SPAWNED, Wire.SHOTS_AT_START + 1);
        ledger.judged(Verdict.SPAWNED, Wire.SHOTS_AT_START + 2);

        assertThat(measured.metrics().asMap())
                .containsEntry("shots_animated", 1.0)
                .containsEntry("shots_unasked", 2.0);
    }

    @Test
    void shotsStillOpenWhenTheConnectionEndsAreGhosts() {
        ledger.animated(0);
        ledger.animated(1);
        ledger.abandon();

        assertThat(ledger.settled()).isTrue();
        assertThat(measured.metrics().get("shots_ghost")).isEqualTo(2);
    }
}
