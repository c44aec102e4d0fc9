package dev.backblast.play;

import static dev.backblast.play.Atlas.MAP;
import static dev.backblast.play.Fixtures.millis;
import static dev.backblast.play.Fixtures.seconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backblast.bot.Behavior;
import dev.backblast.client.ClientListener;
import dev.backblast.client.ClientState;
import dev.backblast.client.Controls;
import dev.backblast.game.Kind;
import dev.backblast.game.Values;
import dev.backblast.game.World;
import dev.backblast.internal.connection.DropReason;
import dev.backblast.internal.connection.NetcodeCounters;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Backstage;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.TestBot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A room that goes on to its next map. */
@ExtendWith(BackblastExtension.class)
class ChangeModeTest {
    private static final int MAP_BYTES = 100_000;

    private final Atlas atlas = new Atlas();

    @Test
    void theSamePeopleGoOnOverTheSameConnectionsAndNoFrameMixesTheTwoWorlds(MatchBuilder builder) {
        Match match = atlas.on(builder, MAP_BYTES).start();
        Fixtures.Diary diary = new Fixtures.Diary();
        List<String> frames = new ArrayList<>();
        TestBot ann = match.bot()
                .name("ann")
                .link("lte")
                .listener(diary)
                .behavior((scene, controls) -> {
                    Atlas.walk(scene, controls);
                    scene.others().forEach(other -> frames.add(scene.self().get(MAP) + "/" + other.get(MAP)));
                })
                .join();
        TestBot bob =
                match.bot().name("bob").link("delay=90ms").behavior(Atlas::walk).join();
        TestBot watcher = match.bot().spectator().join();
        match.edit(world -> world.addFiller("filler", (self, input) -> null));
        match.advance(seconds(1));
        atlas.log.clear();

        ann.controls().send(Atlas.TRAVEL).set(Atlas.MODE, "two");
        awaitState(match, ClientState.CONNECTING, ann);
        assertThat(ann.mode()).isEqualTo("two");
        assertThat(diary.events.subList(diary.events.size() - 2, diary.events.size()))
                .satisfiesExactly(
                        last -> assertThat(last).startsWith("ended{map=1}"),
                        change -> assertThat(change).isEqualTo("changing to two"));
        assertThat(match.rooms()).containsExactly("room-1");
        awaitState(match, ClientState.PLAYING, ann, bob, watcher);
        match.advance(seconds(2));

        assertThat(atlas.log)
                .startsWith(": ended")
                .containsExactlyInAnyOrder(": ended", "two: join ann", "two: join bob");
        assertThat(frames).containsOnly("1/1", "2/2").isSorted();
        assertThat(watcher.scene().players().values()).containsExactlyInAnyOrder("ann", "bob");
        assertThat(List.of(ann, bob, watcher)).allSatisfy(bot -> {
            assertThat(bot.room()).isEqualTo("room-1");
            assertThat(Backstage.badMessages(bot)).isZero();
        });
        assertThat(bob.onServer().x()).isPositive();
        assertThat(bob.metric("mismatches")).isZero();
        assertThat(counters(match).get(NetcodeCounters.Total.CONNECTS)).isEqualTo(3);
        assertThat(match.metric("bots_dropped") + match.metric("bots_dismissed"))
                .isZero();

        Stream.of(ann, bob, watcher).forEach(TestBot::leave);
        match.advance(seconds(1));
        assertThat(match.results()).hasSize(2).doesNotHaveDuplicates();
    }

    @Test
    void theOldControlsRefuseACommandThatCouldOnlyVanish(MatchBuilder builder) {
        Match match = atlas.on(builder, 1000).start();
        TestBot bot = match.bot().link("delay=20ms").join();
        Controls old = bot.controls();
        match.edit(world -> world.changeMode("two"));
        awaitState(match, ClientState.CONNECTING, bot);
        awaitState(match, ClientState.PLAYING, bot);

        assertThat(old.canSend(Atlas.NOTE)).isFalse();
        assertThatThrownBy(() -> old.send(Atlas.NOTE)).hasMessageContaining("has changed its mode");
        assertThat(bot.controls().canSend(Atlas.NOTE)).isTrue();
    }

