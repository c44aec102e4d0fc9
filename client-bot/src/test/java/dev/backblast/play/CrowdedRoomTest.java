package dev.backblast.play;

import static dev.backblast.play.Fixtures.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Backstage;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.TestBot;
import java.util.IntSummaryStatistics;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@Tag("long")
@ExtendWith(BackblastExtension.class)
class CrowdedRoomTest {
    @Test
    void noDatagramIsOverTheLimitAndEverybodySeesEverybody(MatchBuilder builder) {
        Match match = builder.snapshotRate(20).roomSize(200).start();
        List<TestBot> bots = match.bot().behavior("gunner").link("lte").join(200);
        IntSummaryStatistics sizes = new IntSummaryStatistics();
        Backstage.eavesdrop(bots.get(0), sizes);

        match.advance(seconds(3));

        assertThat(sizes.getMax()).isBetween(1150, 1200);
        assertThat(bots).allSatisfy(bot -> {
            assertThat(bot.scene().others()).hasSize(199);
            assertThat(Backstage.badMessages(bot)).isZero();
        });
    }

    @Test
    void aFullRoomOnALongLinkIsNotDrawnFrozenAndOldSnapshotsAreLetGo(MatchBuilder builder) {
        Match match = builder.roomSize(256).start();
        List<TestBot> bots = match.bot().behavior("fighter").link("delay=300ms").join(256);
        match.advance(seconds(3));
        match.resetMetrics();

        match.advance(seconds(5));

        assertThat(match.metric("frozen_pct")).isLessThan(1);
        assertThat(match.metric("glitch_pct")).isLessThan(1);
        assertThat(match.metric("event_late_ms.p99")).isLessThan(100);
        // None of this client's snapshots is whole.
        assertThat(Backstage.client(bots.get(0)).session().snapshots().size()).isLessThan(40);
    }
}
