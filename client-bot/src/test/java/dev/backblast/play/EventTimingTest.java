package dev.backblast.play;

import static dev.backblast.play.Fixtures.RANGE;
import static dev.backblast.play.Fixtures.UP;
import static dev.backblast.play.Fixtures.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.arena.Arena;
import dev.backblast.client.ClientListener;
import dev.backblast.client.ClientOptions;
import dev.backblast.game.Entity;
import dev.backblast.game.EntityView;
import dev.backblast.game.Kind;
import dev.backblast.game.Member;
import dev.backblast.game.Rules;
import dev.backblast.game.Values;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.TestBot;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a listener hears, and when, beside what the scene shows. */
@ExtendWith(BackblastExtension.class)
class EventTimingTest {
    @Test
    void aWatcherHearsOfEachShotEvenIfItsRocketIsNeverDrawn(MatchBuilder builder) {
        SpyArena spy = new SpyArena();
        Match match = builder.game(spy).gameConfig(RANGE).start();
        Fixtures.Diary watcher = new Fixtures.Diary();
        Fixtures.Diary shooter = new Fixtures.Diary();
        match.bot().link("lte").listener(watcher).join();
        match.bot()
                .listener(shooter)
                .behavior((scene, controls) -> {
                    controls.set(Arena.AIM, 3 * UP);
                    controls.trigger(Arena.FIRE);
                })
                .join();

        match.advance(seconds(10));
        match.settle();
        match.advance(seconds(1));

        assertThat(watcher.events("acted"))
                .hasSizeGreaterThan(9)
                .isEqualTo(spy.shots.stream()
                        .map(shot -> "acted " + shot.player() + " fire@" + shot.tick())
                        .toList());
        assertThat(shooter.events("acted")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"false, -7, -4", "true, 0, 2.2"})
    void eventsComeABackTimeEarlyUnlessTheyAreHeldForTheScene(boolean held, double from, double to, Match match) {
        List<Double> ticksLate = new ArrayList<>();
        List<TestBot> self = new ArrayList<>();
        ClientListener listener = new ClientListener() {
            @Override
            public void event(Kind kind, Values values, long tick) {
                ticksLate.add(self.get(0).scene().tick() - tick + (held ? 0 : 1));
            }
        };
        self.add(match.bot()
                .options(ClientOptions.defaults().withEventsAtSceneTime(held))
                .listener(listener)
                .join());
        match.bot().behavior("gunner").join(4);

        match.advance(seconds(10));

        assertThat(ticksLate)
                .hasSizeGreaterThan(20)
                .allSatisfy(late -> assertThat(late).isBetween(from, to));
    }

    @ParameterizedTest
    @CsvSource({"lan, 30", "lte, 30", "lte, 7", "congested, 60"})
    void byDefaultAnEventFindsTheEntityThatItNamesInTheScene(String link, int snapshotRate, MatchBuilder builder) {
        Match match = builder.snapshotRate(snapshotRate)
                .game(new Hideout(world -> new Rules() {
                    @Override
                    public void join(Entity player) {
                        announceMine();
                    }

                    @Override
                    public void command(Member from, Kind command, Values values) {
                        announceMine();
                    }

                    @Override
                    public void tick() {
                        if (world.tick() % 37 == 0) {
                            announceMine();
                        }
                    }

                    private void announceMine() {
                        world.emit(Hideout.NEWS)
                                .set(
                                        Hideout.LINE,
                                        "" + world.spawn(Hideout.MINE).id());
                    }
                }))
                .start();
        List<Boolean> found = new ArrayList<>();
        List<TestBot> self = new ArrayList<>();
        self.add(match.bot()
                .link(link)
                .listener(new ClientListener() {
                    @Override
                    public void event(Kind kind, Values values, long tick) {
                        found.add(self.get(0).scene().entities(Hideout.MINE).stream()
                                .anyMatch(mine -> values.text(Hideout.LINE).equals("" + mine.id())));
                    }
                })
                .connect());
        match.advance(seconds(5));
        for (int i = 0; i < 30; i++) {
            self.get(0).controls().send(Hideout.ORDER);
            match.advance(23);
        }

        assertThat(found).hasSizeGreaterThan(40).containsOnly(true);
    }

    @Test
    void aNameLastsAsLongAsItsPlayerIsDrawn(Match match) {
        TestBot watcher = match.bot().link("lte").join();
        TestBot leaver = match.bot().name("Ada").join();
        int id = leaver.id();
        match.advance(seconds(1));

        leaver.leave();
        while (!watcher.scene().others().isEmpty()) {
            assertThat(watcher.scene().name(id)).isEqualTo("Ada");
            match.advance(1);
        }

        match.advance(seconds(1));
        assertThat(watcher.scene().name(id)).isEmpty();
    }

    @Test
    void theSceneWorksInsideTheFirstEvent(Match match) {
        List<TestBot> self = new ArrayList<>();
        List<String> seen = new ArrayList<>();
        self.add(match.bot()
                .listener(new ClientListener() {
                    @Override
                    public void playerJoined(int id, String name) {
                        EntityView own = self.get(0).scene().self();
                        seen.add((own.id() == id) + " " + own.get(Arena.HEALTH));
                    }
                })
                .connect());

        match.advance(seconds(1));

        assertThat(seen).containsExactly("true 100");
    }
}