    @Test
    void aClientThatLeavesOnTheOldWorldsLastEventNeverHearsOfTheNewOne(MatchBuilder builder) {
        Match match = atlas.on(builder, 1000).start();
        List<TestBot> bots = new ArrayList<>();
        List<String> heard = new ArrayList<>();
        bots.add(match.bot()
                .link("delay=20ms")
                .listener(new ClientListener() {
                    @Override
                    public void event(Kind kind, Values values, long tick) {
                        heard.add(kind + " in '" + bots.get(0).mode() + "'");
                        bots.get(0).leave();
                    }

                    @Override
                    public void modeChanging(String mode) {
                        heard.add("changing to " + mode);
                    }
                })
                .join());
        match.edit(world -> world.changeMode("two"));
        awaitState(match, ClientState.ENDED, bots.get(0));

        assertThat(heard).containsExactly("ended in ''");
        assertThat(bots.get(0).scene().self().get(MAP)).isOne();
    }

    @Test
    void theNewRulesWaitForTheFirstAndKnowHowManyAreStillLoadingWhoseSeatsAreKept(MatchBuilder builder) {
        Match match = atlas.on(builder, MAP_BYTES).roomSize(2).start();
        TestBot quick = match.bot().room("r").join();
        TestBot slow = match.bot().room("r").join();
        slow.link("delay=20ms,rate=256kbit");
        List<String> seen = new ArrayList<>();
        atlas.eachTick = world -> seen.add(world.players().size() + " and " + world.awaited());
        atlas.refusal = world -> Optional.of("nobody new");
        match.edit(world -> world.changeMode("two"));
        awaitState(match, ClientState.CONNECTING, slow);

        TestBot stranger = match.bot().room("r").connect();
        awaitState(match, ClientState.ENDED, stranger);
        assertThat(stranger.endReason()).contains("is full");
        awaitState(match, ClientState.PLAYING, quick, slow);
        assertThat(seen.stream().distinct()).containsExactly("1 and 1", "2 and 0");
    }

    @Test
    void whoeverIsLoadingTheOldMapGetsTheNewOne(MatchBuilder builder) {
        Match match = atlas.on(builder, MAP_BYTES)
                .mode("three", "map = 'three'")
                .gameFile("three", Atlas.map(3, MAP_BYTES))
                .start();
        TestBot quick = match.bot().room("r").join();
        TestBot carried = match.bot().game(atlas).room("r").join();
        carried.link("delay=20ms,rate=512kbit");
        match.edit(world -> world.changeMode("two"));
        TestBot newcomer = match.bot()
                .game(atlas)
                .room("r")
                .link("delay=20ms,rate=512kbit")
                .connect();
        match.advance(seconds(1));
        assertThat(List.of(carried, newcomer)).allMatch(bot -> bot.progress() > 0 && bot.progress() < 1);

        match.edit(world -> world.changeMode("three"));
        awaitState(match, ClientState.PLAYING, carried, newcomer, quick);
        assertThat(List.of(quick, carried, newcomer))
                .allSatisfy(bot -> assertThat(((Atlas.Sheet) bot.game()).map).isEqualTo(Atlas.map(3, MAP_BYTES)));
    }

    @Test
    void aRoomThatHasMovedOnStillTakesThoseWhoAskForItsFirstMode(MatchBuilder builder) {
        Match match = atlas.on(builder, 1000).start();
        match.bot().join();
        match.edit(world -> world.changeMode("two"));
        TestBot newcomer = match.bot().join();
        assertThat(List.of(newcomer.room(), newcomer.mode())).containsExactly("room-1", "two");

        atlas.refusal = world -> Optional.of("no").filter(any -> world.mode().equals("two"));
        TestBot refused = match.bot().join();
        assertThat(List.of(refused.room(), refused.mode())).containsExactly("room-2", "");
    }

