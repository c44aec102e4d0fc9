package example.shooter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.client.ClientState;
import dev.backblast.client.GameClient;
import dev.backblast.game.Entity;
import dev.backblast.game.EntityView;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.TestBot;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(BackblastExtension.class)
class MatchTest {
    @Test
    void anEleventhPersonGoesToAnotherRoom(MatchBuilder builder) {
        Match match = builder.game("shooter").start();

        match.bot().join(11);

        assertThat(match.rooms()).hasSize(2);
    }

    @Test
    void botsAndFillersPlayAMatchToItsResult(MatchBuilder builder) {
        Match match = builder.game("shooter").gameConfig("rounds = 3").start();
        List<TestBot> bots = match.bot().behavior("soldier").link("lte").join(6);

        match.advanceUntil(
                "the match is over",
                Duration.ofMinutes(4),
                () -> bots.stream().allMatch(bot -> bot.state() == ClientState.ENDED));

        assertThat(match.results()).singleElement().asString().containsPattern("\"(red|blue)\":[123]");
        assertThat(bots).allSatisfy(bot -> assertThat(bot.endReason()).contains("The match is over"));
        assertThat(match.metric("kills")).isPositive();
        assertThat(match.metric("hits")).isGreaterThan(match.metric("kills"));
        assertThat(match.metric("chat_lines")).isPositive();
        assertThat(match.metric("health_at_kill.max")).isBetween(1.0, 101.0);
    }

    @Test
    void theTimerEndsARoundForTheTeamWithMoreSurvivors(MatchBuilder builder) {
        Match match = builder.game("shooter")
                .gameConfig("fillers = false\nround_time = \"5s\"")
                .start();
        TestBot red = Drill.recruit(match, Team.RED).join();
        Drill.recruit(match, Team.BLUE).join(2);

        match.advance(Duration.ofMillis(2200));
        assertThat(red.scene().state().get(Round.SECONDS_LEFT)).isEqualTo(3);
        match.advance(Duration.ofSeconds(3));
        assertThat(red.scene().state().get(Round.BLUE_WINS)).isEqualTo(1);
        assertThat(red.scene().state().get(Round.RED_WINS)).isZero();
    }

    @Test
    void everyPurchaseIsAnsweredAndARefusalSaysWhy(MatchBuilder builder) {
        Match match = Drill.start(builder);
        Drill.Ears ears = new Drill.Ears();
        TestBot buyer = Drill.recruit(match, Team.RED).listener(ears).join();
        buyer.edit(soldier -> soldier.set(Soldier.MONEY, 400));
        buyer.controls().send(Messages.BUY_ARMOUR);
        buyer.controls().send(Messages.BUY_GRENADE);
        match.advance(60);
        Drill.place(buyer, 0, Level.LANE);
        buyer.controls().send(Messages.BUY_ARMOUR);
        match.advance(60);

        assertThat(ears.rulings)
                .containsExactly(
                        "You need 500 for armour, and have 400.",
                        "You have bought a grenade for 300.",
                        "You can buy only while you are alive and in your base.");
    }

    @Test
    void fillersMakeWayForPeopleAndComeBack(MatchBuilder builder) {
        Match match = builder.game("shooter").start();
        List<TestBot> people = Drill.recruit(match, Team.RED).name("person").join(3);
        people.get(1).controls().send(Messages.PICK_TEAM).set(Messages.SIDE, Team.BLUE.code);
        match.advance(30);
        assertThat(Team.of(people.get(1).onServer())).isEqualTo(Team.BLUE);
        assertThat(match.world().players())
                .hasSize(10)
                .filteredOn(Team.RED::has)
                .hasSize(5);

        people.get(2).leave();
        match.advance(30);
        assertThat(people.get(0).scene().players().values())
                .hasSize(10)
                .filteredOn("person"::equals)
                .hasSize(2);
    }

    @Test
    void chatReachesTheOwnTeamAlone(MatchBuilder builder) {
        Match match = Drill.start(builder);
        Drill.Ears mate = new Drill.Ears();
        Drill.Ears enemy = new Drill.Ears();
        TestBot speaker = Drill.recruit(match, Team.RED).link("lte").join();
        Drill.recruit(match, Team.RED).link("lte").listener(mate).join();
        Drill.recruit(match, Team.BLUE).listener(enemy).join();

        speaker.controls().send(Messages.SAY).set(Messages.LINE, "Two at the door.");
        speaker.controls().send(Messages.SAY).set(Messages.LINE, "¡Atrás!");
        match.advance(Duration.ofSeconds(2));

        assertThat(mate.chat).containsExactly("Two at the door.", "¡Atrás!");
        assertThat(enemy.chat).isEmpty();
    }

    @Test
    void aPlayerWhoCrashesGetsItsSoldierBackWithinASecond(MatchBuilder builder) {
        Match match = Drill.start(builder.roomSize(1).rejoinGrace(Duration.ofSeconds(60)));
        TestBot bot = match.bot().room("final").link("lte").join();
        int id = bot.id();
        bot.edit(soldier -> soldier.set(Soldier.MONEY, 1234));
        bot.crash();
        match.advance(Duration.ofSeconds(20));

        long before = match.ticks();
        TestBot back = bot.rejoin();

        System.out.println("rejoin: " + (match.ticks() - before) + " ticks");
        assertThat(match.ticks() - before).isLessThan(60);
        assertThat(back.id()).isEqualTo(id);
        assertThat(back.scene().self().get(Soldier.MONEY)).isEqualTo(1234);
    }

