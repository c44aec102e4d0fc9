package dev.backblast.play;

import static dev.backblast.play.Fixtures.seconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backblast.client.Scene;
import dev.backblast.game.Entity;
import dev.backblast.game.Field;
import dev.backblast.game.Kind;
import dev.backblast.game.MutableValues;
import dev.backblast.game.Rules;
import dev.backblast.game.Schema;
import dev.backblast.game.Shape;
import dev.backblast.game.World;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Backstage;
import dev.backblast.testkit.BotBuilder;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.TestBot;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Kinds with hundreds of fields. */
@ExtendWith(BackblastExtension.class)
class WideKindsTest {
    private static final Kind INPUT = Kind.input(Field.flag("walk"));

    @Test
    void aKindHas256FieldsAsFarAsASnapshotCanCarryThem() {
        assertThatThrownBy(() -> kind("chest", slots(253, 1, field -> field)))
                .hasMessage("chest has more than 256 fields");
        Kind player = kind("player", slots(200, 28, field -> field));
        Kind chest = kind("chest", slots(252, 28, field -> field));
        Kind room = Kind.room(slots(40, 28, field -> field));
        assertThatThrownBy(Schema.builder(player, INPUT, 1).entity(chest)::build)
                .hasMessageContaining("the fields of [chest] take 891 bytes, and a snapshot has room for 800");
        assertThatThrownBy(Schema.builder(player, INPUT, 1).room(room)::build)
                .hasMessageContaining("the fields of [player, input, room] take 849 bytes");
        assertThatCode(Schema.builder(kind("miser", slots(252, 28, Field::serverOnly)), INPUT, 1)::build)
                .doesNotThrowAnyException();
    }

    @ParameterizedTest
    @ValueSource(strings = {"step", "linear", "owner"})
    void fieldsThatDoNotChangeCostNextToNothing(String sort, MatchBuilder builder) {
        UnaryOperator<Field> modifier = field -> switch (sort) {
            case "linear" -> field.linear();
            case "owner" -> field.ownerOnly();
            default -> field;
        };
        double narrow = bytesPerSnapshot(builder, slots(1, 16, modifier));
        double wide = bytesPerSnapshot(builder, slots(252, 16, modifier));

        assertThat(wide - narrow).as("bytes more for four players").isLessThan(4 * 5);
    }

    @Test
    void theLargestKindsArriveWholeInTheFullestRoomOnTheNarrowestPath(MatchBuilder builder) {
        Field[] pockets = slots(240, 25, field -> field);
        Field[] scores = slots(13, 25, field -> field);
        Field[] drawers = slots(252, 25, field -> field);
        Kind chest = kind("chest", drawers);
        Schema schema = Schema.builder(kind("player", pockets), INPUT, 1)
                .entity(chest)
                .entity(Swamp.CREEP)
                .room(Kind.room(scores))
                .build();
        Function<World, Rules> rules = world -> {
            IntStream.range(0, 1000).forEach(i -> world.spawn(i % 400 == 7 ? chest : Swamp.CREEP));
            return ToyGame.ticking(() -> {
                world.entities(Swamp.CREEP).forEach(creep -> creep.setTick(Swamp.MOVED, world.tick()));
            });
        };
        Match match = builder.game(ToyGame.factory("wide", () -> new ToyGame(schema, (player, input) -> {}, rules)))
                .roomSize(3)
                .start();
        BotBuilder bots = match.bot().room("r".repeat(32)).link("lte,mtu=1106");
        TestBot first = bots.join();
        match.edit(world -> {
            shake(world.state(), scores, world);
            shake(world.players().get(0), pockets, world);
            world.entities(chest).forEach(each -> shake(each, drawers, world));
        });
        first.crash();
        TestBot back = first.rejoin(); // Its first snapshot has all of its own fields, and all of the room's.
        TestBot other = bots.join();
        match.advance(seconds(4));

        for (TestBot bot : List.of(back, other)) {
            Scene scene = bot.scene();
            assertThat(Backstage.badMessages(bot)).isZero();
            assertThat(scene.entities(Swamp.CREEP)).hasSize(997);
            assertThat(Stream.of(List.of(scene.self()), scene.others(), scene.entities(chest))
                            .flatMap(List::stream))
                    .hasSize(5)
                    .allSatisfy(drawn -> assertThat(drawn)
                            .hasToString(
                                    match.world().find(drawn.id()).orElseThrow().toString()));
        }
        assertThat(back.scene().self().get(pockets[239])).isPositive();
    }

    /** Four players walk, and one of the fields of each changes on every tick. */
    private static double bytesPerSnapshot(MatchBuilder builder, Field[] slots) {
        Playground.Motion motion = Playground.Motion.another();
        Schema schema = Schema.builder(motion.kind("player", Shape.circle(1), slots), INPUT, 1)
                .build();
        Function<World, Rules> rules = world -> new Rules() {
            @Override
            public void join(Entity player) {
                shake(player, slots, world);
            }

            @Override
            public void tick() {
                world.players().forEach(player -> player.set(slots[0], (int) world.tick() % 1000));
            }
        };
        Match match = builder.game(ToyGame.factory(
                        "wide", () -> new ToyGame(schema, (player, input) -> player.add(motion.x(), 9), rules)))
                .start();
        TestBot bot = match.bot().link("delay=20ms").join(4).get(0);
        match.advance(seconds(2));
        IntSummaryStatistics sizes = new IntSummaryStatistics();
        Backstage.eavesdrop(bot, sizes);
        match.advance(seconds(2));
        return sizes.getAverage();
    }

    private static Kind kind(String name, Field[] slots) {
        return Playground.Motion.another().kind(name, Shape.circle(1), slots);
    }

    private static Field[] slots(int count, int bits, UnaryOperator<Field> modifier) {
        return IntStream.range(0, count)
                .mapToObj(i -> modifier.apply(Field.of("slot_" + i, 0, (1 << bits) - 1)))
                .toArray(Field[]::new);
    }

    private static void shake(MutableValues values, Field[] slots, World world) {
        Stream.of(slots).forEach(field -> values.set(field, world.random().nextInt(field.max())));
    }
}
