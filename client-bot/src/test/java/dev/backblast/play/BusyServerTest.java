package dev.backblast.play;

import static dev.backblast.play.Fixtures.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.client.ClientState;
import dev.backblast.game.World;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.sim.Ticks;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Backstage;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.TestBot;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rooms of a busy server put off their work until their next snapshots, and no client can tell. */
class BusyServerTest {
    private static final int ROOMS = 9;

    private Match current;
    private long longestWaitTicks;

    @ParameterizedTest
    @CsvSource({"arena, 60, 20", "arena, 128, 50", "stage, 60, 30", "stage, 60, 7"})
    void lookingAtTheRoomsAfterEveryTickChangesNoByteAndNoResult(String game, int tickRate, int snapshotRate) {
        Consumer<MatchBuilder> settings = builder -> (game.equals("stage")
                        ? withRules(builder, BusyServerTest::meddle).allowRoomFailures()
                        : builder)
                .tickRate(tickRate)
                .snapshotRate(snapshotRate);

        List<String> unwatched = outputs(settings, false);

        assertThat(unwatched).hasSizeGreaterThan(ROOMS * snapshotRate * 10);
        assertThat(outputs(settings, true).equals(unwatched)).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"7, 20, 0", "8, 60, 0", "8, 30, 1", "8, 20, 2", "8, 5, 2"})
    void aTickWaitsForTheSnapshotButNoLongerThanATwentiethOfASecond(int rooms, int snapshotRate, int ticks) {
        try (Match match = start(withRules(Match.builder(), world -> {}).snapshotRate(snapshotRate))) {
            IntStream.range(0, rooms).forEach(room -> quietBot(match, room));
            match.advance(seconds(1));

            assertThat(longestWaitTicks).isEqualTo(ticks);
        }
    }

    @Test
    @ExtendWith(BackblastExtension.class) // Which films the bots.
    void noTickWaitsInARoomWhoseBotsAreFilmed(MatchBuilder builder) {
        Set<String> waited = new HashSet<>();
        Consumer<World> watch = world -> {
            if (waitTicks(world) > 0) {
                waited.add(world.name());
            }
        };
        Match match = start(withRules(builder, watch).snapshotRate(20));
        IntStream.range(0, ROOMS).forEach(room -> quietBot(match, room));
        match.advance(seconds(1));

        assertThat(waited).as("all but the first four").containsExactlyInAnyOrder("4", "5", "6", "7", "8");
    }

    @Test
    void rulesThatKickCloseOrFailInATickThatWaitedReachOnlyTheirOwnRoom() {
        long fatefulTick = Wire.FIRST_TICK + 600;
        Consumer<World> fate = world -> {
            switch (world.tick() == fatefulTick ? world.name() : "") {
                case "0", "1", "2" -> world.kick(world.members().get(0), "unlucky");
                case "3", "4", "5" -> world.close("time is up");
                case "6", "7", "8" -> throw new IllegalStateException("a mistake");
                default -> {}
            }
        };
        try (Match match =
                start(withRules(Match.builder(), fate).snapshotRate(20).allowRoomFailures())) {
            List<TestBot> bots = IntStream.range(0, 2 * ROOMS)
                    .mapToObj(room -> quietBot(match, room))
                    .toList();
            match.advance(seconds(11));

            assertThat(bots.subList(0, 3)).allMatch(bot -> bot.endReason().contains("unlucky"));
            assertThat(bots.subList(3, 6)).allMatch(bot -> bot.endReason().contains("time is up"));
            assertThat(bots.subList(6, 9)).allMatch(bot -> bot.endReason().contains("an error in the game's rules"));
            assertThat(bots.subList(ROOMS, 2 * ROOMS)).allMatch(bot -> bot.state() == ClientState.PLAYING);
            assertThat(match.rooms()).hasSize(ROOMS);
        }
    }

    /** Ends each room, or a member's stay in it, in one way or another, on ticks that fall between snapshots too. */
    private static void meddle(World world) {
        if (world.random().nextInt(20) == 0) {
            world.report(world.name() + " at " + world.tick());
        }
        switch (world.tick() < Wire.FIRST_TICK + 450 ? -1 : world.random().nextInt(200)) {
            case 0, 1 -> world.kick(world.members().get(0), "unlucky");
            case 2 -> world.close("time is up");
            case 3 -> throw new IllegalStateException("a mistake");
            default -> {}
        }
    }

    /** All that the backend and the players of a match on bad links receive, while some leave, crash and return. */
    private List<String> outputs(Consumer<MatchBuilder> settings, boolean looks) {
        MatchBuilder builder = Match.builder().seed(1).roomSize(2);
        settings.accept(builder);
        List<String> received = new ArrayList<>();
        try (Match match = start(builder)) {
            boolean arena = !(match.game() instanceof Stage);
            List<TestBot> bots = new ArrayList<>();
            for (int i = 0; i < 3 * ROOMS; i++) {
                TestBot bot = (arena
                                ? match.bot().behavior("fighter")
                                : match.bot().behavior(Stage.busy()))
                        .link(i % 2 == 0 ? "lte" : "congested")
                        .connect();
                Backstage.copyDatagrams(
                        bot,
                        bytes -> received.add(
                                Backstage.nowNanos(match) + " " + HexFormat.of().formatHex(bytes)));
                bots.add(bot);
            }
            play(match, 4, looks, received);
            bots.get(0).leave();
            bots.get(5).crash();
            play(match, 1, looks, received);
            bots.get(5).rejoin();
            match.pauseServer(Fixtures.millis(400));
            play(match, 6, looks, received);
        }
        return received;
    }

    private static void play(Match match, int seconds, boolean looks, List<String> received) {
        long end = Backstage.nowNanos(match) + seconds * Ticks.NANOS_PER_SECOND;
        while (Backstage.nowNanos(match) < end) {
            int known = match.results().size();
            match.advance(1);
            if (looks) {
                match.rooms();
            }
            received.addAll(match.results().subList(known, match.results().size()));
        }
    }

    private Match start(MatchBuilder builder) {
        current = builder.start();
        return current;
    }

    private long waitTicks(World world) {
        return Wire.FIRST_TICK + Backstage.counters(current).ticks - world.tick();
    }

    private static TestBot quietBot(Match match, int room) {
        return match.bot().room(String.valueOf(room)).join();
    }

    private MatchBuilder withRules(MatchBuilder builder, Consumer<World> eachTick) {
        return builder.game(Stage.factory(world -> new Stage.Referee(world) {
            @Override
            public void tick() {
                longestWaitTicks = Math.max(longestWaitTicks, waitTicks(world));
                eachTick.accept(world);
            }
        }));
    }
}
