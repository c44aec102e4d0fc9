package dev.backblast.play;

import static dev.backblast.play.Fixtures.millis;
import static dev.backblast.play.Fixtures.seconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.backblast.bot.Behavior;
import dev.backblast.bot.Tally;
import dev.backblast.client.ClientListener;
import dev.backblast.client.ClientState;
import dev.backblast.client.Controls;
import dev.backblast.client.Scene;
import dev.backblast.game.Entity;
import dev.backblast.game.Kind;
import dev.backblast.game.Member;
import dev.backblast.game.Rules;
import dev.backblast.game.Values;
import dev.backblast.game.World;
import dev.backblast.internal.server.core.ServerCore;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Backstage;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.TestBot;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Who is in a room, and how they come, go and come back. */
@ExtendWith(BackblastExtension.class)
class MembersTest {
    @Test
    void theRulesKnowWhoIsWhoAndMayRefuse(MatchBuilder builder) {
        Match match = start(builder, world -> new Stage.Referee(world) {
            @Override
            public Optional<String> refusal(Member newcomer) {
                return newcomer.data().length == 0 ? Optional.of("no ticket, " + newcomer.name()) : Optional.empty();
            }
        });
        byte[] data = new byte[151];
        data[150] = 7;
        match.bot()
                .clientId(42)
                .name("Ada")
                .room("finals")
                .data(data)
                .link("delay=50ms")
                .join();
        match.advance(seconds(2));

        match.edit(world -> {
            Member member = world.member(world.players().get(0));
            assertThat(world.name() + " " + member.clientId() + " " + member.name())
                    .isEqualTo("finals 42 Ada");
            assertThat(member.data()).isEqualTo(data);
            assertThat(member.roundTrip()).isBetween(millis(100), millis(135));
        });
        assertThatThrownBy(() -> match.bot().name("Bo").room("other").join()).hasMessageEndingWith("no ticket, Bo");
        assertThat(match.rooms()).containsExactly("finals");
    }

    @Test
    void whoeverNamesNoRoomGoesOnFromOneThatRefusesToANewOne(MatchBuilder builder) {
        Match match = start(builder, world -> new Stage.Referee(world) {
            @Override
            public Optional<String> refusal(Member newcomer) {
                return world.players().size() < 2 ? Optional.empty() : Optional.of("two are enough");
            }
        });

        match.bot().join(5);

        assertThat(match.rooms()).hasSize(3);
    }

    @Test
    void whoeverNamesNoRoomGoesOnFromOneThatEmptiesAsItRefuses(MatchBuilder builder) {
        Match match = start(builder, world -> new Stage.Referee(world) {
            @Override
            public Optional<String> refusal(Member newcomer) {
                world.members().forEach(member -> world.kick(member, "idle"));
                return world.members().stream().findAny().map(member -> "this match is over");
            }
        });
        String first = match.bot().join().room();

        assertThat(match.bot().join().room()).isNotEqualTo(first);
    }

    @Test
    void aKickedPlayerSeesTheReasonAndIsNotCountedAsDropped(MatchBuilder builder) {
        Match match = start(builder.rejoinGrace(seconds(60)));
        TestBot kicked = match.bot().link("lte").join();
        TestBot other = match.bot().join();

        match.edit(world -> world.kick(world.members().get(0), "idle for too long"));
        match.advance(seconds(1));

        assertThat(kicked.endReason()).isEqualTo("idle for too long");
        assertThat(other.scene().players()).containsOnlyKeys(other.id());
        assertThat(match.metric("bots_dropped")).isZero();
        assertThat(match.metric("bots_dismissed")).isOne();
    }

