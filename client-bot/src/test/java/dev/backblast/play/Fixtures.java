package dev.backblast.play;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.arena.Arena;
import dev.backblast.bot.Behavior;
import dev.backblast.client.ClientListener;
import dev.backblast.client.Outcome;
import dev.backblast.game.Action;
import dev.backblast.game.Fixed;
import dev.backblast.game.Kind;
import dev.backblast.game.Values;
import dev.backblast.testkit.Match;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** What the scenarios share. */
public final class Fixtures {
    /** Open ground, one spawn point at x = 100 m, and rockets that neither hurt nor push much. */
    static final String RANGE = """
            [launcher]
            damage = 0
            knockback = 0.5
            splash_radius = 0.1
            [map]
            width = 200
            height = 200
            spawn = [{ x = 100, y = 0 }]
            """;

    static final int UP = Fixed.TURN / 4;
    static final Behavior IDLE = (scene, controls) -> Arena.INPUT.fields().forEach(field -> controls.set(field, 0));

    private Fixtures() {}

    static Duration seconds(long count) {
        return Duration.ofSeconds(count);
    }

    static Duration millis(long count) {
        return Duration.ofMillis(count);
    }

    /** Asserts the limiter's bound on every stretch of the ticks of one player's shots. */
    static void assertShotBound(List<Long> ticks, double cooldownTicks, double leniencyTicks) {
        assertShotBound(ticks, shot -> cooldownTicks, leniencyTicks);
    }

    static void assertShotBound(List<Long> ticks, IntToDoubleFunction cooldownTicksOfShot, double leniencyTicks) {
        // A shot is ahead by the cooldowns before it less its tick. None may gain more than the leniency on an earlier
        // one.
        double leastAhead = Double.POSITIVE_INFINITY;
        double cooldowns = 0;
        for (int n = 0; n < ticks.size(); n++) {
            double ahead = cooldowns - ticks.get(n);
            cooldowns += cooldownTicksOfShot.applyAsDouble(n);
            leastAhead = Math.min(leastAhead, ahead);
            assertThat(ahead - leastAhead).as("ticks gained by shot %d", n).isLessThanOrEqualTo(leniencyTicks + 1e-6);
        }
    }

    /** Lets the buffers find their depth, and forgets what that looked like. */
    static void warmUp(Match match) {
        match.advance(seconds(5));
        match.resetMetrics();
    }

    /** Writes down what a client hears. */
    static final class Diary implements ClientListener {
        final List<Outcome> outcomes = new ArrayList<>();
        final List<String> events = new ArrayList<>();

        @Override
        public void actionSettled(Action action, Outcome outcome) {
            outcomes.add(outcome);
        }

        @Override
        public void playerJoined(int id, String name) {
            events.add("joined " + name);
        }

        @Override
        public void playerLeft(int id) {
            events.add("left " + id);
        }

        @Override
        public void event(Kind kind, Values values, long tick) {
            events.add(values + "@" + tick);
        }

        @Override
        public void acted(int playerId, Action action, long tick) {
            events.add("acted " + playerId + " " + action + "@" + tick);
        }

        @Override
        public void commandLost(Kind kind, Values values) {
            events.add("lost " + values);
        }

        @Override
        public void modeChanging(String mode) {
            events.add("changing to " + mode);
        }

        @Override
        public void serverClosing(Duration timeLeft) {
            events.add("closing " + timeLeft);
        }

        List<String> events(String prefix) {
            return events.stream().filter(event -> event.startsWith(prefix)).toList();
        }
    }

    /** Throws a checked exception without declaring it, as Kotlin does. */
    @SuppressWarnings({"unchecked", "DoNotCallSuggester"})
    public static <T extends Throwable> void sneak(Throwable failure) throws T {
        throw (T) failure;
    }
}
