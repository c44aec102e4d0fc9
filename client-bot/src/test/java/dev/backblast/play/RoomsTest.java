package dev.backblast.play;

import static dev.backblast.arena.Arena.AIM;
import static dev.backblast.arena.Arena.EXPLOSION;
import static dev.backblast.arena.Arena.FIRE;
import static dev.backblast.arena.Arena.HEALTH;
import static dev.backblast.arena.Arena.HITS;
import static dev.backblast.arena.Arena.INPUT;
import static dev.backblast.arena.Arena.KILL;
import static dev.backblast.arena.Arena.KILLS;
import static dev.backblast.arena.Arena.PLAYER;
import static dev.backblast.arena.Arena.ROCKET;
import static dev.backblast.arena.Arena.X;
import static dev.backblast.play.Fixtures.RANGE;
import static dev.backblast.play.Fixtures.UP;
import static dev.backblast.play.Fixtures.millis;
import static dev.backblast.play.Fixtures.seconds;
import static dev.backblast.play.Fixtures.warmUp;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backblast.client.ClientListener;
import dev.backblast.client.ClientState;
import dev.backblast.game.GameFactory;
import dev.backblast.game.Schema;
import dev.backblast.internal.server.core.ServerCore;
import dev.backblast.internal.sim.Ticks;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Backstage;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.Script;
import dev.backblast.testkit.TestBot;
import java.io.IOException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.platform.commons.util.ExceptionUtils;

/** Joining, leaving, events, and the ways in which a server says no. */
@ExtendWith(BackblastExtension.class)
class RoomsTest {
    private final Fixtures.Diary diary = new Fixtures.Diary();

    @Test
    void roomsOpenOnDemandAndCloseWhenEmpty(MatchBuilder builder) {
        Match match = builder.roomSize(2).start();
        TestBot named = match.bot().room("finals").name("Zoë").join();
        List<TestBot> anyone = match.bot().join(3);
        assertThat(match.rooms()).containsExactly("finals", "room-1", "room-2");
        assertThat(named.scene().name(named.id())).isEqualTo("Zoë");

        anyone.forEach(TestBot::leave);
        match.advance(5);
        assertThat(match.rooms()).containsExactly("finals");
        assertThat(match.metric("bots_dropped")).isZero();
    }

    @Test
    void aFullRoomAndAFullServerSaySo(MatchBuilder builder) {
        Match match = builder.roomSize(1).maxPlayers(2).start();
        match.bot().room("duel").join();
        assertThatThrownBy(() -> match.bot().room("duel").link("lte").join())
                .hasMessageContaining("the room 'duel' is full");
        match.advance(seconds(1));
        match.bot().join();
        assertThatThrownBy(() -> match.bot().join()).hasMessageContaining("full or shutting down");
    }

    @Test
    void anotherGameOrSchemaIsRefusedWithTheReason(Match match) {
        assertThatThrownBy(() -> match.bot()
                        .game(variant("chess", Duration.ofSeconds(1)))
                        .join())
                .hasMessageContaining("the server runs the game 'arena', and the client 'chess'");
        assertThatThrownBy(() -> match.bot()
                        .game(variant("arena", Duration.ofSeconds(2)))
                        .join())
                .hasMessageContaining("the server has 'action fire 1000ms' where the client has 'action fire 2000ms'");
    }

    @Test
    void anExceptionInOneRoomClosesThatRoomOnly(MatchBuilder builder) {
        SpyArena spy = new SpyArena();
        Match match = builder.game(spy).allowRoomFailures().start();
        TestBot bystander = match.bot().room("calm").join();
        List<TestBot> doomed = match.bot().room("doomed").join(2);
        spy.onTick = world -> world.players().get(0).set(HEALTH, world.players().size() == 2 ? 120 : 100);
        match.advance(seconds(1));

        assertThat(doomed).allMatch(bot -> bot.endReason().contains("error in the game's rules"));
        assertThat(Backstage.counters(match).lastRoomFailure)
                .hasMessage("player.health = 120 is outside its range 0..100");
        assertThat(match.rooms()).containsExactly("calm");
        assertThat(bystander.state()).isEqualTo(ClientState.PLAYING);
    }

