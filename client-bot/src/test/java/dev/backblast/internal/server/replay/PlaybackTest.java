package dev.backblast.internal.server.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.arena.Arena;
import dev.backblast.arena.ArenaFactory;
import dev.backblast.bot.Behavior;
import dev.backblast.client.ClientListener;
import dev.backblast.game.Entity;
import dev.backblast.game.Kind;
import dev.backblast.game.Member;
import dev.backblast.game.Schema;
import dev.backblast.game.Values;
import dev.backblast.internal.server.record.Mark;
import dev.backblast.play.Playground;
import dev.backblast.play.Stage;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Backstage;
import dev.backblast.testkit.BotBuilder;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.TestBot;
import dev.backblast.testkit.WorldState;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a recording holds is what happened. The kit's own recording of each match is the one that is read. */
@ExtendWith(BackblastExtension.class)
class PlaybackTest {
    private static final String ROUGH = "delay=60ms,jitter=20ms,loss=5%,stall=400ms/3s";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"arena, 60", "arena, 240", "arena, 10", "stage, 60"})
    void everyFieldOfEveryTickIsWhatTheServerHad(String game, int tickRate, MatchBuilder builder) throws IOException {
        boolean arena = game.equals("arena");
        Match match = builder.game(arena ? new ArenaFactory() : Stage.factory(Stage.Referee::new))
                .tickRate(tickRate)
                .start();
        BotBuilder bots = arena ? match.bot().behavior("fighter") : match.bot().behavior(Stage.busy());
        List<TestBot> players = bots.link("wifi").join(6);
        Map<Long, WorldState> truth = new HashMap<>();
        for (int tick = 0; tick < 9 * tickRate; tick++) {
            if (tick == 4 * tickRate) {
                players.get(1).leave();
            } else if (tick == 5 * tickRate) {
                bots.connect();
            }
            match.advance(1);
            truth.put(match.world().tick(), match.world());
        }

        Decoded decoded = decode(match);
        Schema schema = match.game().schema();
        truth.forEach((tick, world) -> assertThat(decoded.frames(0).get(tick).rows())
                .map(row -> row.id()
                        + (row.columns().get(0) % 2 == 0 ? " alive " : " dead ")
                        + row.columns().subList(1, row.columns().size()))
                .containsExactlyInAnyOrderElementsOf(describe(world, schema)));
    }

    @Test
    void aBotsTrackIsWhatItDrew(Match match) throws IOException {
        Map<Long, List<List<Integer>>> drawn = new HashMap<>();
        Map<Long, Double> sceneTicks = new HashMap<>();
        Behavior watcher = (scene, controls) -> {
            long tick = match.world().tick();
            controls.set(Arena.RUN, tick / 40 % 2 == 0 ? 1 : -1);
            sceneTicks.putIfAbsent(tick, scene.tick());
            drawn.putIfAbsent(
                    tick,
                    Stream.of(List.of(scene.self()), scene.others(), scene.entities(Arena.ROCKET))
                            .flatMap(List::stream)
                            .map(entity -> List.of(entity.id(), entity.alive() ? 0 : 1, entity.x(), entity.y()))
                            .toList());
        };
        match.bot().behavior(watcher).link(ROUGH).join();
        match.bot().behavior("fighter").join(5);
        match.advance(Duration.ofSeconds(20));

        Decoded decoded = decode(match);
        assertThat(decoded.frames(1).keySet()).hasSizeGreaterThan(1000).isEqualTo(drawn.keySet());
        decoded.frames(1).forEach((tick, frame) -> {
            assertThat(frame.sceneTick()).isCloseTo(sceneTicks.get(tick), Offset.offset(0.002));
            assertThat(frame.rows())
                    .filteredOn(row -> row.columns().get(5) <= 3) // Not the two contexts of a rollback.
                    .map(row -> List.of(
                            row.id(),
                            row.columns().get(0),
                            row.columns().get(1),
                            row.columns().get(2)))
                    .containsExactlyInAnyOrderElementsOf(drawn.get(tick));
        });
        assertThat(decoded.frames(1).values().stream()
                        .flatMap(frame -> frame.rows().stream())
                        .map(row -> row.columns().get(5))
                        .distinct())
                .as("each way of coming to be drawn")
                .containsExactlyInAnyOrder(0, 1, 2, 3, 4, 5);
    }

    @Test
    void theMarksAreThoseThatTheBotsAndTheServerCounted(MatchBuilder builder) throws IOException {
        Match match = builder.fireLeniency(Duration.ZERO).start();
        List<String> heard = new ArrayList<>();
        ClientListener ears = new ClientListener() {
            @Override
            public void event(Kind kind, Values values, long tick) {
                heard.add(tick + " " + kind.fields().stream().map(values::get).toList());
            }
        };
        match.bot().listener(ears).join();
        match.bot().behavior("gunner").link(ROUGH).join(3);
        match.advance(Duration.ofSeconds(20));
        match.settle();
        match.advance(Duration.ofSeconds(5));

        Decoded decoded = decode(match);
        assertThat(decoded.marks(Mark.Type.GHOST_SHOT)).isNotEmpty().hasSize((int) match.metric("shots_ghost"));
        assertThat(decoded.marks(Mark.Type.ACTED)).hasSize((int) match.metric("shots_spawned"));
        assertThat(decoded.marks(Mark.Type.ROLLBACK)).isNotEmpty().hasSize((int) match.metric("correction_m.count"));
        assertThat(decoded.marks(Mark.Type.STARVED)).isNotEmpty().hasSize((int) Backstage.counters(match).starvedTicks);
        assertThat(decoded.marks(Mark.Type.EVENT))
                .isNotEmpty()
                .map(mark -> mark.tick() + " " + mark.numbers())
                .isEqualTo(heard);
    }

    @Test
    void aBotsTrackHasWhatItPredictsWithBothContextsAndTheServersIds(MatchBuilder builder) throws IOException {
        Match match = builder.game(Playground.withABallAndRivals()).start();
        TestBot bot = match.bot().link("delay=50ms").join();
        match.advance(Duration.ofSeconds(3));
        match.edit(world -> world.entities(Playground.BALL).get(0).add(Playground.ROLLING.x(), 2000));
        bot.controls().trigger(Playground.THROW);
        match.advance(20);
        int ball = match.world().entities(Playground.BALL).get(0).id();
        int bolt = match.world().entities(Playground.BOLT).get(0).id();

        Map<List<Integer>, Integer> xByIdAndSource = new HashMap<>();
        decode(match)
                .frames(1)
                .lastEntry()
                .getValue()
                .rows()
                .forEach(row -> xByIdAndSource.put(
                        List.of(row.id(), row.columns().get(5)), row.columns().get(1)));
        assertThat(xByIdAndSource)
                .hasSize(5)
                .containsEntry(List.of(ball, 4), 3000)
                .containsEntry(List.of(ball, 5), 5000)
                .containsEntry(
                        List.of(ball, 6),
                        bot.scene().entities(Playground.BALL).get(0).x())
                .containsEntry(
                        List.of(bolt, 6),
                        bot.scene().entities(Playground.BOLT).get(0).x());
    }

    @Test
    void filmingABotChangesNothingThatItSees(MatchBuilder filmed) {
        assertThat(glimpsesOfRockets(filmed)).isEqualTo(glimpsesOfRockets(Match.builder()));
    }

    @Test
    void onlyTheLastHalfMinuteIsKeptAndANewBotTakesTheTrackOfOneThatLeft(Match match) throws IOException {
        List<TestBot> first = match.bot().join(9);
        match.advance(Duration.ofSeconds(10));
        first.get(0).leave();
        match.advance(Duration.ofSeconds(40));
        match.bot().name("late").join();
        match.advance(Duration.ofSeconds(10));

        Decoded decoded = decode(match);
        assertThat(decoded.frames(0).size()).isBetween(30 * 60, 34 * 60);
        assertThat(decoded.frames(0).lastKey()).isEqualTo(match.world().tick());
        assertThat(decoded.frames(1)).isEmpty();
        assertThat(decoded.frames(Collections.max(decoded.tracks())).size()).isBetween(590, 620);
    }

    @Test
    void aCrowdedRoomKeepsItsHalfMinuteToo(MatchBuilder builder) throws IOException {
        Match match = builder.game(Stage.factory(world -> new Stage.Referee(world) {
                    @Override
                    public void connected(Member member) {
                        IntStream.range(0, 250).forEach(i -> world.addFiller("filler", (player, input) -> null));
                    }
                }))
                .start();
        match.bot().join();
        match.advance(Duration.ofSeconds(32));

        assertThat(decode(match)
                        .frames(0)
                        .tailMap(match.world().tick() - 1800, false)
                        .values())
                .hasSize(1800)
                .allMatch(frame -> frame.rows().size() == 252);
    }

    @Test
    void aRoomWhoseRulesFailSaysSo(MatchBuilder builder) throws IOException {
        Match match = builder.allowRoomFailures()
                .game(Stage.factory(world -> new Stage.Referee(world) {
                    @Override
                    public void leave(Entity player) {
                        throw new IllegalStateException("on purpose");
                    }
                }))
                .start();
        match.bot().join().leave();
        match.advance(Duration.ofSeconds(1));

        assertThat(decode(match).marks(Mark.Type.CLOSED))
                .singleElement()
                .satisfies(mark -> assertThat(mark.texts().get(0)).contains("error in the game's rules"));
    }

    /** A bot draws a kind only on the frames on which it looks, and what it draws depends on which those were. */
    private static List<String> glimpsesOfRockets(MatchBuilder builder) {
        List<String> glimpses = new ArrayList<>();
        AtomicInteger frames = new AtomicInteger();
        try (Match match = builder.seed(3).start()) {
            match.bot().link(ROUGH).join().behave((scene, controls) -> {
                if (frames.incrementAndGet() % 7 == 0) {
                    glimpses.add(scene.entities(Arena.ROCKET).toString());
                }
            });
            match.bot().behavior("fighter").join(5);
            match.advance(Duration.ofSeconds(30));
            glimpses.add(match.metrics().toString());
        }
        return glimpses;
    }

    private Decoded decode(Match match) throws IOException {
        return new Decoded(Backstage.saveRecording(match, folder.resolve("match.bbrec")));
    }

    private static List<String> describe(WorldState world, Schema schema) {
        return Stream.concat(schema.entities().stream(), schema.room().stream())
                .flatMap(kind -> world.entities(kind).stream())
                .map(entity -> entity.id()
                        + (entity.alive() ? " alive " : " dead ")
                        + Stream.concat(
                                        entity.kind().fields().stream(),
                                        entity.kind() == schema.player()
                                                ? schema.input().fields().stream()
                                                : Stream.empty())
                                .map(entity::get)
                                .toList())
                .toList();
    }
}