    @Test
    void seatsAreHeldThroughAChangeAndWhileLoading(MatchBuilder builder) {
        Match match = atlas.on(builder, MAP_BYTES).rejoinGrace(seconds(20)).start();
        TestBot before = match.bot().name("before").join();
        TestBot during = match.bot().name("during").join();
        TestBot never = match.bot().name("never").join();
        before.crash();
        match.advance(seconds(11));
        atlas.log.clear();
        match.edit(world -> world.changeMode("two"));
        awaitState(match, ClientState.CONNECTING, during, never);
        during.crash();
        never.crash();
        match.advance(seconds(12));

        assertThat(List.of(before.rejoin(), during.rejoin()))
                .allMatch(bot -> bot.room().equals("room-1"));
        assertThat(atlas.log).containsExactly(": ended", "two: join before", "two: join during");
        match.edit(world -> assertThat(world.awaited()).isEqualTo(1));
        match.advance(seconds(20));
        match.edit(world -> assertThat(world.awaited()).isZero());
    }

    @Test
    void aRoomEndsIfAllWhoWereLoadingLeave(MatchBuilder builder) {
        Match match = atlas.on(builder, MAP_BYTES).start();
        TestBot bot = match.bot().link("delay=50ms").join();
        match.edit(world -> world.changeMode("two"));
        awaitState(match, ClientState.CONNECTING, bot);
        bot.leave();
        match.advance(millis(200));

        assertThat(match.rooms()).isEmpty();
        assertThat(atlas.log).endsWith(": ended", "two: ended");
    }

    @Test
    void whoeverIsLoadingHearsAtOnceThatTheRoomHasClosed(MatchBuilder builder) {
        Match match = atlas.on(builder, MAP_BYTES).start();
        TestBot bot = match.bot().link("delay=20ms,rate=128kbit").join();
        match.edit(world -> world.changeMode("two"));
        awaitState(match, ClientState.CONNECTING, bot);
        match.edit(world -> world.close("Good night."));
        match.advance(seconds(4));

        assertThat(bot.endReason()).isEqualTo("Good night.");
        assertThat(bot.metric("bots_dismissed")).isEqualTo(1);
    }

    @ParameterizedTest(name = "it crashes: {0}")
    @ValueSource(booleans = {true, false})
    void whoeverMissesTheEndWhileLoadingIsToldOnItsReturn(boolean crashes, MatchBuilder builder) {
        Match match = atlas.on(builder, MAP_BYTES).rejoinGrace(seconds(60)).start();
        TestBot bot = loadingTheNextMap(match);
        if (crashes) {
            bot.crash();
        }
        match.edit(world -> world.close("Good night."));
        match.advance(seconds(12));

        if (crashes) {
            assertThatThrownBy(bot::rejoin).hasMessageEndingWith("Good night.");
        } else {
            assertThat(bot.rejoin().room()).isEqualTo("r");
        }
    }

    @Test
    void whoeverWasLoadingForARoomThatHasEndedDoesNotChooseTheModeOfTheNext(MatchBuilder builder) {
        Match match = atlas.on(builder, MAP_BYTES).start();
        loadingTheNextMap(match).crash();
        match.edit(world -> world.close("Good night."));

        assertThat(match.bot().room("r").mode("two").join().mode()).isEqualTo("two");
    }

    @Test
    void aKickAndACloseOutweighAChange(MatchBuilder builder) {
        Match match = atlas.on(builder, 1000).start();
        List<TestBot> bots = match.bot().join(2);
        int first = bots.get(0).id();
        match.edit(world -> {
            world.changeMode("two");
            world.kick(world.member(world.find(first)), "Not you.");
        });
        match.advance(seconds(1));
        assertThat(bots.get(0).endReason()).isEqualTo("Not you.");

        match.edit(world -> {
            world.changeMode("");
            world.close("That is all.");
        });
        match.advance(seconds(1));
        assertThat(bots.get(1).endReason()).isEqualTo("That is all.");
    }

    @Test
    void anUnknownModeAndRulesThatCannotStartAreTheGamesFaults(MatchBuilder builder) {
        Match match = atlas.on(builder, 1000).allowRoomFailures().start();
        TestBot bot = match.bot().join();
        assertThatThrownBy(() -> match.edit(world -> world.changeMode("tow")))
                .hasMessage("the server has no mode 'tow'; it has two");

        atlas.atStart = world -> {
            throw new IllegalStateException("no spawn point");
        };
        match.edit(world -> world.changeMode("two"));
        match.advance(seconds(1));
        assertThat(bot.endReason()).contains("an error in the game's rules");
        assertThat(match.results()).hasSize(1);
    }

