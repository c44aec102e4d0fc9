package dev.backblast.game;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A named list of fields: a kind of entity, a kind of event, or a game's input. Declare kinds as constants. */
public final class Kind {
    private static final int MAX_FIELDS = 32;

    private final String name;
    private final @Nullable Shape shape;
    private final List<Field> fields;

    private Kind(String name, @Nullable Shape shape, List<Field> fields) {
        this.name = Identifiers.require("kind", name);
        this.shape = shape;
        this.fields = fields;
        if (fields.size() > MAX_FIELDS) {
            throw new IllegalArgumentException(name + " has more than " + MAX_FIELDS + " fields");
        }
        Identifiers.requireDistinct("field", fields.stream().map(field -> name + "." + field.name()));
        for (int i = 0; i < fields.size(); i++) {
            fields.get(i).bind(this, i);
        }
        fields.forEach(this::checkVelocity);
    }

    /** A kind of entity, whose shape is centred on {@code x} and {@code y}. Both must be linear and seen by all. */
    public static Kind entity(String name, Shape shape, Field x, Field y, Field... others) {
        for (Field axis : List.of(x, y)) {
            if (axis.interpolation() != Field.Interpolation.LINEAR || axis.visibility() != Field.Visibility.EVERYONE) {
                throw new IllegalArgumentException(
                        name + "." + axis.name() + " is a position, so it must be linear() and visible to everyone");
            }
        }
        return new Kind(
                name, shape, Stream.concat(Stream.of(x, y), Stream.of(others)).toList());
    }

    public static Kind event(String name, Field... fields) {
        return new Kind(name, null, List.of(fields));
    }

    /** What a player sends each tick. Initial values are the neutral input. Actions are not fields. */
    public static Kind input(Field... fields) {
        return new Kind("input", null, List.of(fields));
    }

    public String name() {
        return name;
    }

    /** How the live view draws an entity. Events and inputs have none. */
    public Optional<Shape> shape() {
        return Optional.ofNullable(shape);
    }

    /** The fields in order. An entity's first two are its x and y. */
    public List<Field> fields() {
        return fields;
    }

    @Override
    public String toString() {
        return name;
    }

    private void checkVelocity(Field field) {
        Field velocity = field.velocity();
        if (velocity != null
                && (velocity.kind() != this
                        || velocity.velocity() != null
                        || velocity.visibility() != field.visibility())) {
            throw new IllegalArgumentException(field + " is moved by " + velocity
                    + ", which must be listed in the same kind, be as visible, and have no velocity of its own");
        }
    }
}
