package dev.backblast.play;

import static dev.backblast.play.Fixtures.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.game.Action;
import dev.backblast.game.Entity;
import dev.backblast.game.EntityView;
import dev.backblast.game.Member;
import dev.backblast.game.Sight;
import dev.backblast.game.Values;
import dev.backblast.game.World;
import dev.backblast.internal.server.core.world.RoomWorld;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Backstage;
import dev.backblast.testkit.BotBuilder;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.TestBot;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** People come, crash, return, change rooms and are sent away at random. Then all agree, and nothing is left behind. */
@ExtendWith(BackblastExtension.class)
class MemberChurnTest {
    private static final int PEOPLE = 6;
    private static final int GRACE_SECONDS = 5;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void everyoneGetsInAfterwardsAndTheServerEndsEmpty(int seed, MatchBuilder builder) {
        Match match = builder.seed(seed)
                .game(Stage.factory(Restless::new))
                .mode("duel", "revision = 2")
                .roomSize(3)
                .maxPlayers(PEOPLE)
                .rejoinGrace(seconds(GRACE_SECONDS))
                .start();
        List<TestBot> bots = churn(match, new SplittableRandom(seed));
        bots.forEach(TestBot::crash);
        match.advance(seconds(2));

        List<TestBot> back = IntStream.rangeClosed(1, PEOPLE)
                .mapToObj(id -> comeBack(match, id))
                .toList();
        match.advance(seconds(2));

        assertThat(back)
                .allSatisfy(bot -> assertThat(bot.scene().players())
                        .containsOnlyKeys(bot.world().players().stream()
                                .map(EntityView::id)
                                .toList()));
        assertThat(bots).allSatisfy(bot -> assertThat(bot.endReason()).doesNotContain("wire version", "schema"));
        assertThat(bots).allMatch(bot -> Backstage.badMessages(bot) == 0);

        back.forEach(TestBot::crash);
        match.advance(seconds(10 + GRACE_SECONDS + 1));

        assertThat(match.rooms()).isEmpty();
        assertThat(Backstage.server(match).core().heldSeats()).isZero();
    }

    /** One whose room has ended meanwhile is first told so. */
    private static TestBot comeBack(Match match, int clientId) {
        TestBot bot = match.bot().clientId(clientId).connect();
        match.advance(30);
        return List.of("time is up", "unlucky").contains(bot.endReason()) ? bot.rejoin() : bot;
    }

    private static List<TestBot> churn(Match match, RandomGenerator random) {
        List<TestBot> bots = new ArrayList<>();
        for (int step = 0; step < 150; step++) {
            int choice = bots.isEmpty() ? 0 : random.nextInt(10);
            if (choice < 6) {
                BotBuilder bot = match.bot()
                        .clientId(1 + random.nextInt(PEOPLE))
                        .room(pick(random, List.of("", "a", "b", "room-1")))
                        .mode(pick(random, List.of("", "duel")))
                        .link(pick(random, List.of("lan", "lte", "delay=150ms,loss=20%")))
                        .behavior(Stage.busy());
                bots.add((choice == 0 ? bot.spectator() : bot).connect());
            } else if (choice < 8) {
                pick(random, bots.subList(Math.max(0, bots.size() - PEOPLE), bots.size()))
                        .crash();
            } else if (!match.rooms().isEmpty()) {
                RoomWorld room =
                        pick(random, Backstage.server(match).core().rooms()).world();
                room.edit(
                        choice == 8
                                ? world -> world.kick(pick(random, world.members()), "unlucky")
                                : world -> world.close("time is up"));
            }
            match.advance(random.nextInt(1, 60));
        }
        return bots;
    }

    private static <T> T pick(RandomGenerator random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Rules with a filler, under which sight keeps changing and spectators follow somebody. */
    private static final class Restless extends Stage.Referee {
        Restless(World world) {
            super(world);
            world.addFiller("filler", (self, input) -> Stage.FIRE);
        }

        @Override
        public void connected(Member member) {
            if (member.isSpectator() && !world.players().isEmpty()) {
                world.follow(member, pick(world.random(), world.players()));
            }
        }

        @Override
        public Sight sight(EntityView viewer, EntityView entity) {
            return List.of(Sight.values()).get((int) ((world.tick() / 7 + viewer.id() + entity.id()) % 3));
        }

        @Override
        public void act(Entity player, Action action, Values input, int lagTicks) {
            assertThat(world.seenBy(player).entities(Stage.PLAYER)).noneMatch(seen -> seen.id() == player.id());
        }
    }
}
