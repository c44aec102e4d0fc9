package example.shooter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.client.ClientOptions;
import dev.backblast.client.Controls;
import dev.backblast.client.Scene;
import dev.backblast.game.EntityView;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.Script;
import dev.backblast.testkit.TestBot;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(BackblastExtension.class)
class CombatTest {
    private final Drill.Ears ears = new Drill.Ears();
    private int shots;

    @Test
    void anEnemyBehindAWallIsOnlyAName(MatchBuilder builder) {
        Match match = Drill.start(builder);
        TestBot viewer = Drill.recruit(match, Team.RED).listener(ears).join();
        Set<Integer> drawn = new HashSet<>();
        viewer.behave((scene, controls) -> scene.others().forEach(other -> drawn.add(other.id())));
        TestBot enemy = Drill.recruit(match, Team.BLUE).name("Bo").join();
        enemy.behave((scene, controls) -> controls.trigger(Input.FIRE));

        match.advance(Duration.ofSeconds(2));
        assertThat(enemy.metric("shots_spawned")).isGreaterThan(15);
        assertThat(drawn).isEmpty();
        assertThat(ears.actors).isEmpty();
        assertThat(viewer.scene().players()).containsEntry(enemy.id(), "Bo");

        Drill.place(enemy, -5000, 0);
        match.advance(Duration.ofSeconds(1));
        assertThat(drawn).containsExactly(enemy.id());
        assertThat(ears.actors).containsOnly(enemy.id());
    }

