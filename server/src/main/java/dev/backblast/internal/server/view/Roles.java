package dev.backblast.internal.server.view;

import dev.backblast.game.Field;
import dev.backblast.game.Game;
import dev.backblast.game.Schema;
import dev.backblast.internal.sim.LoadedGame;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The fields of a kind that every page gives a meaning: those that the game's hints name, or else a guess. */
public record Roles(Optional<Field> angle, Optional<Field> health, Optional<Field> team) {
    /** For each of the schema's entity kinds, in order. */
    public static List<Roles> of(LoadedGame game) {
        Schema schema = game.schema();
        return schema.entities().stream()
                .map(kind -> kind.equals(schema.player()) ? ofPlayer(game.game()) : guess(kind.fields()))
                .toList();
    }

    private static Roles ofPlayer(Game game) {
        Hints hinted = Hints.lenientlyOf(game);
        List<Field> own = game.schema().player().fields().stream()
                .filter(field -> field.visibility() != Field.Visibility.SERVER)
                .toList();
        List<Field> input = game.schema().input().fields();
        Roles guessed = guess(own);
        return new Roles(
                hinted.aimed()
                        .filter(input::contains)
                        .filter(Roles::isAngle)
                        .or(() -> firstAngle(input))
                        .or(guessed::angle),
                among(own, hinted.health).or(guessed::health),
                among(own, hinted.team).or(guessed::team));
    }

    private static Roles guess(List<Field> fields) {
        return new Roles(firstAngle(fields), named(fields, "health", "hp"), named(fields, "team", "side"));
    }

    private static Optional<Field> among(List<Field> fields, @Nullable Field hinted) {
        return Optional.ofNullable(hinted).filter(fields::contains);
    }

    private static Optional<Field> firstAngle(List<Field> fields) {
        return fields.stream().filter(Roles::isAngle).findFirst();
    }

    private static Optional<Field> named(List<Field> fields, String... names) {
        return fields.stream()
                .filter(field -> List.of(names).contains(field.name()))
                .findFirst();
    }

    private static boolean isAngle(Field field) {
        return field.interpolation() == Field.Interpolation.ANGLE;
    }
}
