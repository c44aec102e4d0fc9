package dev.backblast.internal.play;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.backblast.game.Action;
import dev.backblast.game.Field;
import dev.backblast.game.Kind;
import dev.backblast.game.PlayHints;
import dev.backblast.game.Schema;
import dev.backblast.game.Shape;
import dev.backblast.internal.server.view.Binding;
import dev.backblast.internal.server.view.Hints;
import dev.backblast.internal.text.UsageException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class KeyMapTest {
    @Test
    void aGameLikeSumoIsPlayableFromItsSchemaAlone() {
        Hints keys = defaults(List.of("dash"), Field.flag("walk"), Field.angle("heading"));

        assertThat(listed(keys)).containsExactly("W walk+", "Mouse1 dash");
        assertThat(keys.aimed().map(Field::name)).contains("heading");
    }

    @Test
    void aGameLikeAShooterGetsTheUsualKeys() {
        Hints keys = defaults(
                List.of("fire", "reload", "weapon"),
                Field.flag("jump"),
                Field.of("forward", -1, 1),
                Field.of("left", -1, 1),
                Field.angle("yaw"),
                Field.of("pitch", -90, 90).sticky());

        assertThat(listed(keys))
                .containsExactlyInAnyOrder(
                        "W forward+",
                        "S back-",
                        "A left+",
                        "D right-",
                        "Space jump+",
                        "Mouse1 fire",
                        "R reload",
                        "Mouse2 weapon",
                        "Up pitch+",
                        "Down pitch-");
    }

    @Test
    void theLargestInputGetsAKeyOfItsOwnForEverything() {
        Hints keys = defaults(
                IntStream.range(0, 8).mapToObj(i -> "action" + i).toList(),
                IntStream.range(0, 16)
                        .mapToObj(i -> Field.of("axis" + i, -5, 5))
                        .toArray(Field[]::new));

        assertThat(keys.bindings()).hasSize(40).extracting(Binding::key).doesNotHaveDuplicates();
    }

    @Test
    void whatAGameLeavesOutGetsTheKeysThatItLeavesFree() {
        Corridor game = new Corridor();
        game.chooser = hints -> hints.trigger("a", Corridor.FIRE).command("T", Corridor.SAY);
        Hints keys = DefaultKeys.complete(game);

        assertThat(listed(keys)).contains("A fire", "T say", "1 buy").doesNotContain("Mouse1 fire", "A run-");
        assertThat(listed(keys)).anyMatch(job -> job.endsWith("run-"));
    }

    @Test
    void aBadHintIsNamed() {
        Map.<String, Consumer<PlayHints>>of(
                        "no key 'F13'", hints -> hints.trigger("F13", Corridor.FIRE),
                        "input.run cannot be 2", hints -> hints.hold("A", Corridor.RUN, 2),
                        "runner.x is not a field of the input", hints -> hints.hold("A", Corridor.X, 1),
                        "input.run needs a word for each of its 3 values, not 1",
                                hints -> hints.words(Corridor.RUN, "on"),
                        "input.run is not sticky", hints -> hints.turn("A", Corridor.RUN, 1),
                        "input.pitch is not an angle", hints -> hints.aim(Corridor.PITCH),
                        "action 'dash' is not", hints -> hints.trigger("A", Action.named("dash")),
                        "command 'chat' is not", hints -> hints.command("A", Corridor.CHAT),
                        "input.run is not a field that a player", hints -> hints.health(Corridor.RUN))
                .forEach((message, chooser) -> {
                    Corridor game = new Corridor();
                    game.chooser = chooser;
                    assertThatThrownBy(() -> DefaultKeys.complete(game))
                            .isInstanceOf(UsageException.class)
                            .hasMessageContaining(message);
                });
    }

    @Test
    void theLaterOfTwoKeysWinsAndATurnedFieldKeepsItsValue() {
        Desk desk = new Desk("lan");
        desk.play(30, "A", "D", "Up");
        assertThat(desk.onServer().get(Corridor.RUN)).isEqualTo(1);

        desk.play(30);
        assertThat(desk.onServer().get(Corridor.RUN)).isZero();
        assertThat(desk.onServer().get(Corridor.PITCH)).isCloseTo(500, within(2));
    }

    private static Hints defaults(List<String> actions, Field... input) {
        Kind player = Kind.entity(
                "p",
                Shape.circle(1),
                Field.of("x", 0, 9).linear(),
                Field.of("y", 0, 9).linear());
        Schema.Builder builder = Schema.builder(player, Kind.input(input), 1);
        actions.forEach(name -> builder.action(Action.named(name), Duration.ofSeconds(1)));
        return DefaultKeys.complete(new Corridor(builder.build()));
    }

    private static List<String> listed(Hints keys) {
        return keys.bindings().stream()
                .map(binding -> binding.key() + " " + binding.label() + direction(binding))
                .toList();
    }

    private static String direction(Binding binding) {
        int change = binding instanceof Binding.Hold hold
                ? hold.value()
                : binding instanceof Binding.Turn turn ? turn.perSecond() : 0;
        return change > 0 ? "+" : change < 0 ? "-" : "";
    }
}
