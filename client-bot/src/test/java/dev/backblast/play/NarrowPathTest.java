package dev.backblast.play;

import static dev.backblast.play.Fixtures.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.client.ClientState;
import dev.backblast.game.Entity;
import dev.backblast.game.Rules;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Backstage;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.TestBot;
import java.time.Duration;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Paths that drop long datagrams, as tunnels do. */
@ExtendWith(BackblastExtension.class)
class NarrowPathTest {
    @ParameterizedTest
    @ValueSource(ints = {1106, 1124, 1200})
    void aPathThatCarriesARequestCarriesACrowdedRoom(int mtu, MatchBuilder builder) {
        Match match = crowded(builder);
        TestBot bot = match.bot().link("delay=30ms,mtu=" + mtu).join();
        match.advance(seconds(10));

        assertThat(bot.scene().entities(Hideout.MINE)).hasSize(400);
        assertThat(snapshotsIn(seconds(10), match, bot)).isGreaterThan(295);
    }

    @Test
    void termsOfSeveralPiecesCrossANarrowPath(MatchBuilder builder) {
        Match match = builder.gameConfig(
                        Fixtures.RANGE.replace("{ x = 100, y = 0 }", "{ x = 100, y = 0 },".repeat(200)))
                .start();

        assertThat(match.bot().link("mtu=1106").join().state()).isEqualTo(ClientState.PLAYING);
    }

    @Test
    void aWidePathIsFilledAndOneThatNarrowsIsFollowed(MatchBuilder builder) {
        Match match = crowded(builder);
        TestBot bot = match.bot().link("delay=30ms").join();
        match.advance(seconds(3));
        IntSummaryStatistics sizes = new IntSummaryStatistics();
        Backstage.eavesdrop(bot, sizes);
        match.advance(seconds(1));
        assertThat(sizes.getAverage()).isGreaterThan(1120);

        bot.link("delay=30ms,mtu=1124");
        match.advance(seconds(5));
        assertThat(snapshotsIn(seconds(10), match, bot)).isGreaterThan(295);
    }

    @ParameterizedTest(name = "the uplink too: {0}")
    @ValueSource(booleans = {true, false})
    void aNarrowerPathIsNamedAsALikelyCause(boolean bothWays, MatchBuilder builder) {
        Match match = new Atlas().on(builder, 5000).start();
        TestBot bot = match.bot()
                .uplink(bothWays ? "mtu=576" : "lan")
                .downlink("mtu=576")
                .connect();
        match.advance(seconds(13));

        assertThat(bot.endReason()).contains("MTU is under 1,106 bytes");
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 12, 16})
    void aThinUplinkIsNotFilledByTheHandshake(int kilobits, MatchBuilder builder) {
        assertThat(builder.start()
                        .bot()
                        .uplink("delay=20ms,rate=" + kilobits + "kbit")
                        .join()
                        .state())
                .isEqualTo(ClientState.PLAYING);
    }

    private static int snapshotsIn(Duration time, Match match, TestBot bot) {
        Set<Long> ticks = new HashSet<>();
        for (long end = match.ticks() + time.toSeconds() * 60; match.ticks() < end; match.advance(1)) {
            ticks.add(Backstage.newestFrame(bot).tick());
        }
        return ticks.size();
    }

    private static Match crowded(MatchBuilder builder) {
        return builder.game(new Hideout(world -> new Rules() {
                    @Override
                    public void join(Entity player) {
                        IntStream.range(0, 400).forEach(i -> world.spawn(Hideout.MINE));
                    }

                    @Override
                    public void tick() {
                        world.entities(Hideout.MINE)
                                .forEach(mine -> mine.set(
                                        Hideout.ON_MINE.x(), world.random().nextInt(20_000)));
                    }
                }))
                .start();
    }
}
