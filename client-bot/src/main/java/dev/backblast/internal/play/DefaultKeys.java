package dev.backblast.internal.play;

import dev.backblast.game.Field;
import dev.backblast.game.Game;
import dev.backblast.game.Kind;
import dev.backblast.game.Schema;
import dev.backblast.internal.server.view.Hints;
import dev.backblast.internal.text.UsageException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Guesses controls, from names and ranges, for all that a game has not chosen itself. */
public final class DefaultKeys {
    /** Pairs of keys that lower and raise a field. */
    private static final List<String> PAIRS = List.of("A", "D", "S", "W", "Left", "Right", "Down", "Up");

    /** What the name of an axis that runs up the screen ends with, as a word. */
    private static final Set<String> LENGTHWISE =
            Set.of("forward", "ahead", "throttle", "vertical", "up", "north", "y", "dy");

    private static final Set<String> ONWARD =
            Set.of("walk", "run", "move", "go", "forward", "thrust", "accelerate", "up");
    private static final Map<String, String> USUAL =
            Map.of("jump", "Space", "left", "A", "right", "D", "down", "S", "back", "S", "sprint", "Shift");

    private final Schema schema;
    private final Hints keys;

    private DefaultKeys(Schema schema) {
        this.schema = schema;
        this.keys = new Hints(schema);
    }

    /** The game's hints with the rest filled in. Throws a {@link UsageException} that names what is wrong with them. */
    public static Hints complete(Game game) {
        DefaultKeys defaults = new DefaultKeys(game.schema());
        game.hints(defaults.keys);
        defaults.keys.mistake().ifPresent(problem -> {
            throw new UsageException("the game's hints: " + problem);
        });
        defaults.fillIn();
        return defaults.keys;
    }

    private void fillIn() {
        if (keys.aimed().isEmpty()) {
            unserved(schema.input().fields())
                    .filter(DefaultKeys::isAngle)
                    .findFirst()
                    .ifPresent(keys::aim);
        }
        // Movement chooses first, so that nothing takes W, A, S or D for its initial.
        unserved(schema.input().fields()).filter(DefaultKeys::isAxis).forEach(this::bindAxis);
        unserved(schema.input().fields()).filter(field -> !field.isSticky()).forEach(this::bindButton);
        unserved(schema.actions())
                .forEach(action ->
                        take("Mouse1", initial(action.name()), "Mouse2").ifPresent(key -> keys.trigger(key, action)));
        unserved(schema.input().fields()).filter(Field::isSticky).forEach(this::bindDial);
        unserved(schema.commands()).forEach(this::bindCommand);
    }

    private void bindAxis(Field axis) {
        boolean lengthwise =
                LENGTHWISE.contains(axis.name().substring(axis.name().lastIndexOf('_') + 1));
        boolean leftward = axis.name().equals("left");
        for (int end = 0; end < 2; end++) {
            int value = (end == 0) != leftward ? axis.min() : axis.max();
            int own = end + (lengthwise ? 2 : 0);
            take(PAIRS.get(own), PAIRS.get(own ^ 2), PAIRS.get(own + 4), PAIRS.get((own ^ 2) + 4))
                    .ifPresent(key -> keys.hold(key, axis, value));
        }
    }

    private void bindButton(Field button) {
        String name = button.name();
        int pressed = button.initial() == button.max() ? button.min() : button.max();
        take(ONWARD.contains(name) ? "W" : USUAL.getOrDefault(name, "Space"), initial(name))
                .ifPresent(key -> keys.hold(key, button, pressed));
    }

    /** A held key takes two seconds over the whole range. */
    private void bindDial(Field dial) {
        int perSecond = Math.max(2, (dial.max() - dial.min()) / 2);
        take("Up", "Right").ifPresent(key -> keys.turn(key, dial, perSecond));
        take("Down", "Left").ifPresent(key -> keys.turn(key, dial, -perSecond));
    }

    private void bindCommand(Kind command) {
        boolean typed = command.fields().stream().anyMatch(Field::isText);
        take(Stream.concat(typed ? Stream.of("Enter") : Stream.empty(), Hints.DIGITS.stream())
                        .toArray(String[]::new))
                .ifPresent(key -> keys.command(key, command));
    }

    /** The first of the preferred keys that is free, or else any that is. */
    private Optional<String> take(String... preferred) {
        return Stream.concat(Stream.of(preferred), Hints.KEYS.stream())
                .filter(key -> Hints.KEYS.contains(key) && keys.isFree(key))
                .findFirst();
    }

    private <T> Stream<T> unserved(List<T> parts) {
        return parts.stream().filter(part -> !keys.serves(part));
    }

    private static boolean isAngle(Field field) {
        return field.interpolation() == Field.Interpolation.ANGLE;
    }

    private static boolean isAxis(Field field) {
        return !field.isSticky() && field.min() < field.initial() && field.initial() < field.max();
    }

    private static String initial(String name) {
        return name.substring(0, 1).toUpperCase(Locale.ROOT);
    }
}
