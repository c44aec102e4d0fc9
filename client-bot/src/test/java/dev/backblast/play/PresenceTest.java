package dev.backblast.play;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.internal.server.core.input.Presence;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Backstage;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.TestBot;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What an operator is told of a link that dies, long before its connection times out. */
@ExtendWith(BackblastExtension.class)
class PresenceTest {
    /** The live view needs the rest of a second to ask and to draw. */
    private static final Duration SOON = Duration.ofMillis(800);

    @ParameterizedTest
    @CsvSource({
        "60, loss=100%, loss=100%, SILENT",
        "60, loss=100%, delay=20ms, SILENT",
        "60, delay=20ms, loss=100%, NOT_RECEIVING",
        "20, loss=100%, loss=100%, SILENT",
        "240, delay=20ms, loss=100%, NOT_RECEIVING"
    })
    void aLinkThatDiesEitherWayIsMarkedWithinASecondAndClearedWhenItHeals(
            int tickRate, String up, String down, Presence marked, MatchBuilder builder) {
        Match match = builder.tickRate(tickRate).start();
        TestBot bot = match.bot().link("delay=20ms").join();
        match.advance(Duration.ofSeconds(2));

        bot.uplink(up);
        bot.downlink(down);
        match.advanceUntil("it is marked", SOON, () -> presence(match) != Presence.CONNECTED);
        assertThat(seenOver(Duration.ofSeconds(2), match)).containsOnly(marked);

        bot.link("delay=20ms");
        match.advance(Duration.ofSeconds(2));
        assertThat(presence(match)).isEqualTo(Presence.CONNECTED);
    }

    @ParameterizedTest
    @CsvSource({"30, 'delay=550ms'", "30, 'delay=80ms,jitter=30ms,loss=20%'", "1, 'delay=20ms'"})
    void aSlowOrLossyLinkThatLivesIsNeverMarked(int snapshotRate, String link, MatchBuilder builder) {
        Match match = builder.seed(1).snapshotRate(snapshotRate).start();
        match.bot().link(link).join();
        match.advance(Duration.ofSeconds(3));

        assertThat(seenOver(Duration.ofMinutes(10), match)).containsOnly(Presence.CONNECTED);
    }

    private static Set<Presence> seenOver(Duration duration, Match match) {
        Set<Presence> seen = EnumSet.noneOf(Presence.class);
        for (long millis = 0; millis < duration.toMillis(); millis += 50) {
            match.advance(Duration.ofMillis(50));
            seen.add(presence(match));
        }
        return seen;
    }

    private static Presence presence(Match match) {
        return Backstage.server(match)
                .core()
                .rooms()
                .get(0)
                .inspect()
                .players()
                .get(0)
                .presence();
    }
}
