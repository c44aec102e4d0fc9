package dev.backblast.play;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backblast.game.Entity;
import dev.backblast.game.Field;
import dev.backblast.game.GameFactory;
import dev.backblast.game.Kind;
import dev.backblast.game.Rules;
import dev.backblast.game.Schema;
import dev.backblast.game.Shape;
import dev.backblast.game.Values;
import dev.backblast.game.World;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.MatchBuilder;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The kit's check finds authors' usual mistakes, and names the field. */
@ExtendWith(BackblastExtension.class)
class MoveCheckTest {
    private static final Field X = Field.of("x", 0, 1000).linear();
    private static final Field Y = Field.of("y", 0, 1000).linear();
    private static final Field SECRET = Field.of("secret", 0, 9).serverOnly();
    private static final Kind DOT = Kind.entity("dot", Shape.circle(1), X, Y, SECRET);
    private static final Schema SCHEMA = Schema.builder(DOT, Kind.input(), 1).build();

    @Test
    void theArenaPasses(MatchBuilder builder) {
        assertThatCode(builder::checkMove).doesNotThrowAnyException();
    }

    @Test
    void randomnessIsFound(MatchBuilder builder) {
        SplittableRandom shared = new SplittableRandom(1);
        builder.game(game(() -> (player, input) -> player.set(Y, shared.nextInt(1000))));
        assertThatThrownBy(builder::checkMove)
                .hasMessageContaining("move is not deterministic")
                .hasMessageContaining("dot.y became");
    }

    @Test
    void aTeleportOrACooldownByChanceIsFound(MatchBuilder builder) {
        SplittableRandom shared = new SplittableRandom(1);
        builder.game(game(() -> (player, input) -> {
            if (shared.nextBoolean()) {
                player.teleport();
            }
        }));
        assertThatThrownBy(builder::checkMove).hasMessageContaining("only one of the server and a client teleported");

        Armoury fickle = new Armoury();
        fickle.afterMove = (player, input) -> {
            player.set(Armoury.HASTE, true);
            fickle.hasted = Fixtures.millis(50 + shared.nextInt(50));
        };
        assertThatThrownBy(builder.game(fickle)::checkMove).hasMessageContaining("cooldown(fire) is not deterministic");
    }

    @Test
    void stateInTheGameObjectIsFound(MatchBuilder builder) {
        builder.game(game(() -> {
            AtomicInteger calls = new AtomicInteger();
            return (player, input) -> player.set(X, calls.incrementAndGet() / 5000);
        }));
        assertThatThrownBy(builder::checkMove)
                .hasMessageContaining("reads state that clients lack")
                .hasMessageContaining("dot.x");
    }

    @Test
    void aServerOnlyFieldIsFound(MatchBuilder builder) {
        builder.game(game(() -> (player, input) -> player.add(X, player.get(SECRET))));
        assertThatThrownBy(builder::checkMove).hasMessageContaining("dot.secret, which is server-only");
    }

    @Test
    void aValueOutOfRangeIsFound(MatchBuilder builder) {
        builder.game(game(() -> (player, input) -> player.set(X, player.x() + 1)));
        assertThatThrownBy(builder::checkMove).hasMessageContaining("dot.x = 1001 is outside its range 0..1000");
    }

    @Test
    void anyExceptionComesWithTheSeed(MatchBuilder builder) {
        builder.seed(7).game(game(() -> (player, input) -> player.set(X, 1 / player.y())));
        assertThatThrownBy(builder::checkMove)
                .hasMessageContainingAll("/ by zero", "(seed 7)")
                .hasCauseInstanceOf(ArithmeticException.class);
    }

    @Test
    void whatTakesTheSlotOfAKickedPlayerIsLeftAlone(MatchBuilder builder) {
        Field fuel = Field.of("fuel", 0, 1);
        Kind crate = Kind.entity("crate", Shape.circle(1), position("x"), position("y"), fuel);
        Kind pawn = Kind.entity("pawn", Shape.circle(1), position("x"), position("y"));
        Schema schema = Schema.builder(pawn, Kind.input(Field.of("push", 0, 100)), 1)
                .entity(crate)
                .build();
        Function<World, Rules> elimination = world -> ToyGame.ticking(() -> {
            if (world.players().size() > 1) {
                world.kick(world.member(world.players().get(0)), "eliminated");
            } else if (world.entities(crate).isEmpty()) {
                world.spawn(crate);
            }
            world.entities(crate).forEach(each -> assertThat(each.get(fuel)).isZero());
        });
        builder.game(ToyGame.factory("pawns", () -> new ToyGame(schema, (player, input) -> {}, elimination)));

        assertThatCode(builder::checkMove).doesNotThrowAnyException();
    }

    private static Field position(String name) {
        return Field.of(name, 0, 9).linear();
    }

    private static GameFactory game(Supplier<BiConsumer<Entity, Values>> movement) {
        return ToyGame.factory("dots", () -> new ToyGame(SCHEMA, movement.get()));
    }
}
