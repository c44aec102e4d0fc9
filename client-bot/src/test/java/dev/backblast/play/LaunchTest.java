package dev.backblast.play;

import static dev.backblast.play.Fixtures.millis;
import static dev.backblast.play.Fixtures.seconds;
import static dev.backblast.play.Fixtures.warmUp;
import static dev.backblast.play.Playground.BOLT;
import static dev.backblast.play.Playground.BOLT_SPEED;
import static dev.backblast.play.Playground.CREEP;
import static dev.backblast.play.Playground.EAST;
import static dev.backblast.play.Playground.FUSE;
import static dev.backblast.play.Playground.THROW;
import static dev.backblast.play.Playground.UNARMED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.game.Entity;
import dev.backblast.game.EntityView;
import dev.backblast.game.Sight;
import dev.backblast.internal.client.DrawnEntity;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Backstage;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.TestBot;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a player sees of the entities that it launches, and what the server makes of them. */
@ExtendWith(BackblastExtension.class)
class LaunchTest {
    private static final int STRIDE = BOLT_SPEED / 60;

    private final Playground game = new Playground();
    private final BoltWatcher watcher = new BoltWatcher();
    private Match match;
    private TestBot thrower;

    @Test
    void aBoltLeavesTheHandOnTheNextTickAndOthersDrawItInThePast(MatchBuilder builder) {
        game.predictsPlayers = true;
        start(builder, "lte");
        TestBot other = match.bot().link("lte").join();
        warmUp(match);

        thrower.controls().trigger(THROW);
        match.advance(2);
        assertThat(bolts(thrower)).singleElement().extracting(EntityView::x).isEqualTo(STRIDE);
        assertThat(thrower.world().entities(BOLT)).isEmpty();

        match.advance(30);
        EntityView onServer = thrower.world().entities(BOLT).get(0);
        assertThat(bolts(thrower)).singleElement().matches(bolt -> bolt.x() > onServer.x());
        assertThat(bolts(other)).singleElement().matches(bolt -> bolt.x() < onServer.x() && bolt.id() == onServer.id());
        assertThat(thrower.scene().drawnId(onServer.id()))
                .isEqualTo(bolts(thrower).get(0).id());

        match.advance(seconds(2));
        assertWhole(1);
        assertThat(bolts(thrower)).isEmpty();
    }

    @Test
    void aFrameBetweenTicksDrawsItComingOutOfTheHand(MatchBuilder builder) {
        match = builder.game(game).start();
        thrower = match.bot().behavior(watcher).frameRate(500).join();
        thrower.controls().trigger(THROW);
        match.advance(10);

        assertThat(watcher.tracks.values()).singleElement().matches(bolt -> bolt.firstX < STRIDE / 4);
    }

    @Test
    void theBoltsOfOneShotAndOfNeighbouringTicksEachMatchTheirOwn(MatchBuilder builder) {
        game.pellets = 3;
        game.cooldown = millis(1);
        game.fuse = millis(300);
        start(builder, "delay=60ms");
        watcher.hands = (scene, controls) -> controls.trigger(THROW);
        match.advance(seconds(80)); // Beyond the wrap of the shot counter.

        assertThat(thrower.metric("shots_spawned")).isGreaterThan(4200);
        assertThat(watcher.longestStepBack).isZero();
        assertThat(watcher.faults).isEmpty();
        assertThat(match.metrics()).containsEntry("mismatches", 0.0).containsEntry("entity_error_m.max", 0.0);
    }

    @ParameterizedTest
    @CsvSource({"100, 0", "400, 1", "400, -1", "850, 0"})
    void aLateShotFliesOnAndIsCaughtUpWith(int stallMillis, int run, MatchBuilder builder) {
        game.fuse = seconds(6);
        start(builder, "delay=50ms");
        thrower.controls().set(EAST, run);
        match.advance(seconds(1));

        stallUplink(stallMillis);
        thrower.controls().trigger(THROW);
        match.advance(seconds(2));
        assertThat(thrower.metric("entity_error_m.max")).isGreaterThan(0.1);
        match.advance(seconds(2));
        match.resetMetrics();
        match.advance(seconds(1));

        assertWhole(1);
        assertThat(thrower.metric("entity_error_m.max")).isLessThan(0.002);
    }

