package dev.backblast.play;

import static dev.backblast.play.Fixtures.millis;
import static dev.backblast.play.Fixtures.seconds;
import static dev.backblast.play.Playground.AIM;
import static dev.backblast.play.Playground.BALL;
import static dev.backblast.play.Playground.BOLT;
import static dev.backblast.play.Playground.EAST;
import static dev.backblast.play.Playground.NORTH;
import static dev.backblast.play.Playground.PLATFORM;
import static dev.backblast.play.Playground.PLATFORM_SPEED;
import static dev.backblast.play.Playground.PLAYER;
import static dev.backblast.play.Playground.ROLLING;
import static dev.backblast.play.Playground.RUNNER;
import static dev.backblast.play.Playground.SLIDING;
import static dev.backblast.play.Playground.THROW;
import static dev.backblast.play.Playground.UNARMED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backblast.client.ClientState;
import dev.backblast.game.Entity;
import dev.backblast.game.EntityView;
import dev.backblast.game.Fixed;
import dev.backblast.game.Kind;
import dev.backblast.game.Sight;
import dev.backblast.game.World;
import dev.backblast.internal.client.DrawnScene;
import dev.backblast.internal.client.PredictedEntity;
import dev.backblast.internal.sim.Row;
import dev.backblast.testkit.Backstage;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.TestBot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Balls, a platform, rivals and launches under {@link Chaos}, while the rules kill, disarm, hide and remove. Once the links
 * have healed, every client must predict the server exactly.
 */
class PlaygroundChaosTest {
    private record Player(TestBot bot, BoltWatcher watcher) {}

    private record Look(double tick, Kind kind, int id, int x) {}

    private final Playground game = new Playground();

