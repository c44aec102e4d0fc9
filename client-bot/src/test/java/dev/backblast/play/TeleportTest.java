package dev.backblast.play;

import static dev.backblast.play.Armoury.X;
import static dev.backblast.play.Fixtures.seconds;
import static dev.backblast.play.Fixtures.warmUp;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backblast.bot.Behavior;
import dev.backblast.client.Outcome;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.TestBot;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A teleport is never drawn as a way, and ends no life. */
@ExtendWith(BackblastExtension.class)
class TeleportTest {
    // A corridor of 3 m with a portal at its end, which leads 1.5 m on to a second corridor, and that one back.
    private static final int START = 1_000_000;
    private static final int ENTRANCE = START + 3000;
    private static final int EXIT = ENTRANCE + 1500;
    private static final int END = EXIT + 3000;

    private static final Behavior RUN = (scene, controls) -> controls.set(Armoury.WALK, 1);

    private final Armoury game = new Armoury();

    TeleportTest() {
        game.afterMove = (player, input) -> {
            if (player.x() >= END || (player.x() >= ENTRANCE && player.x() < EXIT)) {
                player.set(X, player.x() >= END ? START : EXIT);
                player.teleport();
            }
        };
    }

    @ParameterizedTest
    @ValueSource(strings = {"lan", "lte", "congested", "delay=40ms,stall=400ms/2s"})
    void neitherThePlayerNorAnyOtherDrawsItBetweenTheEnds(String link, MatchBuilder builder) {
        Match match = builder.game(game).start();
        List<Integer> own = new ArrayList<>();
        List<Integer> watched = new ArrayList<>();
        match.bot()
                .link(link)
                .frameRate(144)
                .behavior((scene, controls) -> {
                    controls.set(Armoury.WALK, own.size() % 120 < 108 ? 1 : 0);
                    own.add(scene.self().x());
                })
                .join();
        match.bot()
                .link(link)
                .frameRate(144)
                .behavior((scene, controls) -> scene.others().forEach(other -> watched.add(other.x())))
                .join();

        match.advance(seconds(120));

        for (List<Integer> places : List.of(own, watched)) {
            // A correction that is under way may carry it a little past the entrance, as it may into a wall.
            assertThat(places).anyMatch(x -> x > EXIT);
            assertThat(places.stream().filter(x -> x > ENTRANCE + (link.equals("lan") ? 0 : 400) && x < EXIT))
                    .isEmpty();
        }
    }

    @Test
    void aPortalInMoveIsPredictedAndVoidsNoShot(MatchBuilder builder) {
        Match match = builder.game(game).start();
        Marksman marksman = new Marksman(match);
        TestBot bot = match.bot()
                .link("delay=60ms")
                .frameRate(144)
                .listener(marksman)
                .behavior((scene, controls) -> {
                    marksman.act(scene, controls);
                    RUN.act(scene, controls);
                })
                .join();
        warmUp(match);
        game.deeds.clear();
        match.advance(seconds(30));
        match.settle();

        assertThat(marksman.outcomes).containsOnly(Outcome.DONE);
        assertThat(bot.metric("rollbacks")).isZero();
        assertThat(bot.metric("glitch_pct")).isZero();
        assertThat(game.deeds)
                .hasSizeGreaterThan(290)
                .allSatisfy(deed -> assertThat(deed.self())
                        .isCloseTo(marksman.deeds.get(deed.serial()).self(), within(20)));
        builder.checkMove();
    }
}
