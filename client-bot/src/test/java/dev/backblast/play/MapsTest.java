package dev.backblast.play;

import static dev.backblast.play.Fixtures.millis;
import static dev.backblast.play.Fixtures.seconds;
import static dev.backblast.play.Fixtures.warmUp;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backblast.client.ClientState;
import dev.backblast.game.Game;
import dev.backblast.game.GameFactory;
import dev.backblast.game.Schema;
import dev.backblast.game.Setup;
import dev.backblast.internal.connection.NetcodeCounters;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Backstage;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.TestBot;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How a config's files get to clients. */
@ExtendWith(BackblastExtension.class)
class MapsTest {
    private static final int MAP_BYTES = 300 << 10;

    private final Atlas atlas = new Atlas();

    @Test
    void aMapThatDoesNotCompressJoinsWithinFourSecondsOnLteAndShowsItsProgress(MatchBuilder builder) {
        for (int seed = 0; seed < 10; seed++) {
            Match match = atlas.on(builder, MAP_BYTES).seed(seed).start();
            TestBot bot = match.bot().behavior(Atlas::walk).link("lte").connect();
            List<Double> progress = new ArrayList<>();
            match.advanceUntil("it plays", seconds(4), () -> progress.add(bot.progress()) && isPlaying(bot));

            assertThat(progress).isSorted().startsWith(0.0).endsWith(1.0);
            assertThat(Set.copyOf(progress)).hasSizeGreaterThan(10);
            assertThat(((Atlas.Sheet) bot.game()).map).isEqualTo(Atlas.map(1, MAP_BYTES));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "delay=20ms,rate=1mbit | 3.5 | 1.1 | 500",
                "delay=20ms,rate=64kbit | 45 | 1.1 | 4500",
                "delay=300ms | 9 | 1.15 | 0",
                "congested | 15 | 1.4 | 0",
                "lte,reorder=20%,duplicate=5%,mtu=1106 | 5 | 1.3 | 0"
            })
    void theRateFollowsTheLink(
            String link, double mostSeconds, double mostSent, double mostQueued, MatchBuilder builder) {
        Match match = atlas.on(builder, MAP_BYTES).seed(1).start();
        TestBot bot = match.bot().link(link).connect();
        DoubleSummaryStatistics queue = new DoubleSummaryStatistics();
        match.advanceUntil("it plays", millis((long) (1000 * mostSeconds)), () -> {
            queue.accept(Backstage.queueMillis(match, bot));
            return isPlaying(bot);
        });

        assertThat((double) bytesSent(match) / MAP_BYTES).isBetween(1.0, mostSent);
        assertThat(queue.getMax()).isLessThanOrEqualTo(mostQueued);
    }

    @Test
    void theLargestMapArrivesThroughAnOutageAndOneByteMoreIsRefused(MatchBuilder builder) {
        builder.game(atlas).gameConfig("map = 'big'").gameFile("big", Atlas.map(1, 16 << 20));
        TestBot bot = builder.start().bot().link("lte,outage=5s@3s").join();
        assertThat(((Atlas.Sheet) bot.game()).map).isEqualTo(Atlas.map(1, 16 << 20));

        assertThatThrownBy(builder.gameFile("big", new byte[(16 << 20) + 1])::start)
                .hasMessage("game config:1: map: 'big' brings the config's files to 16777217 bytes,"
                        + " and the limit is 16777216 (16 MB)");
    }

    @Test
    void aMapTravelsCompressedAndOnlyOnceToAProcess(MatchBuilder builder) {
        byte[] tiles = "0,0,0,1,1,0,7,".repeat(100_000).getBytes(StandardCharsets.UTF_8);
        Match match = builder.game(atlas)
                .gameConfig("map = 'tiles'")
                .gameFile("tiles", tiles)
                .mode("first", "map = 'one'")
                .mode("second", "map = './same'\nwider = true")
                .gameFile("one", Atlas.map(1, MAP_BYTES))
                .gameFile("same", Atlas.map(1, MAP_BYTES))
                .start();
        assertThat(((Atlas.Sheet) match.bot().join().game()).map).isEqualTo(tiles);
        assertThat(bytesSent(match)).isLessThan(10_000);

        match.bot().mode("first").join();
        long sent = bytesSent(match);
        assertThat(((Atlas.Sheet) match.bot().mode("second").join().game()).map).hasSize(MAP_BYTES);
        assertThat(bytesSent(match) - sent).isLessThan(5000);
    }