    static LongStream seeds() {
        return Chaos.seeds(12);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void everyClientAgreesExactlyOnceItsLinkHasHealed(long seed) {
        play(seed, 120);
    }

    @Test
    void aBoltThatItsOwnerFirstLearnsOfFromASnapshotStaysDeadToo() {
        play(487, 120);
    }

    @Test
    void aDeadBoltThatSnapshotsLeaveOutStaysDeadThroughAResync() {
        play(727, 120);
    }

    /** A seed also picks the game, and the first one's bolts live for a moment only. */
    @Tag("long")
    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void andSoAfterHours(int run) {
        play(Chaos.firstSeed() + run, Long.getLong("chaos.hours", 1) * 3600 * 3);
    }

    private void play(long seed, long rounds) {
        Chaos chaos = new Chaos(seed);
        game.predictsPlayers = chaos.random.nextBoolean();
        game.pellets = chaos.any(List.of(1, 1, 3, 16));
        game.cooldown = millis(chaos.any(List.of(50, 200, 700)));
        game.fuse = millis(chaos.any(List.of(20, 400, 2000)));
        game.restTicks = chaos.any(List.of(0, 0, 10));
        game.atStart = world -> {
            SLIDING.put(world.spawn(PLATFORM), 0, 0, PLATFORM_SPEED, 0);
            IntStream.range(0, 4).forEach(i -> ROLLING.put(world.spawn(BALL), 2000 * i, 1000, 0, 0));
        };
        if (chaos.random.nextBoolean()) {
            game.sight = entity -> entity.kind() != PLATFORM && entity.y() > 6000 ? Sight.HIDDEN : Sight.VISIBLE;
        }
        chaos.play(Match.builder().game(game), match -> {
            List<Player> players =
                    Stream.generate(() -> join(match, chaos)).limit(3).toList();
            for (long round = 0; round < rounds; round++) {
                stir(match, chaos, chaos.any(players).bot);
                match.advance(millis(1 + chaos.random.nextInt(666)));
            }
            heal(match, players);
            players.forEach(player -> assertAgrees(player, match));
        });
    }

    private static Player join(Match match, Chaos chaos) {
        BoltWatcher watcher = new BoltWatcher();
        SplittableRandom whims = chaos.random.split();
        watcher.hands = (scene, controls) -> {
            if (whims.nextInt(10) == 0) {
                controls.set(
                        EAST,
                        Integer.signum(whims.nextInt(-8000, 8000) - scene.self().x()));
                controls.set(
                        NORTH,
                        Integer.signum(whims.nextInt(-8000, 8000) - scene.self().y()));
                controls.set(AIM, whims.nextInt(Fixed.TURN));
            }
            controls.trigger(THROW);
        };
        return new Player(chaos.bot(match).behavior(watcher).join(), watcher);
    }

    private static void stir(Match match, Chaos chaos, TestBot bot) {
        switch (chaos.random.nextInt(10)) {
            case 0 -> bot.edit(player -> Stream.of(player).forEach(player.alive() ? Entity::kill : Entity::respawn));
            case 1 -> bot.edit(player -> player.set(UNARMED, chaos.random.nextInt(4) == 0));
            case 2 -> bot.edit(Entity::respawn);
            case 3 -> match.edit(world -> world.entities(BOLT).forEach(world::remove));
            case 4 ->
                match.edit(world -> {
                    world.remove(chaos.any(world.entities(BALL)));
                    ROLLING.put(world.spawn(BALL), 0, 0, 9000, 0);
                });
            default -> chaos.disturb(match, bot);
        }
    }

    /** Everyone goes back to the ground in sight, and stands there. One rides the platform, and all throw. */
    private static void heal(Match match, List<Player> players) {
        for (Player player : players) {
            Chaos.heal(player.bot);
            player.watcher.hands =
                    (scene, controls) -> List.of(EAST, NORTH, AIM).forEach(field -> controls.set(field, 0));
        }
        match.advance(seconds(20));
        match.edit(world -> {
            world.players().forEach(player -> {
                RUNNER.put(player, 0, -20_000, 0, 0).respawn();
                player.set(UNARMED, false);
            });
            RUNNER.put(world.players().get(0), world.entities(PLATFORM).get(0).x(), 0, 0, 0);
            world.entities(BALL).forEach(ball -> ROLLING.put(ball, 0, -9000, 30_000, 0));
        });
        match.advance(seconds(4));
    }

    private void assertAgrees(Player player, Match match) {
        TestBot bot = player.bot;
        assertThat(bot.state()).as(bot.endReason()).isEqualTo(ClientState.PLAYING);
        assertThat(player.watcher.faults).isEmpty();
        assertThat(Backstage.badMessages(bot)).isZero();
        assertThat(bot.scene().entities(BOLT)).isEmpty();

        Map<Long, Map<Integer, EntityView>> truth = new HashMap<>();
        List<Look> looks = new ArrayList<>();
        game.eachTick = world -> truth.put(world.tick(), copies(world));
        match.advance(3);
        match.resetMetrics();
        bot.controls().trigger(THROW);
        player.watcher.hands = (scene, controls) -> looks.addAll(looksAt((DrawnScene) scene));
        match.advance(seconds(1));
        player.watcher.hands = (scene, controls) -> {};
        match.advance(seconds(3));

        assertThat(bot.metric("shots_spawned")).isOne();
        if (bot.metric("input_starved_pct") == 0) {
            assertThat(bot.metric("mismatches")).isZero();
        } else {
            looks.removeIf(look -> look.kind == BOLT); // Slow frames can make a shot late on any link.
        }
        assertThat(looks).extracting(Look::kind).contains(PLAYER, PLATFORM, BALL);
        for (Look look : looks) {
            EntityView to = truth.get((long) Math.ceil(look.tick)).get(look.id);
            EntityView from = truth.get((long) Math.floor(look.tick)).get(look.id);
            if (from == null && to.kind() == BOLT) {
                continue; // It is on its way out of the hand.
            }
            assertThat((double) look.x)
                    .as("%s", look)
                    .isCloseTo(from.x() + (to.x() - from.x()) * (look.tick % 1), within(0.51));
        }
    }

    /** Of all that is predicted and alive, and that the server has confirmed. */
    private static List<Look> looksAt(DrawnScene scene) {
        return Stream.concat(Stream.of(scene.self()), scene.predicted().stream().map(PredictedEntity::inScene))
                .filter(entity -> entity.alive() && entity.serverId() != 0)
                .map(entity -> new Look(scene.selfTick(), entity.kind(), entity.serverId(), entity.x()))
                .toList();
    }

    private static Map<Integer, EntityView> copies(World world) {
        return Stream.of(PLAYER, PLATFORM, BALL, BOLT)
                .flatMap(kind -> world.entities(kind).stream())
                .collect(Collectors.toMap(Entity::id, entity -> ((Row) entity).copy()));
    }
}
