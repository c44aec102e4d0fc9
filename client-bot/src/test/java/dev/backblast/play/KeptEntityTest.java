package dev.backblast.play;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backblast.arena.Arena;
import dev.backblast.game.Entity;
import dev.backblast.game.Field;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.TestBot;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rules that keep an entity's object beyond its end. */
@ExtendWith(BackblastExtension.class)
class KeptEntityTest {
    @ParameterizedTest(name = "a player: {0}")
    @ValueSource(booleans = {true, false})
    void everyUseThrowsAndNoneReachesTheNextInItsSlot(boolean player, Match match) {
        match.bot().join();
        TestBot leaver = match.bot().join();
        List<Entity> kept = new ArrayList<>();
        match.edit(world -> {
            kept.add(player ? world.find(leaver.id()) : world.spawn(Arena.ROCKET));
            if (!player) {
                world.remove(kept.get(0));
            }
        });
        Entity old = kept.get(0);
        Field x = old.kind().fields().get(0);
        int id = old.id();
        leaver.leave();
        match.advance(5);
        match.bot().join(2);

        match.edit(world -> {
            List<Runnable> uses = List.of(
                    old::kill,
                    old::respawn,
                    old::teleport,
                    old::alive,
                    old::x,
                    old::y,
                    () -> old.get(x),
                    () -> old.set(x, 1),
                    () -> old.add(x, 1),
                    () -> world.member(old),
                    () -> world.seenBy(old));
            assertThat(uses)
                    .allSatisfy(use -> assertThatThrownBy(use::run)
                            .isInstanceOf(IllegalStateException.class)
                            .hasMessageStartingWith(old.kind() + "#" + id + " was used after it had left the room"));
            assertThat(world.find(old.id())).isNull();
            assertThat(world.players()).hasSize(3).allMatch(Entity::alive);
        });
    }
}
