package dev.backblast.play;

import static dev.backblast.play.Fixtures.millis;
import static dev.backblast.play.Fixtures.seconds;
import static dev.backblast.play.Hideout.SCHEMA;
import static dev.backblast.play.Hideout.SPENT;
import static dev.backblast.play.Hideout.WIND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.client.ClientState;
import dev.backblast.client.Scene;
import dev.backblast.game.Action;
import dev.backblast.game.EntityView;
import dev.backblast.game.Kind;
import dev.backblast.game.Sight;
import dev.backblast.play.Hideout.Marks;
import dev.backblast.testkit.Backstage;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.WorldState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A busy server under {@link Chaos}, whose game uses sight, surroundings, commands, events and spectators, and whose
 * people are kicked, crash and come back. {@link Visit} and {@link HideoutRules} check leaks and seats as the match
 * goes, and this checks their records after a healed phase.
 */
class HideoutChaosTest {
    private static final int ROUNDS = 120;
    private static final int BUSY_ROOMS = 9;
    private static final Duration LENIENCY = millis(200);

    private final List<Visit> visits = new ArrayList<>();
    private final List<HideoutRules> rooms = new ArrayList<>();

    static LongStream seeds() {
        return Chaos.seeds(4);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void nothingLeaksOrIsLostAndEveryClientConverges(long seed) {
        Chaos chaos = new Chaos(seed);
        Duration grace = seconds(chaos.any(List.of(0, 5, 12)));
        MatchBuilder builder = Match.builder()
                .game(new Hideout(world -> {
                    rooms.add(new HideoutRules(world, visits));
                    return rooms.get(rooms.size() - 1);
                }))
                .fireLeniency(LENIENCY)
                .rejoinGrace(grace);
        chaos.play(builder, match -> {
            Crowd crowd = new Crowd(match, chaos, grace, visits);
            int busyRounds = 0;
            for (int round = 0; round < ROUNDS; round++) {
                crowd.fillRooms();
                crowd.stir();
                match.advance(millis(1 + chaos.random.nextInt(666)));
                busyRounds += match.rooms().size() >= BUSY_ROOMS ? 1 : 0;
            }
            heal(match, crowd.living(), grace);

            visits.forEach(HideoutChaosTest::assertDelivered);
            crowd.living().forEach(this::assertConverged);
            rooms.forEach(room -> room.ticksOfUse.forEach((use, ticks) -> assertLimited(use, ticks, chaos.tickRate)));
            assertThat(match.metric("shots_unasked")).isZero();
            assertThat(match.rooms())
                    .hasSameElementsAs(crowd.living().stream()
                            .map(visit -> visit.bot.room())
                            .toList());
            assertThat(busyRounds).as("rounds with many rooms").isGreaterThan(ROUNDS / 2);
            assertThat(visits).anyMatch(visit -> visit.resumed);
            assertThat(visits).anyMatch(visit -> visit.sentAway && !visit.abandoned);
        });
    }

    private void heal(Match match, List<Visit> living, Duration grace) {
        for (Visit visit : living) {
            Chaos.heal(visit.bot);
            visit.idle = true;
        }
        // Long enough for whoever has gone silent to time out, and for its seat to be given up.
        match.advance(grace.plusSeconds(16));
        rooms.forEach(HideoutRules::freeze);
        match.advance(seconds(3));
    }

    /**
     * The rules get each command once, or else its client is told that they did not, and one who leaves loses none. Each
     * event is heard once, up to a kick or a close. Only a client that has crashed or been replaced is excused.
     */
    private static void assertDelivered(Visit visit) {
        assertThat(visit.bot.state())
                .as("%s: %s", visit, visit.bot.endReason())
                .isEqualTo(visit.shouldLive() ? ClientState.PLAYING : ClientState.ENDED);
        List<String> sent = visit.commandsSent;
        int known = sent.size() - visit.commandsLost.size();
        assertThat(visit.commandsLost).as("the lost commands of %s", visit).isEqualTo(sent.subList(known, sent.size()));
        assertThat(visit.commandsCarriedOut)
                .as("the commands of %s", visit)
                .isEqualTo(first(visit.abandoned ? Math.max(known, visit.commandsCarriedOut.size()) : known, sent));
        if (visit.shouldLive() || (visit.left && !visit.sentAway)) {
            assertThat(visit.commandsLost).as("the lost commands of %s", visit).isEmpty();
        }
        assertThat(visit.eventsHeard)
                .as("the events of %s", visit)
                .isEqualTo(
                        visit.abandoned ? first(visit.eventsHeard.size(), visit.eventsEmitted) : visit.eventsEmitted);
        assertThat(Backstage.badMessages(visit.bot)).isZero();
    }

    private static List<String> first(int count, List<String> all) {
        return all.stream().limit(count).toList();
    }

    private void assertConverged(Visit visit) {
        Scene scene = visit.bot.scene();
        WorldState world = visit.bot.world();
        int eyes = visit.eyesAt(Integer.MAX_VALUE);
        List<String> drawn = new ArrayList<>();
        List<String> due = new ArrayList<>();
        for (Kind kind : Hideout.ENTITIES) {
            scene.entities(kind).forEach(entity -> drawn.add(describe(entity, true)));
            for (EntityView entity : world.entities(kind)) {
                Sight sight = Hideout.sight(
                        eyes, entity.id(), entity.get(Marks.of(entity).age()));
                if (sight != Sight.HIDDEN && world.find(eyes).isPresent()) {
                    due.add(describe(entity, sight == Sight.ALLIED));
                }
            }
        }
        if (!visit.person.spectator()) {
            drawn.add(describe(scene.self(), true));
            assertThat(scene.self().get(SPENT)).isEqualTo(visit.bot.onServer().get(SPENT));
        }
        assertThat(drawn).as("the scene of %s", visit).containsExactlyInAnyOrderElementsOf(due);
        assertThat(scene.state().get(WIND)).isEqualTo(world.state().get(WIND));
        assertThat(world.players().stream().map(EntityView::id))
                .as("the players in the room of %s", visit)
                .containsExactlyInAnyOrderElementsOf(scene.players().keySet())
                .containsExactlyInAnyOrderElementsOf(visit.playersHeardOf)
                .as("a filler, and the players who should live")
                .hasSize(1
                        + (int) visits.stream()
                                .filter(other ->
                                        other.room == visit.room && other.shouldLive() && !other.person.spectator())
                                .count());
    }

    private static String describe(EntityView entity, boolean allied) {
        Marks marks = Marks.of(entity);
        return "%s %d at %d, alive %b, age %d and %d"
                .formatted(
                        entity.kind().name(),
                        entity.id(),
                        entity.x(),
                        entity.alive(),
                        entity.get(marks.age()),
                        allied ? entity.get(marks.alliedAge()) : 0);
    }

    /** In any time T there are at most {@code (T + leniency) / cooldown + 1} shots, and T + 1 seconds' commands. */
    private static void assertLimited(HideoutRules.Use use, List<Long> ticks, int tickRate) {
        for (int first = 0; first < ticks.size(); first++) {
            for (int last = first + 1; last < ticks.size(); last++) {
                double millis = (ticks.get(last) - ticks.get(first)) * 1000.0 / tickRate;
                double most = use.what() instanceof Action action
                        ? (millis + LENIENCY.toMillis())
                                        / SCHEMA.cooldown(action).toMillis()
                                + 1
                        : (millis / 1000 + 1) * SCHEMA.perSecond((Kind) use.what());
                if (last - first + 1 > most + 1e-9) {
                    throw new AssertionError(use + " " + (last - first + 1) + " times in " + millis + " ms");
                }
            }
        }
    }
}
