package dev.backblast.internal.server.service;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.backblast.game.Entity;
import dev.backblast.game.EntityView;
import dev.backblast.game.Rules;
import dev.backblast.game.Sight;
import dev.backblast.game.World;
import dev.backblast.internal.server.core.Result;
import dev.backblast.internal.server.core.ServerCore;
import dev.backblast.play.Fixtures;
import dev.backblast.play.Stage;
import dev.backblast.testkit.Backstage;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.TestBot;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Rooms end in every way while their sink fails, hangs and recovers. {@code -Dchaos.seeds=N} runs more seeds. */
class EndingsTest {
    private enum Ending {
        EMPTY,
        CLOSED,
        KICKED,
        THROWN,
        THROWN_AT_BIRTH,
        DRAINED,
        SERVER_CLOSED
    }

    private enum Mood {
        WORKS,
        FAILS,
        HANGS
    }

    private final List<Referee> rooms = new ArrayList<>();
    private final List<Result> reported = new ArrayList<>();
    private final List<Result> taken = new CopyOnWriteArrayList<>();
    private final List<String> fallback = new CopyOnWriteArrayList<>();
    private final ResultPost post = new ResultPost(Map.of("the backend", this::take), fallback::add);
    private Mood mood = Mood.WORKS;

    static LongStream seeds() {
        return LongStream.rangeClosed(1, Long.getLong("chaos.seeds", 12));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void everyResultArrivesInOrderOrStandsWholeInTheFallback(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Ending last = seed % 2 == 0 ? Ending.DRAINED : Ending.SERVER_CLOSED;
        MatchBuilder builder = Match.builder()
                .seed(seed)
                .rejoinGrace(Duration.ofSeconds(2))
                .allowRoomFailures()
                .game(Stage.factory(world -> new Referee(world, random.nextInt(seed % 3 == 0 ? 100 : 3))));
        Consumer<Result> sink = reported::add;
        try (Match match = Backstage.withSink(builder, sink.andThen(post)).start()) {
            for (int round = 0; round < 40; round++) {
                setMood(Mood.values()[random.nextInt(3)]);
                Ending ending = round % 6 < 5 ? Ending.values()[round % 6] : last;
                TestBot bot = match.bot().room(ending + " " + round).link("lte").connect();
                match.advance(60 + random.nextInt(60));
                if (ending == Ending.EMPTY && random.nextBoolean()) {
                    bot.crash();
                } else if (ending == Ending.EMPTY) {
                    bot.leave();
                }
            }
            match.advance(Duration.ofSeconds(15));
            if (last == Ending.DRAINED) {
                ServerCore core = Backstage.server(match).core();
                Backstage.drain(match, Duration.ofSeconds(1));
                match.advanceUntil("it has drained", Duration.ofSeconds(6), core::drained);
                assertThat(rooms).allMatch(room -> room.isOver);
            }
        }
        boolean recovers = seed % 4 < 2;
        setMood(recovers ? Mood.WORKS : Mood.values()[1 + random.nextInt(2)]);
        post.close(recovers ? Duration.ofSeconds(30) : Duration.ZERO);
        List<Result> arrived = List.copyOf(taken);
        setMood(Mood.WORKS);

        assertThat(rooms).allMatch(room -> room.isOver && room.lateCalls == 0);
        assertThat(rooms)
                .map(room -> room.ending)
                .contains(Ending.EMPTY, Ending.CLOSED, Ending.KICKED, Ending.THROWN, Ending.THROWN_AT_BIRTH, last);
        assertThat(rooms).map(room -> room.world.matchId()).doesNotHaveDuplicates();
        assertThat(reported)
                .containsExactlyInAnyOrderElementsOf(
                        rooms.stream().flatMap(room -> room.reports.stream()).toList());
        Set<Result> fellBack = fallback.stream().map(EndingsTest::parse).collect(Collectors.toSet());
        assertThat(fellBack)
                .hasSize((int) post.fellBack())
                .hasSameSizeAs(fallback)
                .isSubsetOf(reported);
        // One that a sink takes just as the server gives up on it is in both places.
        assertThat(arrived.stream().filter(result -> !fellBack.contains(result)).toList())
                .isEqualTo(reported.stream()
                        .filter(result -> !fellBack.contains(result))
                        .toList());
        assertThat(fellBack.size())
                .isLessThanOrEqualTo(
                        recovers ? Math.max(0, reported.size() - ResultPost.MAX_WAITING) : reported.size());
    }

    private synchronized void setMood(Mood next) {
        mood = next;
        notifyAll();
    }

    private synchronized void take(ResultLine line) throws IOException {
        try {
            while (mood == Mood.HANGS) {
                wait();
            }
        } catch (InterruptedException e) {
            throw new IOException(e);
        }
        if (mood == Mood.FAILS) {
            Fixtures.sneak(new TimeoutException("the database is away"));
        }
        taken.add(line.result());
    }

    private static Result parse(String line) {
        JsonObject json = JsonParser.parseString(line).getAsJsonObject();
        return new Result(
                json.get("match").getAsString(),
                json.get("room").getAsString(),
                json.get("result").getAsString());
    }

    /** It ends its room in the way that the room's name says, and reports on the way. */
    private final class Referee implements Rules {
        final World world;
        final Ending ending;
        final List<Result> reports = new ArrayList<>();
        boolean isOver;
        int lateCalls;
        private final int reportsAtTheEnd;
        private int ticks;

        Referee(World world, int reportsAtTheEnd) {
            this.world = world;
            this.ending = Ending.valueOf(world.name().split(" ", -1)[0]);
            this.reportsAtTheEnd = reportsAtTheEnd;
            rooms.add(this);
            report("opened");
            throwIf(ending == Ending.THROWN_AT_BIRTH);
        }

        @Override
        public void join(Entity player) {
            called();
        }

        @Override
        public void leave(Entity player) {
            report("left");
        }

        @Override
        public Sight sight(EntityView viewer, EntityView entity) {
            called();
            return Sight.VISIBLE;
        }

        @Override
        public void tick() {
            called();
            if (++ticks == 1) {
                world.addFiller("filler", (self, input) -> null);
            } else if (ticks == 200) {
                report("half time");
                throwIf(ending == Ending.THROWN);
                if (ending == Ending.CLOSED) {
                    world.close("over");
                } else if (ending == Ending.KICKED) {
                    world.members().forEach(member -> world.kick(member, "out"));
                }
            }
        }

        @Override
        public void ended() {
            for (int i = 0; i <= reportsAtTheEnd; i++) {
                report("ended\n\"é\" " + "0123456789abcdef".repeat(i == 0 ? 4000 : 1));
            }
            isOver = true;
        }

        private void report(String text) {
            called();
            reports.add(new Result(world.matchId(), world.name(), reports.size() + " " + text));
            world.report(reports.get(reports.size() - 1).text());
        }

        private void throwIf(boolean now) {
            if (now) {
                isOver = true;
                Fixtures.sneak(new IOException("a checked one"));
            }
        }

        private void called() {
            lateCalls += isOver ? 1 : 0;
        }
    }
}
