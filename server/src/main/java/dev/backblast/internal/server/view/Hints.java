package dev.backblast.internal.server.view;

import dev.backblast.game.Action;
import dev.backblast.game.Field;
import dev.backblast.game.Game;
import dev.backblast.game.Kind;
import dev.backblast.game.PlayHints;
import dev.backblast.game.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a game has chosen for its keys and its picture. Only {@code play} stops for a mistake, so one is just noted. */
public final class Hints implements PlayHints {
    public static final List<String> DIGITS = singleKeys("1234567890");

    /** Every key that can be bound, in the order in which the defaults hand out spare ones. */
    public static final List<String> KEYS = Stream.of(
                    List.of("Space", "Shift"),
                    singleKeys("EQRFCXZVGTBHYNUJMIKOLPWASD"),
                    DIGITS,
                    List.of("Up", "Down", "Left", "Right", "Mouse1", "Mouse2", "Enter"))
            .flatMap(List::stream)
            .toList();

    private final Schema schema;
    private final List<Binding> bindings = new ArrayList<>();
    /** The fields, actions and commands that have a control. */
    private final Set<Object> served = new HashSet<>();

    final Map<Field, List<String>> words = new HashMap<>();

    private @Nullable String firstMistake;
    private @Nullable Field aim;

    @Nullable
    Field health;

    @Nullable
    Field team;

    public Hints(Schema schema) {
        this.schema = schema;
    }

    public Optional<String> mistake() {
        return Optional.ofNullable(firstMistake);
    }

    public List<Binding> bindings() {
        return bindings;
    }

    public Optional<Field> aimed() {
        return Optional.ofNullable(aim);
    }

    public boolean serves(Object fieldActionOrCommand) {
        return served.contains(fieldActionOrCommand);
    }

    public boolean isFree(String key) {
        return bindings.stream().noneMatch(binding -> binding.key().equals(key));
    }

    @Override
    public PlayHints hold(String key, Field input, int value) {
        requireInput(input);
        require(input.confine(value) == value, input + " cannot be " + value);
        return bind(input, new Binding.Hold(known(key), input, value));
    }

    @Override
    public PlayHints turn(String key, Field input, int perSecond) {
        requireInput(input);
        require(input.isSticky(), input + " is not sticky, so a key can hold it but not turn it");
        return bind(input, new Binding.Turn(known(key), input, perSecond));
    }

    @Override
    public PlayHints trigger(String key, Action action) {
        require(schema.actions().contains(action), "action '" + action + "' is not in the schema");
        return bind(action, new Binding.Trigger(known(key), action));
    }

    @Override
    public PlayHints command(String key, Kind command) {
        require(schema.commands().contains(command), "command '" + command + "' is not in the schema");
        return bind(command, new Binding.Command(known(key), command));
    }

    @Override
    public PlayHints aim(Field input) {
        requireInput(input);
        require(input.interpolation() == Field.Interpolation.ANGLE, input + " is not an angle, so it cannot aim");
        served.add(input);
        aim = input;
        return this;
    }

    @Override
    public PlayHints health(Field field) {
        health = field;
        return checkShown(field);
    }

    @Override
    public PlayHints team(Field field) {
        team = field;
        return checkShown(field);
    }

    @Override
    public PlayHints words(Field field, String... chosen) {
        long values = (long) field.max() - field.min() + 1;
        require(
                !field.isText() && chosen.length == values,
                field + " needs a word for each of its " + values + " values, not " + chosen.length);
        words.put(field, List.of(chosen));
        return this;
    }

    /** The hints of a game as far as they go, since only {@code play} may stop for bad ones. */
    static Hints lenientlyOf(Game game) {
        try {
            Hints hints = new Hints(game.schema());
            game.hints(hints);
            return hints;
        } catch (Exception e) {
            return new Hints(game.schema());
        }
    }

    private PlayHints bind(Object target, Binding binding) {
        served.add(target);
        bindings.add(binding);
        return this;
    }

    private void requireInput(Field field) {
        require(field.kind() == schema.input(), field + " is not a field of the input");
    }

    private PlayHints checkShown(Field field) {
        require(
                field.kind() == schema.player() && field.visibility() != Field.Visibility.SERVER,
                field + " is not a field that a player is sent of itself");
        return this;
    }

    private String known(String key) {
        Optional<String> known = KEYS.stream().filter(key::equalsIgnoreCase).findFirst();
        String keys = "A to Z, 0 to 9, Space, Shift, Enter, Up, Down, Left, Right, Mouse1 and Mouse2";
        require(known.isPresent(), "there is no key '" + key + "'; there are " + keys);
        return known.orElse(key);
    }

    private void require(boolean holds, String problem) {
        if (!holds && firstMistake == null) {
            firstMistake = problem;
        }
    }

    private static List<String> singleKeys(String letters) {
        return letters.chars().mapToObj(letter -> String.valueOf((char) letter)).toList();
    }
}