    @Test
    void aHundredJoinersShareOneBudgetAndCostThoseWhoPlayNothing(MatchBuilder builder) {
        Match match = atlas.on(builder, MAP_BYTES).start();
        TestBot player = match.bot().behavior(Atlas::walk).link("delay=20ms").join();
        warmUp(match);
        List<TestBot> joiners = Stream.generate(match.bot().mode("two").link("lte")::connect)
                .limit(100)
                .toList();

        long start = match.ticks();
        IntSummaryStatistics joinedAfter = new IntSummaryStatistics();
        for (long sent = bytesSent(match), playing = 0; playing < 100 && match.ticks() < start + 900; ) {
            match.advance(1);
            assertThat(bytesSent(match) - sent).as("bytes in a tick").isLessThan(70 * 1000 + 100 * 1100);
            sent = bytesSent(match);
            for (; playing < joiners.stream().filter(MapsTest::isPlaying).count(); playing++) {
                joinedAfter.accept((int) (match.ticks() - start));
            }
        }

        assertThat(joinedAfter.getCount()).isEqualTo(100);
        assertThat(joinedAfter.getMin()).as("nobody gets more than a share").isGreaterThan(6 * 60);
        assertThat(player.metric("input_starved_pct")).isZero();
        assertThat(player.metric("snapshots_per_s")).isGreaterThan(29.5);
    }

    @Tag("long")
    @Test
    void soManyJoinersThatEachGetsLessThanTheLeastRateAreNotBlamedForIt(MatchBuilder builder) {
        Match match = atlas.on(builder, 200_000).maxPlayers(2000).start();
        List<TestBot> bots =
                Stream.generate(match.bot().frameRate(5)::connect).limit(2000).toList();
        match.advance(seconds(80));

        assertThat(bots).allMatch(bot -> bot.state() == ClientState.CONNECTING && bot.progress() > 0.5);
    }

    @Test
    void oneWhoIsSentAwayAfterALongLoadIsToldWhyThroughALoss(MatchBuilder builder) {
        Match match = atlas.on(builder, MAP_BYTES).start();
        TestBot bot = match.bot().link("delay=20ms,rate=64kbit").connect();
        match.advance(seconds(32));
        bot.downlink("loss=100%");
        Backstage.drain(match, seconds(30));
        match.advance(millis(300));
        bot.downlink("delay=20ms");
        match.advance(seconds(15));

        assertThat(bot.endReason()).contains("shutting down");
    }

    @Test
    void aClientThatStopsFetchingLosesItsConnection(MatchBuilder builder) {
        Match match = atlas.on(builder, MAP_BYTES).start();
        TestBot bot = match.bot().link("delay=20ms").connect();
        match.advanceUntil("it loads", seconds(1), () -> bot.progress() > 0);
        bot.downlink("mtu=576");
        match.advance(seconds(12));

        assertThat(bot.endReason()).contains("only its short datagrams arrive");
        assertThat(Backstage.server(match).core().netcode().connectedClients()).isZero();
    }

    @Test
    void anOutageThatTheConnectionOutlastsIsNotTakenForANarrowPath(MatchBuilder builder) {
        for (int outageMillis = 8000; outageMillis <= 9700; outageMillis += 100) {
            Match match = atlas.on(builder, MAP_BYTES).start();
            TestBot bot = match.bot().link("delay=150ms").connect();
            match.advanceUntil("it loads", seconds(3), () -> bot.progress() > 0);
            bot.link("loss=100%");
            match.advance(millis(outageMillis));
            bot.link("delay=150ms");
            match.advanceUntil("it has loaded", seconds(15), () -> bot.state() != ClientState.CONNECTING);

            assertThat(bot.endReason()).as("after %d ms", outageMillis).isEmpty();
        }
    }

    @Test
    void aNameForWhichSomebodyIsLoadingIsNotGivenToAnotherRoom(MatchBuilder builder) {
        Match match = atlas.on(builder, MAP_BYTES).start();
        TestBot slow = match.bot().room("room-1").mode("two").link("rate=1mbit").connect();
        match.advanceUntil("it loads", seconds(1), () -> slow.progress() > 0);
        TestBot quick = match.bot().join();
        match.advanceUntil("it plays", seconds(10), () -> isPlaying(slow));

        assertThat(List.of(quick.room(), slow.room(), slow.mode())).containsExactly("room-2", "room-1", "two");
    }

    @Test
    void aFileMustBeNamedAndGivenAndReadWhileTheGameIsMade(MatchBuilder builder) {
        assertThatThrownBy(builder.game(atlas)::start).hasMessageContaining("map: is missing, and must name a file");
        assertThatThrownBy(builder.gameConfig("map = 'a'")::start)
                .hasMessageContaining("game config:1: map: there is no file 'a'");
        assertThatThrownBy(() -> builder.gameFile("../a", new byte[0])).hasMessageContaining("stay inside it");

        builder.gameFile("a", new byte[0]).game(new GameFactory() {
            @Override
            public String name() {
                return "late";
            }

            @Override
            public Game create(Setup setup) {
                setup.config().has("map");
                Schema schema = Schema.builder(Swamp.PLAYER, Swamp.INPUT, 1).build();
                return new ToyGame(
                        schema, (player, input) -> setup.config().file("map"), world -> ToyGame.ticking(() -> {}));
            }
        });
        assertThatThrownBy(builder::checkMove).hasMessageContaining("ask for 'a' while the game is being made");
    }

    private static boolean isPlaying(TestBot bot) {
        return bot.state() == ClientState.PLAYING;
    }

    private static long bytesSent(Match match) {
        return Backstage.server(match).core().netcode().counters().get(NetcodeCounters.Total.BYTES_OUT);
    }
}