    @Test
    void onlyTeamMatesKnowASoldiersHealth(MatchBuilder builder) {
        Match match = Drill.start(builder);
        TestBot viewer = Drill.recruit(match, Team.RED).join();
        TestBot mate = Drill.recruit(match, Team.RED).join();
        TestBot enemy = Drill.recruit(match, Team.BLUE).join();
        Drill.place(mate, 5000, -5000);
        Drill.place(enemy, -5000, 0);
        match.advance(Duration.ofSeconds(1));

        assertThat(viewer.scene().others().stream()
                        .collect(Collectors.toMap(EntityView::id, other -> other.get(Soldier.HEALTH))))
                .isEqualTo(Map.of(mate.id(), Soldier.FULL_HEALTH, enemy.id(), 0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"lan", "broadband", "wifi", "lte"})
    void aRifleHitsWhatItsCrosshairIsOn(String link, MatchBuilder builder) {
        fireAtAStrafingTarget(builder, link, ClientOptions.defaults());

        System.out.println(link + ": " + ears.hits + " of 600 shots hit");
        assertThat(ears.hits).isBetween(594, 600);
    }

    @Test
    void aClientThatAimsASecondInThePastIsNotRewoundSoFar(MatchBuilder builder) {
        fireAtAStrafingTarget(builder, "lan", ClientOptions.defaults().withBackTime(Duration.ofSeconds(1)));

        System.out.println("a second in the past: " + ears.hits + " of 600 shots hit");
        assertThat(ears.hits).isLessThan(120);
    }

    /** At 40 m the edge of a soldier is 78.2 steps of aim from its middle. */
    @ParameterizedTest
    @CsvSource({"78, 1", "79, 0"})
    void oneStepOfAimIn65536DecidesAShot(int yaw, int hits, MatchBuilder builder) {
        Match match = Drill.start(builder);
        TestBot shooter = Drill.recruit(match, Team.RED).listener(ears).join();
        Drill.place(shooter, -20_000, Level.LANE);
        Drill.place(Drill.recruit(match, Team.BLUE).join(), 20_000, Level.LANE);
        Drill.warmUp(match);

        shooter.behave(new Script().set(Input.YAW, yaw).trigger(Input.FIRE));
        match.advance(Duration.ofSeconds(1));

        assertThat(shooter.onServer().get(Input.YAW)).isEqualTo(yaw);
        assertThat(ears.hits).isEqualTo(hits);
    }

    @Test
    void aStrafingShooterHitsAgainASecondAfterAnOutage(MatchBuilder builder) {
        Match match = Drill.start(builder, "rifle_damage = 0");
        TestBot shooter = faceAStrafingTarget(match, "delay=40ms", ClientOptions.defaults());
        shooter.behave((scene, controls) -> {
            strafe(scene, controls);
            aimAndFire(scene, controls);
        });
        match.advance(Duration.ofSeconds(1));
        shooter.link("loss=100%");
        match.advance(Duration.ofMillis(400));
        shooter.link("delay=40ms");
        match.advance(Duration.ofSeconds(1));

        shots = 0;
        ears.hits = 0;
        match.advanceUntil("300 shots are fired", Duration.ofMinutes(1), () -> shots == 300);
        shooter.behave((scene, controls) -> {});
        match.advance(Duration.ofSeconds(1));

        // A shot or two were already under way when the counting began.
        assertThat(ears.hits).isBetween(300, 302);
    }

    @Test
    void theSnipersRifleIsSlowAndKillsWithOneShot(MatchBuilder builder) {
        Match match = Drill.start(builder);
        List<TestBot> snipers = List.of(
                Drill.recruit(match, Team.RED).link("lte").join(),
                Drill.recruit(match, Team.BLUE).join());
        Drill.place(snipers.get(0), -10_000, Level.LANE);
        Drill.place(snipers.get(1), 10_000, Level.LANE);
        Drill.warmUp(match);
        Controls controls = snipers.get(0).controls();

        controls.trigger(Input.SWAP);
        controls.trigger(Input.FIRE);
        assertThat(controls.readyIn(Input.FIRE)).isBetween(Duration.ofMillis(1150), Duration.ofMillis(1200));
        match.settle();

        assertThat(snipers.get(1).onServer().alive()).isFalse();
    }

    @Test
    void anEmptyGunNeitherAnimatesNorFires(MatchBuilder builder) {
        Match match = Drill.start(builder);
        TestBot bot = match.bot().link("lte").join();
        Drill.warmUp(match);

        bot.behave((scene, controls) -> controls.trigger(Input.FIRE));
        match.advance(Duration.ofSeconds(5));
        assertThat(bot.metric("shots_animated")).isEqualTo(Soldier.MAGAZINE);
        assertThat(bot.metric("shots_spawned")).isEqualTo(Soldier.MAGAZINE);
        assertThat(bot.controls().ready(Input.FIRE)).isFalse();

        bot.behave(new Script().trigger(Input.RELOAD));
        match.advance(Duration.ofSeconds(3));
        assertThat(bot.controls().ready(Input.FIRE)).isTrue();
    }

    @Test
    void theServerStopsAShotFromAGunThatOnlyItKnowsToBeEmpty(MatchBuilder builder) {
        Match match = Drill.start(builder);
        TestBot bot = match.bot().link("lte").join();
        Drill.warmUp(match);

        bot.edit(soldier -> soldier.set(Soldier.AMMO, 0));
        assertThat(bot.controls().trigger(Input.FIRE)).isTrue();
        match.advance(Duration.ofSeconds(1));

        assertThat(bot.metric("shots_spawned")).isZero();
    }

    @Test
    void aBoughtGrenadeHurtsAnEnemy(MatchBuilder builder) {
        Match match = Drill.start(builder);
        TestBot thrower = Drill.recruit(match, Team.RED).link("lte").join();
        TestBot enemy = Drill.recruit(match, Team.BLUE).join();
        Drill.place(thrower, -20_000, 0);
        Drill.place(enemy, -15_000, 1000);
        assertThat(thrower.controls().ready(Input.THROW)).isFalse();

        thrower.controls().send(Messages.BUY_GRENADE);
        match.advance(Duration.ofSeconds(1));
        assertThat(thrower.scene().self().get(Soldier.MONEY)).isEqualTo(800 - Referee.GRENADE_PRICE);
        thrower.behave(new Script().trigger(Input.THROW));
        match.advance(Duration.ofSeconds(3));

        assertThat(thrower.controls().ready(Input.THROW)).isFalse();
        assertThat(enemy.onServer().get(Soldier.HEALTH)).isLessThan(Soldier.FULL_HEALTH);
    }

    @Test
    void theOwnGrenadeLeavesTheHandAtOnceAndFliesOnUnderOneId(MatchBuilder builder) {
        Match match = Drill.start(builder);
        TestBot thrower = Drill.recruit(match, Team.RED).link("lte").join();
        Drill.place(thrower, -20_000, 0);
        thrower.edit(soldier -> soldier.set(Soldier.GRENADES, true));
        Drill.warmUp(match);

        thrower.controls().trigger(Input.THROW);
        match.advance(2); // A bot draws just before each of its ticks.
        EntityView grenade = thrower.scene().entities(Grenade.KIND).get(0);
        assertThat(Point.of(grenade).distanceTo(Soldier.eye(thrower.scene().self())))
                .isLessThan(250);
        assertThat(thrower.world().entities(Grenade.KIND)).isEmpty();

        int id = grenade.id();
        for (int x = grenade.x(); grenade.get(Grenade.VX) > 0; x = grenade.x()) {
            match.advance(1);
            assertThat(thrower.scene().entities(Grenade.KIND)).hasSize(1);
            grenade = thrower.scene().entities(Grenade.KIND).get(0);
            assertThat(grenade.id()).isEqualTo(id);
            assertThat(grenade.x()).isGreaterThanOrEqualTo(x);
        }
        assertThat(thrower.scene()
                        .drawnId(thrower.world().entities(Grenade.KIND).get(0).id()))
                .isEqualTo(id);
    }

    /** Fires 600 shots with the crosshair exactly on a soldier who is 15 m away, and runs from side to side. */
    private void fireAtAStrafingTarget(MatchBuilder builder, String link, ClientOptions options) {
        Match match = Drill.start(builder, "rifle_damage = 0");
        TestBot shooter = faceAStrafingTarget(match, link, options);
        shooter.behave(this::aimAndFire);
        match.advanceUntil("600 shots are fired", Duration.ofMinutes(2), () -> shots == 600);
        shooter.behave((scene, controls) -> {});
        match.advance(Duration.ofSeconds(2));
    }

    private TestBot faceAStrafingTarget(Match match, String link, ClientOptions options) {
        TestBot shooter = Drill.recruit(match, Team.RED)
                .link(link)
                .options(options)
                .listener(ears)
                .join();
        TestBot target = Drill.recruit(match, Team.BLUE).link(link).join();
        Drill.place(shooter, -20_000, 2500);
        Drill.place(target, -5000, 2500);
        target.behave(CombatTest::strafe);
        Drill.warmUp(match);
        return shooter;
    }

    private static void strafe(Scene scene, Controls controls) {
        if (controls.get(Input.LEFT) == 0
                || scene.self().y() < 0
                || scene.self().y() > 5000) {
            controls.set(Input.LEFT, scene.self().y() > 5000 ? -1 : 1);
        }
    }

    private void aimAndFire(Scene scene, Controls controls) {
        Point chest = Point.of(scene.others().get(0)).plus(new Point(0, 0, 1200));
        Input.aim(controls, Soldier.eye(scene.self()), chest);
        if (controls.trigger(Input.FIRE)) {
            shots++;
        } else if (scene.self().get(Soldier.AMMO) == 0) {
            controls.trigger(Input.RELOAD);
        }
    }
}