    @Test
    void aDrainingServerTellsItsPlayersAndLetsThemStayUntilTheTimeout(Match match) {
        TestBot bot = match.bot().link("lte").listener(diary).join();
        ServerCore core = Backstage.server(match).core();
        core.drain(seconds(5), Ticks.toNanos(match.ticks(), 60));
        assertThatThrownBy(() -> match.bot().join()).hasMessageContaining("shutting down");
        match.advance(seconds(4));
        assertThat(diary.events).contains("closing PT5S");
        assertThat(bot.state()).isEqualTo(ClientState.PLAYING);

        match.advanceUntil("the server is empty", seconds(2), core::drained);
        assertThat(bot.endReason()).isEqualTo("the server is shutting down");
    }

    @Test
    void aDrainWithNoEndWaitsForThePlayers(Match match) {
        TestBot bot = match.bot().listener(diary).join();

        Backstage.drain(match, ChronoUnit.FOREVER.getDuration());
        match.advance(seconds(60));

        assertThat(diary.events).anyMatch(event -> event.startsWith("closing"));
        assertThat(bot.state()).isEqualTo(ClientState.PLAYING);
    }

    @Test
    void aDrainWhoseTimeIsPastSendsThePlayersAway(Match match) {
        TestBot bot = match.bot().join();

        Backstage.drain(match, ChronoUnit.FOREVER.getDuration().negated());
        match.advance(seconds(1));

        assertThat(bot.endReason()).isEqualTo("the server is shutting down");
    }

    @Test
    void theLargestConfigReachesAClientAndALargerOneIsRefused(MatchBuilder builder) {
        String largest = "# " + "é".repeat(16 * 1024 - 1);

        assertThatThrownBy(() -> builder.gameConfig(largest + "x").start())
                .hasMessageContaining("is over 32768 bytes as UTF-8");
        assertThat(builder.gameConfig(largest).start().bot().join().state()).isEqualTo(ClientState.PLAYING);
    }

    @Test
    void aCheckedExceptionFromAListenerInAnotherLanguageIsHeldBackToo(Match match) {
        match.bot().name("a").join();
        List<String> heard = new ArrayList<>();
        ClientListener clumsy = throwingWhenAJoins(new IOException("oops"), heard);
        match.bot().name("b").listener(clumsy).connect();

        assertThatThrownBy(() -> match.advance(seconds(1))).hasRootCauseMessage("oops");
        assertThat(heard).containsExactly("a", "b");
    }

    @Test
    void eventsArriveExactlyOnceAndInOrderOnATerribleLink(Match match) {
        Fixtures.Diary clean = new Fixtures.Diary();
        match.bot().listener(clean).join();
        TestBot bad = match.bot()
                .link("congested,duplicate=10%,reorder=10%,outage=3s@10s")
                .listener(diary)
                .join();
        List<TestBot> gunners = match.bot().behavior("gunner").join(10);
        match.advance(seconds(20));
        gunners.forEach(TestBot::leave);
        match.advance(seconds(6));

        assertThat(clean.events("explosion")).hasSizeGreaterThan(100);
        assertThat(diary.events).isEqualTo(clean.events);
        assertThat(Backstage.badMessages(bad)).isZero();
    }

    @Test
    void aListenerThatThrowsLosesAndRepeatsNoEvent(Match match) {
        match.bot().name("a").join();
        match.bot().name("b").join();
        List<String> heard = new ArrayList<>();
        ClientListener clumsy = throwingWhenAJoins(new IllegalStateException("oops"), heard);
        match.bot().name("c").listener(clumsy).connect();
        assertThatThrownBy(() -> match.advance(seconds(1))).hasMessage("oops");

        match.bot().name("d").join();
        match.advance(seconds(1));

        assertThat(heard).containsExactly("a", "b", "c", "d");
    }