    @Test
    void aClosingRoomDeliversItsLastEventsItsReasonAndItsResult(MatchBuilder builder) {
        Match match = start(builder);
        Fixtures.Diary diary = new Fixtures.Diary();
        TestBot bot = match.bot().room("r").listener(diary).link("delay=50ms").join();
        bot.downlink("loss=100%");

        match.edit(world -> {
            world.emit(Stage.CHAT).set(Stage.HEARD, "bye");
            world.report("red won");
            world.close("the match is over");
        });
        assertThat(match.results()).containsExactly("red won");
        match.advance(millis(500));
        TestBot next = match.bot().room("r").join();
        bot.downlink("lan");
        match.advance(seconds(2));

        assertThat(diary.events("chat")).hasSize(1);
        assertThat(bot.endReason()).isEqualTo("the match is over");
        assertThat(match.results()).containsExactly("red won");
        assertThat(next.state()).isEqualTo(ClientState.PLAYING);
        assertThat(match.rooms()).containsExactly("r");
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "0, 3", "60, 3", "60, 30"})
    void aCrashedPlayerIsBackWithinASecondInAFullServer(int grace, int away, MatchBuilder builder) {
        Match match = start(builder.rejoinGrace(seconds(grace)).roomSize(2).maxPlayers(2));
        List<TestBot> bots =
                match.bot().link("delay=45ms").room("r").behavior(Stage.busy()).join(2);
        List<Integer> ids = bots.stream().map(TestBot::id).toList();
        bots.forEach(TestBot::crash);
        match.advance(seconds(away));

        TestBot stranger = match.bot().connect();
        long before = match.ticks();
        TestBot back = bots.get(0).rejoin();

        assertThat(match.ticks() - before).isLessThan(60);
        assertThat(List.of(back.id(), bots.get(1).rejoin().id())).isEqualTo(ids);
        assertThat(back.scene().players()).containsOnlyKeys(ids);
        assertThat(Backstage.client(stranger).hasPlayed()).isFalse();
    }

    @Test
    void aHeldPlayerStandsStillAndGoesWhenTheGraceEnds(MatchBuilder builder) {
        Match match = start(builder.rejoinGrace(seconds(20)));
        match.bot().behavior(Stage.busy()).join().crash();
        match.advance(seconds(12));
        int x = match.world().players().get(0).x();

        match.advance(seconds(17));
        assertThat(match.world().players().get(0).x()).isEqualTo(x);
        match.edit(world -> assertThat(world.members().get(0).isConnected()).isFalse());
        match.advance(seconds(2));
        assertThat(match.rooms()).isEmpty();
    }

    @ParameterizedTest(name = "the drain starts {0} s after the crash")
    @CsvSource({"0", "15"})
    void atTheEndOfADrainTheRulesHearEveryoneLeave(int after, MatchBuilder builder) {
        Match match = start(builder.rejoinGrace(seconds(600)), world -> new Stage.Referee(world) {
            @Override
            public void leave(Entity player) {
                world.report(world.member(player).name());
            }
        });
        match.bot().name("stays").join();
        match.bot().name("crashes").join().crash();
        match.advance(seconds(after));
        ServerCore core = Backstage.server(match).core();

        Backstage.drain(match, seconds(20));
        match.advanceUntil("the server is empty", seconds(22), core::drained);

        assertThat(match.results()).containsExactly("stays", "crashes");
    }

    @Test
    void aRoomThatACommandClosesFinishesItsTickAndNoOther(MatchBuilder builder) {
        Match match = start(builder, world -> new Stage.Referee(world) {
            @Override
            public void command(Member from, Kind command, Values values) {
                super.command(from, command, values);
                world.close("somebody gave up");
            }

            @Override
            public void tick() {
                if (!commands.isEmpty()) {
                    world.report(String.join(", ", commands));
                }
            }
        });
        TestBot bot = match.bot().join();

        bot.controls().send(Stage.BUY).set(Stage.ITEM, 1);
        bot.controls().send(Stage.SAY).set(Stage.LINE, "gg");
        match.advance(seconds(3));

        assertThat(bot.endReason()).isEqualTo("somebody gave up");
        assertThat(match.results()).containsExactly("item 1, gg");
    }

    @Test
    void aSpectatorWhoStallsIsNoStarvedPlayer(MatchBuilder builder) {
        Match match = start(builder);
        match.bot().join();
        TestBot spectator = match.bot().spectator().join();
        match.advance(seconds(2));
        long starved = Backstage.counters(match).starvedTicks;

        spectator.suspend(seconds(3));
        match.advance(seconds(3));

        assertThat(Backstage.counters(match).starvedTicks).isEqualTo(starved);
        assertThat(Arrays.stream(Backstage.counters(match).ticksByDepth).sum())
                .isEqualTo(Backstage.counters(match).playerTicks);
    }

    @Test
    void leavingOrNamingAnotherRoomGivesTheSeatUp(MatchBuilder builder) {
        Match match = start(builder.rejoinGrace(seconds(60)));
        TestBot first = match.bot().clientId(1).room("a").join();

        TestBot second = match.bot().clientId(1).room("b").join();
        assertThat(first.endReason()).contains("connected again");
        assertThat(match.rooms()).containsExactly("b");
        second.leave();
        match.advance(seconds(1));
        assertThat(match.rooms()).isEmpty();
    }

    @Test
    void aSpectatorTakesNoSeatAndMayCommand(MatchBuilder builder) {
        Match match = start(builder.roomSize(1));
        TestBot player = match.bot()
                .behavior((scene, controls) -> controls.set(Stage.WALK, 1))
                .join();
        Fixtures.Diary diary = new Fixtures.Diary();
        TestBot spectator = match.bot()
                .spectator()
                .listener(diary)
                .behavior(Stage.busy())
                .link("lte")
                .join();

        match.advance(seconds(30));

        assertThat(spectator.room()).isEqualTo(player.room());
        assertThat(spectator.scene().spectating()).isTrue();
        assertThat(spectator.scene().others().get(0).x())
                .isCloseTo(player.onServer().x(), within(1500));
        assertThat(match.world().players()).hasSize(1);
        assertThat(diary.events("chat")).isNotEmpty();
        assertThat(spectator.metric("rollbacks") + spectator.metric("shots_animated"))
                .isZero();
    }

    @Test
    void aFillerPlaysByTheSameLimitsAndKeepsNoRoomOpen(MatchBuilder builder) {
        Match match = start(builder.roomSize(1), world -> {
            world.addFiller("filler", (self, input) -> {
                input.set(Stage.WALK, 1);
                return Stage.FIRE;
            });
            return new Stage.Referee(world);
        });
        Fixtures.Diary diary = new Fixtures.Diary();
        TestBot bot = match.bot().listener(diary).join();

        match.advance(seconds(2));

        assertThat(bot.scene().players()).containsValue("filler");
        assertThat(bot.scene().others().get(0).x()).isBetween(9000, 11_000);
        assertThat(diary.events("acted")).hasSizeBetween(19, 21);
        bot.leave();
        match.advance(seconds(1));
        assertThat(match.rooms()).isEmpty();
    }

    @Test
    void aRoomKeepsTheModeThatItOpenedWithEvenInARace(MatchBuilder builder) {
        Match match = start(builder.mode("duel", "revision = 2"));
        TestBot slow = match.bot().room("r").mode("duel").link("delay=300ms").connect();
        match.advance(millis(1700));
        TestBot quick = match.bot().room("r").join();
        match.advance(seconds(2));

        assertThat(slow.room()).isEqualTo(quick.room());
        match.edit(world -> assertThat(world.mode()).isEqualTo("duel"));
        assertThat(match.bot().mode("duel").join().room())
                .isNotEqualTo(match.bot().join().room());
    }

    @Test
    void aModeIsFoundInAnyLetterCaseAndAnUnknownOneListsTheOthers(MatchBuilder builder) {
        Match match = start(builder.mode("Duel", "revision = 2").mode("night", ""));

        assertThat(match.bot().mode("duel").join().room())
                .isEqualTo(match.bot().mode("DUEL").join().room());
        match.edit(world -> assertThat(world.mode()).isEqualTo("Duel"));
        assertThatThrownBy(() -> match.bot().mode("dual").join())
                .hasMessageEndingWith("the server has no mode 'dual'; it has Duel, night");
    }

    @Test
    void aBehaviourHearsEventsAndItsMeasurementsAddUp(MatchBuilder builder) {
        class Listening implements Behavior, ClientListener {
            private Tally tally = Tally.NONE;

            @Override
            public void begin(Tally own) {
                tally = own;
            }

            @Override
            public void playerJoined(int id, String name) {
                tally.count("greetings", 1);
                tally.record("name_length", name.length());
            }

            @Override
            public void act(Scene scene, Controls controls) {}
        }
        Match match = start(builder);
        Listening first = new Listening();
        match.bot().name("Ada").behavior(first).join();
        match.bot().name("Grace").behavior(new Listening()).join();
        match.advance(seconds(1));

        assertThat(match.metric("greetings")).isEqualTo(4);
        assertThat(match.metric("name_length.mean")).isEqualTo(4);
        assertThatThrownBy(() -> first.tally.count("rollbacks", 1)).hasMessageContaining("'rollbacks' is already");
    }

    private static Match start(MatchBuilder builder) {
        return start(builder, Stage.Referee::new);
    }

    private static Match start(MatchBuilder builder, Function<World, Rules> rules) {
        return builder.game(Stage.factory(rules)).start();
    }
}