    @Test
    void aDeadPlayerWhoLeavesAndComesBackSitsOutTheRoundWithWhatItHad(MatchBuilder builder) {
        Match match = builder.game("shooter").gameConfig("round_time = \"8s\"").start();
        Drill.recruit(match, Team.BLUE).join();
        TestBot bot = Drill.recruit(match, Team.RED).join();
        bot.edit(soldier -> {
            soldier.set(Soldier.MONEY, 100);
            soldier.set(Soldier.KILLS, 2);
            soldier.kill();
        });
        bot.leave();
        match.advance(30);
        assertThat(match.world().players())
                .filteredOn(Team.RED::has)
                .filteredOn(EntityView::alive)
                .hasSize(4);

        TestBot back = bot.rejoin();
        match.advance(30);
        assertThat(match.world().players())
                .filteredOn(Team.RED::has)
                .filteredOn(EntityView::alive)
                .hasSize(4);
        assertThat(back.onServer().alive()).isFalse();
        assertThat(List.of(back.onServer().get(Soldier.MONEY), back.onServer().get(Soldier.KILLS)))
                .containsExactly(100, 2);

        match.advanceUntil(
                "the next round",
                Duration.ofSeconds(12),
                () -> match.world().state().get(Round.NUMBER) == 2);
        assertThat(back.onServer().alive()).isTrue();
    }

    @ParameterizedTest(name = "{0} of 2 leave")
    @ValueSource(ints = {1, 2})
    void whoeverLeavesInTheLastBreakIsInTheResult(int leavers, MatchBuilder builder) {
        Match match = builder.game("shooter")
                .gameConfig("fillers = false\nrounds = 1")
                .start();
        TestBot red = Drill.recruit(match, Team.RED).clientId(1).join();
        TestBot blue = Drill.recruit(match, Team.BLUE).clientId(2).join();
        red.edit(soldier -> soldier.set(Soldier.KILLS, 9));
        blue.edit(Entity::kill);
        match.advance(30);
        List.of(red, blue).subList(0, leavers).forEach(TestBot::leave);
        match.advance(Duration.ofSeconds(5));

        assertThat(match.results()).containsExactly("{\"red\":1,\"blue\":0,\"kills\":{\"1\":9,\"2\":0}}");
    }

    @Test
    void aMatchThatEverybodyLeavesHasAResultAndOneThatNobodyPlayedHasNone(MatchBuilder builder) {
        Match match = builder.game("shooter").start();
        match.bot().room("watched").spectator().join().leave();
        match.bot().room("played").clientId(1).join().leave();
        match.advance(30);

        assertThat(match.results()).containsExactly("{\"red\":0,\"blue\":0,\"kills\":{\"1\":0},\"unfinished\":true}");
    }

    @Test
    void aMatchAdmitsNoMorePeopleThanItsResultCanList(MatchBuilder builder) {
        Match match = builder.game("shooter")
                .gameConfig("fillers = false\nround_time = \"1h\"")
                .tickRate(10)
                .snapshotRate(10)
                .start();
        match.bot().room("final").join();
        long clientId = Long.MAX_VALUE;
        TestBot visitor;
        do {
            TestBot next = match.bot().room("final").clientId(clientId--).connect();
            match.advanceUntil("it has an answer", Duration.ofSeconds(5), () -> next.state() != ClientState.CONNECTING);
            next.leave();
            visitor = next;
        } while (visitor.metric("bots_connected") == 1 && Long.MAX_VALUE - clientId < 3000);

        match.bot().room("final").clientId(Long.MAX_VALUE).join();
        match.close();

        assertThat(match.results()).hasSize(1);
        assertThat(visitor.endReason()).contains("Too many people");
    }

    @ParameterizedTest(name = "with a drain: {0}")
    @ValueSource(booleans = {true, false})
    @Timeout(60)
    void aMatchWhoseServerStopsHasAResult(boolean drains) throws IOException, InterruptedException {
        List<String> results = new CopyOnWriteArrayList<>();
        Backend backend = new Backend("", (room, result) -> results.add(result));
        try (backend;
                GameClient client = GameClient.connect(
                        backend.token(7, "Ada", "final", Team.BLUE), new ShooterFactory(), new Drill.Ears())) {
            while (client.update() == ClientState.CONNECTING) {
                Thread.sleep(10);
            }
            if (drains) {
                backend.drain();
            } else {
                backend.close();
            }
            assertThat(results).singleElement().asString().endsWith("\"kills\":{\"7\":0},\"unfinished\":true}");
        }
    }

    @Test
    @Timeout(60)
    void theBackendHostsAMatchOverLoopback() throws IOException, InterruptedException {
        BlockingQueue<String> results = new LinkedBlockingQueue<>();
        String config = "rounds = 1\nround_time = \"2s\"\nbreak_time = \"1s\"\nfillers = false";
        try (Backend backend = new Backend(config, (room, result) -> results.add(room + " " + result));
                GameClient client = GameClient.connect(
                        backend.token(7, "Ada", "final", Team.BLUE), new ShooterFactory(), new Drill.Ears())) {
            while (client.update() != ClientState.ENDED) {
                Thread.sleep(10);
            }

            assertThat(client.endReason()).contains("The match is over: red 0, blue 1.");
            assertThat(results.take()).isEqualTo("final {\"red\":0,\"blue\":1,\"kills\":{\"7\":0}}");
            backend.drain();
        }
    }
}