    @Test
    void whatTheRulesEmitForAJoinReachesTheNewcomerAfterItsOwnArrival(MatchBuilder builder) {
        SpyArena spy = new SpyArena();
        spy.onJoin = world -> world.emit(EXPLOSION);
        Match match = builder.game(spy).start();
        match.bot().name("first").listener(diary).join();
        match.advance(10);

        assertThat(diary.events).hasSize(2).first().isEqualTo("joined first");
    }

    @Test
    void aPointBlankRocketExplodesOnceAndLeavesNothing(MatchBuilder builder) {
        Match match = builder.gameConfig(RANGE).snapshotRate(10).start();
        TestBot bot = match.bot()
                .listener(diary)
                .behavior(new Script().set(AIM, 3 * UP).pause(30).trigger(FIRE))
                .join();
        for (int tick = 0; tick < 90; tick++) {
            match.advance(1);
            assertThat(bot.scene().entities(ROCKET)).isEmpty();
        }
        assertThat(diary.events("explosion")).singleElement().asString().startsWith("explosion{x=100000, y=0}");
    }

    @Test
    void whoeverTakesALeaversSlotInheritsNothing(MatchBuilder builder) {
        Match match =
                builder.gameConfig(RANGE.replace("damage = 0", "damage = 1000")).start();
        TestBot shooter = match.bot().join();
        TestBot target = match.bot().listener(diary).join();
        target.edit(player -> player.set(X, 170_000));
        shooter.edit(player -> player.set(X, 110_000));
        shooter.edit(player -> player.set(KILLS, 7));
        shooter.controls().trigger(FIRE);
        match.advance(10);
        shooter.leave();
        match.advance(2);
        TestBot heir = match.bot().join();
        match.advanceUntil(
                "the rocket kills", seconds(3), () -> !diary.events("kill").isEmpty());

        assertThat(diary.events("kill")).singleElement().asString().startsWith("kill{killer=0,");
        assertThat(heir.id()).isNotEqualTo(shooter.id());
        assertThat(heir.onServer().get(KILLS)).isZero();
        assertThat(heir.onServer().get(HITS)).isZero();
    }

    @Test
    void aPlayerWhoseAddressChangesPlaysOnWithinASecond(Match match) {
        TestBot bot = match.bot().behavior("runner").link("delay=50ms").join();
        warmUp(match);
        bot.changeAddress();
        match.advance(seconds(1));
        bot.edit(player -> player.set(HEALTH, 42));
        long starved = Backstage.counters(match).starvedTicks;
        match.advance(millis(200));

        assertThat(bot.scene().self().get(HEALTH)).isEqualTo(42);
        assertThat(Backstage.counters(match).starvedTicks).isEqualTo(starved);
    }

    @Test
    void aConfigurationOfManyDatagramsReachesClientsOnALossyLink(MatchBuilder builder) {
        Match match = builder.gameConfig("[player]\ngravity = 5\n" + "# padding\n".repeat(2000))
                .start();
        TestBot bot = match.bot().behavior("runner").link("lte").join();
        bot.link("delay=45ms");
        warmUp(match);
        match.advance(seconds(10));
        assertThat(bot.metric("rollbacks")).isZero();
    }

    private static GameFactory variant(String name, Duration cooldown) {
        Schema schema = Schema.builder(PLAYER, INPUT, 24)
                .entity(ROCKET)
                .event(EXPLOSION)
                .event(KILL)
                .action(FIRE, cooldown)
                .build();
        return ToyGame.factory(name, schema, (player, input) -> {});
    }

    private static ClientListener throwingWhenAJoins(Exception mistake, List<String> heard) {
        return new ClientListener() {
            @Override
            public void playerJoined(int id, String name) {
                heard.add(name);
                if (name.equals("a")) {
                    throw ExceptionUtils.throwAsUncheckedException(mistake);
                }
            }
        };
    }
}
