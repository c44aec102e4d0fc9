package dev.backblast.play;

import static dev.backblast.play.Fixtures.millis;
import static dev.backblast.play.Fixtures.warmUp;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.game.Fixed;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.TestBot;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Who gets the room in a snapshot when there is too little of it. */
@ExtendWith(BackblastExtension.class)
class CreepsTest {
    @ParameterizedTest
    @ValueSource(ints = {600, 900})
    void playersAreDrawnAsInAnEmptyRoomAndEveryCreepIsStillRefreshed(int creeps, MatchBuilder builder) {
        Match match = builder.game(Swamp.withCreeps(creeps)).start();
        List<TestBot> bots = join(match, 6);
        warmUp(match);

        IntSummaryStatistics ages = agesOfCreeps(match, bots.get(0), creeps, 10);

        assertThat(match.metric("view_error_m.p99")).isLessThan(0.1);
        assertThat(ages.getMax()).isLessThan(2 * 60);
    }

    @Test
    void playersWhoFillASnapshotByThemselvesStillLeaveTheCreepsAShare(MatchBuilder builder) {
        Match match = builder.game(Swamp.withCreeps(100)).roomSize(256).start();
        TestBot bot = join(match, 1).get(0);
        match.edit(world -> IntStream.range(0, 255)
                .forEach(i -> world.addFiller("runner", (self, input) -> {
                    input.set(Swamp.HEADING, world.random().nextInt(Fixed.TURN));
                    return null;
                })));
        warmUp(match);

        assertThat(agesOfCreeps(match, bot, 100, 2).getMax()).isLessThan(60);
        assertThat(bot.scene().others()).hasSize(255);
    }

    @Test
    void aCreepWhoseNewsIsLostTimeAfterTimeStaysInThePicture(MatchBuilder builder) {
        Match match = builder.game(Swamp.withCreeps(900)).seed(1).start();
        TestBot bot = join(match, 1).get(0);
        warmUp(match);
        bot.downlink("loss=40%");

        assertThat(agesOfCreeps(match, bot, 900, 5).getMax()).isGreaterThan(90);
    }

    private static List<TestBot> join(Match match, int players) {
        return IntStream.range(0, players)
                .mapToObj(i -> match.bot()
                        .behavior(Swamp.runner(match.seed() + i))
                        .link("lte")
                        .join())
                .toList();
    }

    /** By how many ticks what is drawn of each creep is behind the scene, five times a second. */
    private static IntSummaryStatistics agesOfCreeps(Match match, TestBot bot, int creeps, int seconds) {
        IntSummaryStatistics ages = new IntSummaryStatistics();
        for (int i = 0; i < 5 * seconds; i++) {
            match.advance(millis(200));
            assertThat(bot.scene().entities(Swamp.CREEP)).hasSize(creeps);
            bot.scene()
                    .entities(Swamp.CREEP)
                    .forEach(creep -> ages.accept(
                            creep.ticksSince(Swamp.MOVED, (long) bot.scene().tick())));
        }
        return ages;
    }
}