    @Test
    void aMatchGoesOnDuringADrainUntilItsTimeIsUp(MatchBuilder builder) {
        Match match = atlas.on(builder, MAP_BYTES).start();
        Fixtures.Diary diary = new Fixtures.Diary();
        TestBot quick = match.bot().listener(diary).join();
        TestBot slow = match.bot().game(atlas).join();
        slow.link("rate=96kbit");
        Backstage.drain(match, seconds(4));
        match.edit(world -> world.changeMode("two"));
        match.advance(seconds(2));
        assertThat(quick.scene().self().get(MAP)).isEqualTo(2);
        assertThat(diary.events("closing")).hasSize(2);

        match.advance(seconds(7));
        assertThat(List.of(quick, slow)).allMatch(bot -> bot.endReason().contains("shutting down"));
        assertThat(Backstage.server(match).core().drained()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"constructor", "refusal", "join"})
    void whoeverSetsOffAChangeByComingGoesAlongEvenAfterALongLoad(String from, MatchBuilder builder) {
        atlas.atStart = from.equals("constructor") ? ChangeModeTest::leaveTheFirstMap : world -> {};
        atlas.atJoin = from.equals("join") ? ChangeModeTest::leaveTheFirstMap : world -> {};
        atlas.refusal = world -> {
            Stream.of(world).filter(any -> from.equals("refusal")).forEach(ChangeModeTest::leaveTheFirstMap);
            return Optional.empty();
        };
        Fixtures.Diary diary = new Fixtures.Diary();
        TestBot bot = atlas.on(builder, 300_000)
                .start()
                .bot()
                .name("ann")
                .link("rate=64kbit")
                .listener(diary)
                .join();

        assertThat(bot.scene().self().get(MAP)).isEqualTo(2);
        assertThat(diary.events("changing")).containsExactly("changing to two");
        assertThat(atlas.log).containsExactly(": join ann", ": ended", "two: join ann");
    }

    @Test
    void aNewcomerWhoTakesThePlaceOfOneWhoseLeavingChangesTheModeJoinsBeforeTheEnd(MatchBuilder builder) {
        Match match = atlas.on(builder, 1000).start();
        match.bot().name("ann").join();
        atlas.atLeave = ChangeModeTest::leaveTheFirstMap;
        atlas.refusal = world -> {
            world.kick(world.members().get(0), "Make way.");
            return Optional.empty();
        };
        match.bot().name("bob").join();

        assertThat(atlas.log).containsExactly(": join ann", ": leave ann", ": join bob", ": ended", "two: join bob");
    }

    @Test
    void aSeatElsewhereIsGivenUpByOneWhoseJoinChangesTheMode(MatchBuilder builder) {
        Match match = atlas.on(builder, 1000).rejoinGrace(seconds(60)).start();
        match.bot().clientId(7).room("old").join().crash();
        atlas.atJoin = ChangeModeTest::leaveTheFirstMap;
        TestBot bot = match.bot().clientId(7).room("new").join();

        assertThat(List.of(bot.room(), bot.mode())).containsExactly("new", "two");
        assertThat(match.rooms()).containsExactly("new");
    }

    @Test
    void aNewcomerWhoNamesNoRoomFollowsOneThatChangesWhileItLoads(MatchBuilder builder) {
        Match match = atlas.on(builder, MAP_BYTES).start();
        match.bot().join();
        TestBot newcomer = match.bot().game(atlas).link("rate=512kbit").connect();
        match.advanceUntil("it loads", seconds(1), () -> newcomer.progress() > 0);
        match.edit(world -> world.changeMode("two"));
        awaitState(match, ClientState.PLAYING, newcomer);

        assertThat(match.rooms()).containsExactly("room-1");
    }

    @Test
    void onceTheNewRulesHaveBegunTheyHearEveryTick(MatchBuilder builder) {
        Match match = atlas.on(builder, MAP_BYTES).start();
        TestBot quick = match.bot().join();
        TestBot slow = match.bot().game(atlas).join();
        slow.link("rate=256kbit");
        List<Long> ticks = new ArrayList<>();
        atlas.eachTick = world -> ticks.add(world.tick());
        match.edit(world -> world.changeMode("two"));
        match.advance(seconds(1));
        quick.leave();
        awaitState(match, ClientState.PLAYING, slow);

        assertThat(ticks).hasSize((int) (ticks.get(ticks.size() - 1) - ticks.get(0) + 1));
    }

