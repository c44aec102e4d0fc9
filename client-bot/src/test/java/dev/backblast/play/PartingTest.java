package dev.backblast.play;

import static dev.backblast.play.Fixtures.millis;
import static dev.backblast.play.Fixtures.seconds;
import static dev.backblast.play.Stage.BUY;
import static dev.backblast.play.Stage.CHAT;
import static dev.backblast.play.Stage.HEARD;
import static dev.backblast.play.Stage.ITEM;
import static dev.backblast.play.Stage.LINE;
import static dev.backblast.play.Stage.SAY;
import static dev.backblast.testkit.Backstage.drain;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backblast.client.ClientState;
import dev.backblast.game.EntityView;
import dev.backblast.game.Kind;
import dev.backblast.game.Member;
import dev.backblast.game.MutableValues;
import dev.backblast.game.Values;
import dev.backblast.game.World;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Backstage;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.TestBot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Commands and events that are under way when somebody goes, and what one who comes back finds. */
@ExtendWith(BackblastExtension.class)
class PartingTest {
    private final List<Stage.Referee> referees = new ArrayList<>();
    private final Fixtures.Diary diary = new Fixtures.Diary();

    @ParameterizedTest(name = "{0} events, then {1}, on {2}")
    @CsvSource(
            delimiter = '|',
            value = {
                "1 | kick | lan", "400 | kick | congested", "400 | close | lan", "400 | close | congested",
                "400 | drain | lte", "40 | throw | lte", "100 | close | delay=20ms,rate=32kbit", "3000 | kick | wifi"
            })
    void everyEventIsHeardBeforeTheFarewell(int count, String ending, String link, MatchBuilder builder) {
        Match match = start(builder.allowRoomFailures(), world -> new Stage.Referee(world) {
            @Override
            public void command(Member from, Kind command, Values values) {
                throw new IllegalStateException("asked to");
            }
        });
        TestBot bot = match.bot().listener(diary).link(link).join();
        match.advance(seconds(2));
        match.edit(world -> {
            for (int i = 0; i < count; i++) {
                world.emit(CHAT).set(HEARD, i + " " + "x".repeat(190));
            }
            switch (ending) {
                case "kick" -> world.kick(world.members().get(0), "kick");
                case "close" -> world.close("close");
                case "throw" -> bot.controls().send(BUY);
                default -> {}
            }
        });
        if (ending.equals("drain")) {
            drain(match, Duration.ZERO);
        }
        match.advanceUntil("it has ended", seconds(29), () -> bot.state() == ClientState.ENDED);

        assertThat(diary.events("chat"))
                .map(event -> Integer.valueOf(event.replaceFirst("\\D+(\\d+).*", "$1")))
                .isEqualTo(IntStream.range(0, count).boxed().toList());
        assertThat(bot.endReason())
                .containsPattern(
                        Map.of("drain", "shutting down", "throw", "error").getOrDefault(ending, ending));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void oneWhoIsSentAwayAsItComesInStillHearsWhy(boolean kicked, MatchBuilder builder) {
        Match match = start(builder, world -> new Stage.Referee(world) {
            @Override
            public void connected(Member member) {
                world.emit(CHAT).set(HEARD, "banned until May");
                if (kicked) {
                    world.kick(member, "no");
                } else {
                    world.close("no");
                }
            }
        });
        TestBot bot = match.bot().listener(diary).link("lte").connect();
        match.advance(seconds(5));

        assertThat(diary.events("chat")).hasSize(1);
        assertThat(bot.endReason()).isEqualTo("no");
    }

    @Test
    void theSceneShowsTheLastFrameOfAClosedRoom(MatchBuilder builder) {
        Match match = start(builder);
        TestBot bot = match.bot().join();
        match.advance(seconds(1));
        match.edit(world -> {
            world.state().set(Stage.GATE_SHUT, 42);
            world.close("over");
        });
        match.advance(seconds(1));

        assertThat(bot.scene().state().get(Stage.GATE_SHUT)).isEqualTo(42);
    }

    @Test
    void aClientThatNeverAnswersIsLetGoAfterHalfAMinute(MatchBuilder builder) {
        Match match = start(builder);
        TestBot bot = match.bot().join();
        bot.downlink("mtu=100"); // It hears that the connection lives, and little else.
        match.edit(world -> {
            world.emit(CHAT).set(HEARD, "x".repeat(200));
            world.kick(world.members().get(0), "out");
        });
        match.advance(seconds(29));
        assertThat(Backstage.server(match).core().netcode().connectedClients()).isOne();
        match.advance(seconds(2));

        assertThat(Backstage.server(match).core().netcode().connectedClients()).isZero();
        assertThat(bot.endReason()).isEqualTo("out");
    }

    @ParameterizedTest
    @ValueSource(strings = {"lan", "congested", "delay=100ms,loss=40%"})
    void commandsSentJustBeforeLeavingAllArriveAtTheirRate(String link, MatchBuilder builder) {
        Match match = start(builder);
        TestBot bot = match.bot().listener(diary).join();
        bot.link(link);
        say(bot, 8);
        bot.leave();
        match.advance(seconds(2));
        assertThat(referees.get(0).commands).hasSizeLessThan(8);
        match.advance(seconds(5));

        assertThat(referees.get(0).commands).hasSize(8).isSorted();
        assertThat(diary.events("lost")).isEmpty();
        assertThat(match.rooms()).isEmpty();
    }

    @Test
    void aPlayerWhoComesBackAndLeavesWaitsBehindTheCommandsOfItsEarlierConnection(MatchBuilder builder) {
        Match match = start(builder);
        TestBot bot = match.bot().clientId(1).join();
        say(bot, 8);
        match.advance(5);
        TestBot again = bot.rejoin();
        say(again, 8);
        match.advance(5);
        TestBot last = match.bot().clientId(1).listener(diary).join();
        say(last, 1);
        last.leave();
        match.advance(seconds(12));

        assertThat(referees.get(0).commands).hasSize(17);
        assertThat(diary.events("lost")).isEmpty();
    }

    @Test
    void leavingOnADeadLinkNamesTheCommandsThatAreLost(MatchBuilder builder) {
        Match match = start(builder);
        TestBot bot = match.bot().listener(diary).join();
        bot.link("loss=100%");
        say(bot, 2);
        bot.leave();
        match.advance(millis(3100));

        assertThat(diary.events("lost")).containsExactly("lost say{line=0}", "lost say{line=1}");
    }

    @Test
    void aKickedClientLearnsJustWhichCommandsTheRulesDidNotGet(MatchBuilder builder) {
        Match match = start(builder);
        TestBot bot = match.bot().listener(diary).link("delay=100ms").join();
        say(bot, 4);
        match.advanceUntil(
                "a third arrives", seconds(2), () -> referees.get(0).commands.size() == 3);
        match.edit(world -> world.kick(world.members().get(0), "spam"));
        match.advance(seconds(2));

        assertThat(referees.get(0).commands).hasSize(3);
        assertThat(diary.events("lost")).containsExactly("lost say{line=3}");
    }

    @ParameterizedTest(name = "it goes on to {0}")
    @ValueSource(strings = {"r", "another"})
    void commandsThatWaitOnTheServerOutlastTheirConnection(String room, MatchBuilder builder) {
        Match match = start(builder);
        TestBot bot = match.bot().clientId(1).room("r").join();
        say(bot, 8);
        match.advance(5);
        bot.crash();
        TestBot next = match.bot().clientId(1).room(room).join();
        next.controls().send(BUY).set(ITEM, 5);
        match.advance(seconds(4));

        assertThat(referees.get(0).commands).startsWith("0", "1", "2", "3", "4", "5", "6", "7");
        assertThat(referees.stream().flatMap(referee -> referee.commands.stream()))
                .hasSize(9)
                .endsWith("item 5");
        assertThat(match.rooms()).containsExactly(room);
    }

    @Test
    void aCommandOrEventWithAFailedWriteIsCancelledAndALateWriteThrows(MatchBuilder builder) {
        Match match = start(builder);
        TestBot bot = match.bot().listener(diary).join();
        MutableValues bad = bot.controls().send(BUY);
        assertThatThrownBy(() -> bad.set(ITEM, -5)).hasMessageContaining("-5");
        assertThatThrownBy(() -> bad.set(ITEM, 5)).hasMessageContaining("cancelled");
        MutableValues good = bot.controls().send(BUY);
        good.set(ITEM, 7);
        match.edit(world -> {
            assertThatThrownBy(() -> world.emit(CHAT).set(HEARD, "x".repeat(201)))
                    .hasMessageContaining("201");
            MutableValues first = world.emit(CHAT);
            world.emit(CHAT).set(HEARD, "second");
            first.set(HEARD, "first");
        });
        match.advance(seconds(1));

        assertThat(referees.get(0).commands).containsExactly("item 7");
        assertThat(diary.events("chat"))
                .map(event -> event.split("@", -1)[0])
                .containsExactly("chat{heard=first}", "chat{heard=second}");
        assertThatThrownBy(() -> good.set(ITEM, 8)).hasMessageContaining("sent already");
    }

    @ParameterizedTest(name = "{0} s after its crash")
    @ValueSource(ints = {0, 15})
    void aSeatedPlayerComesBackDuringADrainAndAStrangerDoesNot(int away, MatchBuilder builder) {
        Match match = start(builder.rejoinGrace(seconds(60)));
        TestBot bot = match.bot().listener(diary).join();
        drain(match, seconds(40));
        bot.crash();
        match.advance(seconds(away));
        assertThat(Backstage.server(match).core().drained()).isFalse();
        diary.events.clear();

        TestBot back = bot.rejoin();
        match.advance(seconds(1));
        assertThat(back.id()).isEqualTo(bot.id());
        assertThat(diary.events("closing PT" + (39 - away))).hasSize(1);
        assertThatThrownBy(() -> match.bot().join()).hasMessageContaining("shutting down");
    }

    @Test
    void aDrainLetsNobodyGoOnToAnotherRoom(MatchBuilder builder) {
        Match match = start(builder);
        match.bot().clientId(1).room("a").join();
        drain(match, seconds(40));

        assertThatThrownBy(() -> match.bot().clientId(1).room("b").join()).hasMessageContaining("shutting down");
        assertThat(referees).hasSize(1);
    }

    @ParameterizedTest(name = "it closes {0} s after the crash, and the player is back {1} s later")
    @CsvSource({"15, 5, r", "15, 0, ''", "1, 0, r", "1, 5, r", "1, 30, ''"})
    void oneWhoComesBackToARoomThatHasEndedIsToldHowAndOnlyOnce(
            int closes, int back, String room, MatchBuilder builder) {
        Match match = start(builder.rejoinGrace(seconds(60)));
        TestBot bot = match.bot().room(room).join();
        bot.crash();
        match.advance(seconds(closes));
        match.edit(world -> world.close("red wins"));
        match.advance(seconds(back));

        assertThatThrownBy(bot::rejoin).hasMessageEndingWith("red wins");
        assertThat(referees).hasSize(1);
        assertThat(bot.rejoin().state()).isEqualTo(ClientState.PLAYING);
    }

    @ParameterizedTest(name = "{0} s after its crash")
    @ValueSource(ints = {1, 15})
    void oneWhoWasKickedWhileAwayMayComeInAgainButOpensNoRoomAnew(int after, MatchBuilder builder) {
        Match match = start(builder.rejoinGrace(seconds(60)));
        match.bot().room("r").join();
        List<TestBot> away = match.bot().room("r").join(2);
        away.forEach(TestBot::crash);
        match.advance(seconds(after));
        match.edit(world -> world.members().subList(1, 3).forEach(member -> world.kick(member, "absent")));

        assertThat(away.get(0).rejoin().room()).isEqualTo("r");
        match.edit(world -> world.close("forfeit"));
        assertThatThrownBy(away.get(1)::rejoin).hasMessageEndingWith("absent");
    }

    @Test
    void oneWhoHearsNothingOfTheEndUntilItIsLetGoIsToldOnItsReturn(MatchBuilder builder) {
        Match match = start(builder.rejoinGrace(seconds(60)));
        TestBot bot = match.bot().room("r").join();
        bot.downlink("mtu=100");
        match.edit(world -> {
            world.emit(CHAT).set(HEARD, "x".repeat(200));
            world.close("red wins".repeat(20));
        });
        match.advance(seconds(34));

        assertThatThrownBy(bot::rejoin).hasMessageEndingWith("red wins");
    }

    @Test
    void aPlayerWhoIsKickedAsItsRoomClosesIsStillThereInTheEnd(MatchBuilder builder) {
        Match match = start(builder, world -> new Stage.Referee(world) {
            @Override
            public void ended() {
                world.report(world.members().toString());
            }
        });
        TestBot cheater = match.bot().name("Eve").join();
        match.bot().name("Ada").join();
        match.edit(world -> {
            world.kick(world.members().get(0), "cheating");
            world.close("forfeit");
        });
        match.advance(seconds(1));

        assertThat(match.results()).containsExactly("[Eve, Ada]");
        assertThat(cheater.endReason()).isEqualTo("cheating");
    }

    @Test
    void aPlayerWhoseCommandsOutlastItsLeavingIsNeverThereTwice(MatchBuilder builder) {
        Match match = start(builder);
        TestBot bot = match.bot().clientId(1).room("r").join();
        say(bot, 8);
        match.advance(5);
        match.bot().clientId(1).room("r").spectator().join();
        TestBot back = bot.rejoin();
        match.advance(seconds(5));

        assertThat(match.world().players()).map(EntityView::id).containsExactly(bot.id());
        assertThat(back.state()).isEqualTo(ClientState.PLAYING);
        assertThat(referees.get(0).commands).hasSize(8);
    }

    @Test
    void aClientThatCannotHaveEveryEventIsToldThatRatherThanItsKick(MatchBuilder builder) {
        Match match = start(builder);
        TestBot bot = match.bot().join();
        match.edit(world -> {
            IntStream.range(0, 9000).forEach(i -> world.emit(CHAT));
            world.kick(world.members().get(0), "bye");
        });
        match.advance(seconds(5));

        assertThat(bot.endReason()).contains("8192 events behind");
    }

    @Test
    void oneWhoHasHeardTheEndCanHaveARematchAtOnce(MatchBuilder builder) {
        Match match = start(builder.rejoinGrace(seconds(60)));
        TestBot bot = match.bot().room("r").link("delay=50ms").join();
        match.edit(world -> world.close("red wins"));
        match.advanceUntil("it has heard", seconds(2), () -> bot.state() == ClientState.ENDED);

        assertThat(bot.rejoin().room()).isEqualTo("r");
    }

    @Test
    void aPlayerWhoComesBackKeepsItsAimAndLetsGoOfTheRest(MatchBuilder builder) {
        Match match = start(builder.rejoinGrace(seconds(60)));
        TestBot bot = match.bot().link("lte").join();
        bot.controls().set(Stage.AIM, 700);
        bot.controls().set(Stage.WALK, 1);
        match.advance(seconds(1));
        bot.crash();
        TestBot back = bot.rejoin();

        for (int i = 0; i < 120; i++) {
            assertThat(back.onServer().get(Stage.AIM)).isEqualTo(700);
            assertThat(back.scene().self().get(Stage.AIM)).isEqualTo(700);
            match.advance(1);
        }
        assertThat(back.controls().get(Stage.WALK)).isZero();
    }

    @Test
    void aClientThatWasNotUpdatedForItsTimeoutLearnsSoOnItsNextUpdate(MatchBuilder builder) {
        Match match = start(builder);
        TestBot bot = match.bot().join();
        bot.suspend(seconds(15));
        match.advance(seconds(15));
        match.advance(2);

        assertThat(bot.endReason()).contains("timed out");
    }

    @Test
    void aClientWhoseUplinkDiesIsToldWhenTheServerGivesItUp(MatchBuilder builder) {
        Match match = start(builder);
        TestBot bot = match.bot().join();
        bot.uplink("loss=100%");
        match.advance(millis(10_200));

        assertThat(bot.endReason()).contains("heard nothing");
    }

    private static void say(TestBot bot, int count) {
        for (int i = 0; i < count; i++) {
            bot.controls().send(SAY).set(LINE, Integer.toString(i));
        }
    }

    private Match start(MatchBuilder builder) {
        return start(builder, Stage.Referee::new);
    }

    private Match start(MatchBuilder builder, Function<World, Stage.Referee> rules) {
        return builder.game(Stage.factory(world -> {
                    referees.add(rules.apply(world));
                    return referees.get(referees.size() - 1);
                }))
                .start();
    }
}