    @Test
    void aLateShotFromFurtherBackDoesNotRiseFromTheWallThatStoppedIt(MatchBuilder builder) {
        game.wall = -2000;
        game.restTicks = 30;
        start(builder, "delay=50ms");
        thrower.controls().set(EAST, -1);
        match.advance(seconds(1));

        stallUplink(800);
        thrower.controls().trigger(THROW);
        match.advance(seconds(3));

        assertWhole(1);
        assertThat(watcher.tracks.values()).noneMatch(bolt -> bolt.alive);
    }

    @Test
    void aDeathThatTheServerNeverHadIsTakenBack(MatchBuilder builder) {
        game.fuse = millis(500);
        game.eachTick = world -> world.entities(BOLT).stream()
                .filter(bolt -> bolt.get(FUSE) == 1)
                .forEach(bolt -> bolt.set(FUSE, 600));
        start(builder, "delay=50ms");
        thrower.controls().trigger(THROW);
        match.advance(seconds(2));

        assertThat(bolts(thrower)).singleElement().matches(EntityView::alive);
        assertThat(watcher.tracks).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 5, 20})
    void oneThatTheRulesEndEarlyStaysAway(int ticks, MatchBuilder builder) {
        game.eachTick = world -> world.entities(BOLT).stream()
                .filter(bolt -> bolt.get(FUSE) == 59 - ticks)
                .forEach(world::remove);
        start(builder, "lte");
        thrower.controls().trigger(THROW);
        match.advance(seconds(2));

        assertWhole(1);
        assertThat(watcher.tracks.values()).allMatch(bolt -> bolt.frames < ticks + 25);
    }

    @Test
    void theBoltOfAVoidShotGoesWithItsVerdict(MatchBuilder builder) {
        start(builder, "delay=50ms");
        thrower.edit(player -> player.set(UNARMED, true));
        thrower.controls().trigger(THROW);
        match.advanceUntil("the verdict comes", seconds(1), () -> thrower.metric("shots_void") == 1);
        assertThat(bolts(thrower)).isEmpty();

        match.advance(seconds(1));
        assertWhole(1);
        assertThat(watcher.tracks.values()).allMatch(bolt -> bolt.frames > 4);
    }

    @Test
    void theBoltOfALostShotGoes(MatchBuilder builder) {
        game.fuse = seconds(20);
        start(builder, "delay=50ms");
        thrower.uplink("loss=100%");
        thrower.controls().trigger(THROW);
        match.advance(seconds(3));
        thrower.uplink("delay=50ms");
        match.advance(seconds(1));

        assertThat(thrower.metric("shots_ghost")).isOne();
        assertThat(bolts(thrower)).isEmpty();
        assertWhole(1);
    }

    @Test
    void boltsThatOutrunTheirVerdictsAreNotLaunchedAgain(MatchBuilder builder) {
        game.cooldown = millis(1);
        game.fuse = millis(250);
        game.atStart = world -> IntStream.range(0, 950).forEach(i -> world.spawn(CREEP));
        start(builder.tickRate(240), "delay=10ms");
        watcher.hands = (scene, controls) -> controls.trigger(THROW);
        thrower.downlink("loss=100%");
        match.advance(millis(500));
        watcher.hands = (scene, controls) -> {};
        thrower.downlink("delay=10ms");

        for (int tick = 0; tick < 240; tick++) {
            match.advance(1);
            assertThat(bolts(thrower)).map(bolt -> bolt.get(Playground.SERIAL)).doesNotHaveDuplicates();
        }
        assertThat(watcher.faults).isEmpty();
        assertThat(watcher.tracks).hasSize((int) thrower.metric("shots_animated"));
    }

    @Test
    void itsOwnerSeesItWhateverTheRulesSayAndNobodyElseDoes(MatchBuilder builder) {
        game.sight = entity -> entity.kind() == BOLT ? Sight.HIDDEN : Sight.VISIBLE;
        start(builder, "delay=20ms");
        TestBot other = match.bot().join();
        thrower.controls().trigger(THROW);
        match.advance(millis(700));

        assertThat(bolts(thrower)).hasSize(1);
        assertThat(bolts(other)).isEmpty();
    }

    @Test
    void aPlayerWhoComesBackPredictsItsOldBoltAndTellsItFromTheNext(MatchBuilder builder) {
        game.fuse = seconds(10);
        start(builder, "delay=100ms");
        thrower.controls().trigger(THROW);
        match.advance(millis(500));
        int old = thrower.world().entities(BOLT).get(0).id();
        thrower.crash();
        TestBot back = thrower.rejoin();
        back.controls().trigger(THROW);
        match.advance(seconds(1));

        assertThat(bolts(back)).extracting(EntityView::id).containsExactlyInAnyOrder(old, 1);
        assertThat(bolts(back)).allMatch(bolt -> ((DrawnEntity) bolt).isPredicted());
        assertThat(bolts(back))
                .filteredOn(bolt -> bolt.id() == old)
                .singleElement()
                .matches(bolt -> bolt.x() > 20_000);
    }

    @Test
    void aShotWhoseBoltsDoNotFitIsVoid(MatchBuilder builder) {
        game.pellets = 10;
        game.fuse = seconds(10);
        start(builder, "delay=20ms");
        watcher.hands = (scene, controls) -> controls.trigger(THROW);
        match.advance(seconds(4));
        match.settle();

        assertThat(thrower.world().entities(BOLT)).hasSize(60);
        assertThat(bolts(thrower)).hasSize(60);
        assertThat(thrower.metric("shots_spawned")).isEqualTo(6);
        assertThat(thrower.metric("shots_void")).isPositive();
    }

    @Test
    void aRewindDoesNotBringBackTheShootersOwnBolt(MatchBuilder builder) {
        List<Integer> seen = new ArrayList<>();
        game.fuse = millis(400);
        game.onAct =
                (world, player) -> seen.add(world.seenBy(player).entities(BOLT).size());
        start(builder, "delay=50ms");
        thrower.controls().trigger(THROW);
        match.advance(3);
        match.advanceUntil("the bolt has gone", seconds(1), () -> bolts(thrower).isEmpty());
        thrower.controls().trigger(THROW);
        match.advance(seconds(1));

        assertThat(seen).containsExactly(0, 0);
    }

    @Test
    void theRulesFindTheLauncherUntilItLeaves(MatchBuilder builder) {
        game.fuse = seconds(10);
        List<Entity> launchers = new ArrayList<>();
        game.eachTick = world -> world.entities(BOLT).forEach(bolt -> launchers.add(world.launcher(bolt)));
        start(builder, "lan");
        match.bot().join();
        thrower.controls().trigger(THROW);
        match.advance(seconds(1));
        thrower.leave();
        match.advance(seconds(1));

        assertThat(launchers.get(0).id()).isEqualTo(thrower.id());
        assertThat(launchers).last().isNull();
    }

    private void start(MatchBuilder builder, String link) {
        match = builder.game(game).start();
        thrower = match.bot().behavior(watcher).link(link).join();
        warmUp(match);
    }

    private void stallUplink(int millis) {
        thrower.uplink("delay=50ms,stall=" + millis + "ms@" + Backstage.nowNanos(match) / 1_000_000 + "ms");
    }

    private void assertWhole(int bolts) {
        assertThat(watcher.faults).isEmpty();
        assertThat(watcher.tracks).hasSize(bolts);
        assertThat(watcher.longestStepBack).isZero();
    }

    private static List<EntityView> bolts(TestBot bot) {
        return bot.scene().entities(BOLT);
    }
}
