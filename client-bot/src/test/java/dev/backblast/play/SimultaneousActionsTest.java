package dev.backblast.play;

import static dev.backblast.play.Armoury.FIRE;
import static dev.backblast.play.Armoury.SWAP;
import static dev.backblast.play.Fixtures.seconds;
import static dev.backblast.play.Fixtures.warmUp;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.game.Entity;
import dev.backblast.play.Armoury.Deed;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.TestBot;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The actions of one tick are simultaneous. */
@ExtendWith(BackblastExtension.class)
class SimultaneousActionsTest {
    private final Armoury game = new Armoury();

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void twoWhoKillEachOtherOnOneTickBothDie(boolean respawnAtOnce, MatchBuilder builder) {
        game.onShot = (world, shooter) -> world.seenBy(shooter)
                .entities(Armoury.PLAYER)
                .forEach(seen -> {
                    Entity victim = world.find(seen.id());
                    victim.kill();
                    if (respawnAtOnce) {
                        Armoury.respawn(victim);
                    }
                });
        game.needsReloads = true;
        Match match = builder.game(game).inputBuffer(3).start();
        List<TestBot> duellists = match.bot().join(2);
        warmUp(match);

        // Their clocks may be a tick apart, so a harmless action shows who must wait for whom.
        duellists.forEach(bot -> bot.controls().trigger(SWAP));
        match.advance(seconds(1));
        TestBot slower =
                duellists.get(game.deeds.get(1).player() == duellists.get(0).id() ? 0 : 1);
        int lead = (int) (game.deeds.get(1).tick() - game.deeds.get(0).tick());
        game.deeds.clear();

        // The swap takes the first round of the tick, so the shot after it is judged when its player is dead.
        slower.controls().trigger(SWAP);
        slower.controls().trigger(FIRE);
        match.advance(lead);
        duellists.get(1 - duellists.indexOf(slower)).controls().trigger(FIRE);
        match.settle();

        assertThat(game.deeds)
                .hasSize(3)
                .allMatch(deed -> deed.tick() == game.deeds.get(0).tick());
        assertThat(match.world().players())
                .allMatch(player -> respawnAtOnce ? player.get(Armoury.LIFE) == 1 : !player.alive());
        assertThat(slower.onServer().get(Armoury.SPENT)).isEqualTo(respawnAtOnce ? 0 : 1);
    }

    @Test
    void nobodyActsBeforeAnotherMoreOftenThanAfter(MatchBuilder builder) {
        game.onOpen = world -> Stream.of("a", "b", "c").forEach(name -> world.addFiller(name, (self, input) -> FIRE));
        Match match = builder.game(game).start();
        match.bot().join();
        match.advance(seconds(180));

        Map<List<Integer>, Long> orders = game.deeds.stream()
                .collect(Collectors.groupingBy(Deed::tick, Collectors.mapping(Deed::player, Collectors.toList())))
                .values()
                .stream()
                .collect(Collectors.groupingBy(order -> order, Collectors.counting()));
        assertThat(orders.values())
                .hasSize(6)
                .allSatisfy(times -> assertThat(times).isBetween(220L, 380L));
    }
}
