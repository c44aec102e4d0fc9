package dev.backblast.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class SchemaTest {
    @Test
    void mistakesNameTheirField() {
        assertThatThrownBy(() -> Field.of("hp", 5, 5)).hasMessageContaining("'hp' has the range 5..5");
        assertThatThrownBy(() -> Field.of("hp", 0, 9).initially(10)).hasMessage("hp = 10 is outside its range 0..9");
        assertThatThrownBy(() -> Kind.entity("ball", Shape.circle(1), Field.of("x", 0, 9), axis("y")))
                .hasMessageContaining("ball.x is a position");
        assertThatThrownBy(() -> Kind.event("boom", Field.flag("big"), Field.flag("big")))
                .hasMessageContaining("'boom.big' is declared twice");
        assertThatThrownBy(() ->
                        Kind.entity("ball", Shape.circle(1), axis("x").movedBy(Field.of("vx", 0, 9), 1), axis("y")))
                .hasMessageContaining("ball.x is moved by vx");
    }

    @Test
    void aFieldBelongsToOneKind() {
        Field x = axis("x");
        Kind ball = Kind.entity("ball", Shape.circle(1), x, axis("y"));
        assertThatThrownBy(() -> Kind.event("boom", x)).hasMessageContaining("ball.x cannot also belong to boom");
        assertThatThrownBy(() -> Schema.builder(
                                ball, Kind.input(Field.flag("cheat").serverOnly()), 1)
                        .build())
                .hasMessageContaining("input.cheat is in the input");
    }

    @Test
    void anglesWrapAndOtherFieldsStop() {
        assertThat(Field.angle("aim").confine(-1)).isEqualTo(Fixed.TURN - 1);
        assertThat(Field.of("hp", 0, 9).confine(-1)).isZero();
    }

    @Property(seed = "3")
    void aDirectionSurvivesTheWayToAVectorAndBack(@ForAll @IntRange(max = Fixed.TURN - 1) int angle) {
        int x = Fixed.cos(angle, 10_000);
        int y = Fixed.sin(angle, 10_000);
        assertThat(Fixed.angle(x, y)).isEqualTo(angle);
        assertThat(Fixed.length(x, y)).isCloseTo(10_000, within(2));
    }

    private static Field axis(String name) {
        return Field.of(name, 0, 9).linear();
    }
}
