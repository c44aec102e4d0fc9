package dev.backblast.play;

import static dev.backblast.play.Fixtures.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.arena.Arena;
import dev.backblast.internal.sim.Frame;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Backstage;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.TestBot;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing but its answers says that a game hides things, and the first such answer may come at any time. */
@ExtendWith(BackblastExtension.class)
class FirstHidingTest {
    private final SpyArena arena = new SpyArena();

    @ParameterizedTest
    @ValueSource(strings = {"lan", "delay=150ms,loss=30%,jitter=50ms,reorder=10%"})
    void theVeryNextSnapshotLacksTheHiddenAndKeepsTheRest(String link, MatchBuilder builder) {
        Match match = builder.game(arena).gameConfig(Fixtures.RANGE).start();
        TestBot viewer = match.bot().link(link).join();
        TestBot hidden = match.bot().behavior("runner").join();
        TestBot shown = match.bot().behavior("runner").join();
        match.advance(seconds(3));
        assertThat(viewer.scene().others()).hasSize(2);

        long lastShownTick = match.world().tick();
        arena.hidden = entity -> entity.id() == hidden.id();
        Set<Integer> told = new HashSet<>();
        for (int i = 0; i < 120; i++) {
            match.advance(1);
            Frame newest = Backstage.newestFrame(viewer);
            for (int slot = 0; slot < newest.slots() && newest.tick() > lastShownTick; slot++) {
                told.add(newest.id(slot));
            }
        }

        assertThat(told).containsOnly(viewer.id(), 0, shown.id());
        assertThat(Backstage.badMessages(viewer)).isZero();
    }

    @Test
    void aPlayerWhoIsBackAtOnceDoesNotSlideEvenIfTheGapWasLost(MatchBuilder builder) {
        Match match = builder.game(arena).gameConfig(Fixtures.RANGE).start();
        TestBot viewer = match.bot().join();
        TestBot other = match.bot().join();
        match.advance(seconds(2));
        viewer.downlink("loss=100%");
        arena.hidden = entity -> true;
        match.advance(3);
        arena.hidden = entity -> false;
        other.edit(player -> player.set(Arena.X, 102_000));
        viewer.downlink("lan");

        Set<Integer> drawn = new HashSet<>();
        for (int i = 0; i < 60; i++) {
            match.advance(1);
            viewer.scene().others().forEach(player -> drawn.add(player.x()));
        }

        assertThat(drawn).containsOnly(100_000, 102_000);
    }
}