    /** With so many rooms, ticks wait in their inboxes, and finding a client's next mode plays them. */
    @Test
    void aRoomMaySendOutMoreWhileOthersAreBeingSeenOff(MatchBuilder builder) {
        SplittableRandom chance = new SplittableRandom(1);
        Match match = atlas.on(builder, 1000).snapshotRate(20).seed(1).start();
        List<TestBot> bots = IntStream.range(0, 24)
                .mapToObj(i -> match.bot()
                        .room("r" + i / 3)
                        .link("delay=" + 60 * (i % 3) + "ms")
                        .join())
                .toList();
        atlas.eachTick =
                world -> Stream.of(world).filter(any -> chance.nextInt(8) == 0).forEach(it -> it.changeMode(""));
        match.advance(seconds(20));

        assertThat(bots).noneMatch(bot -> bot.state() == ClientState.ENDED);
    }

    /** Packets of the old world overtake those of the new, in both directions, and the two have other schemas. */
    @Tag("long")
    @ParameterizedTest
    @ValueSource(strings = {"lte", "delay=10ms,jitter=300ms,reorder=50%,duplicate=20%,loss=10%"})
    void anHourOfQuickChangesLosesNobodyAndRepeatsNoCommand(String link, MatchBuilder builder) {
        SplittableRandom chance = new SplittableRandom(1);
        atlas.eachTick = world -> {
            if (chance.nextInt(120) == 0) {
                world.changeMode(chance.nextBoolean() ? "two" : "");
            }
        };
        Match match = atlas.on(builder, 5000).start();
        List<Integer> lost = new ArrayList<>();
        int[] sent = {0};
        ClientListener listener = new ClientListener() {
            @Override
            public void commandLost(Kind kind, Values values) {
                lost.add(values.get(Atlas.NUMBER));
            }
        };
        Behavior busy = (scene, controls) -> {
            Atlas.walk(scene, controls);
            controls.trigger(Atlas.FIRE);
            if (chance.nextInt(6) == 0 && controls.canSend(Atlas.NOTE)) {
                controls.send(Atlas.NOTE).set(Atlas.NUMBER, sent[0]++);
            }
        };
        List<TestBot> bots = IntStream.range(0, 9)
                .mapToObj(i -> match.bot()
                        .room("r" + i % 8)
                        .link(link)
                        .listener(listener)
                        .behavior(busy)
                        .connect())
                .toList();

        match.advance(Duration.ofMinutes(8)); // In each of eight rooms.
        atlas.eachTick = world -> {};
        bots.forEach(bot -> bot.behave(Atlas::walk));
        match.advance(seconds(10));

        assertThat(bots).allSatisfy(bot -> {
            assertThat(bot.state()).as(bot.endReason()).isEqualTo(ClientState.PLAYING);
            assertThat(Backstage.badMessages(bot)).isZero();
        });
        assertThat(counters(match).dropped(DropReason.BAD_MESSAGE)).isZero();
        assertThat(match.results()).hasSizeGreaterThan(500);
        assertThat(Stream.concat(atlas.notes.stream(), lost.stream()).sorted().toList())
                .isEqualTo(IntStream.range(0, sent[0]).boxed().toList());
        assertThat(match.metric("shots_unasked")).isZero();
    }

    private static TestBot loadingTheNextMap(Match match) {
        TestBot bot = match.bot().room("r").link("delay=20ms,rate=512kbit").join();
        match.edit(world -> world.changeMode("two"));
        awaitState(match, ClientState.CONNECTING, bot);
        return bot;
    }

    private static void leaveTheFirstMap(World world) {
        if (world.mode().isEmpty()) {
            world.changeMode("two");
        }
    }

    private static NetcodeCounters counters(Match match) {
        return Backstage.server(match).core().netcode().counters();
    }

    private static void awaitState(Match match, ClientState state, TestBot... bots) {
        match.advanceUntil(
                "all are " + state, seconds(10), () -> Stream.of(bots).allMatch(bot -> bot.state() == state));
    }
}
