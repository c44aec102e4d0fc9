package dev.backblast.game;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A named list of fields: a kind of entity, event or command, a game's input, or its room's state. Declare kinds as constants. */
public final class Kind {
    private static final int MAX_FIELDS = 256;

    private final String name;
    private final @Nullable Shape shape;
    private final List<Field> fields;
    private final int dimensions;

    private Kind(String name, @Nullable Shape shape, int dimensions, List<Field> fields) {
        this.dimensions = dimensions;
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
        return entity(name, shape, List.of(x, y), others);
    }

    /** As {@link #entity}, with a height. Its shape is seen from above, and {@code z} is a position like the others. */
    public static Kind entity3d(String name, Shape shape, Field x, Field y, Field z, Field... others) {
        return entity(name, shape, List.of(x, y, z), others);
    }

    private static Kind entity(String name, Shape shape, List<Field> axes, Field... others) {
        for (Field axis : axes) {
            if (axis.interpolation() != Field.Interpolation.LINEAR || axis.visibility() != Field.Visibility.EVERYONE) {
                throw new IllegalArgumentException(
                        name + "." + axis.name() + " is a position, so it must be linear() and visible to everyone");
            }
        }
        return new Kind(
                name,
                shape,
                axes.size(),
                List.copyOf(Stream.concat(axes.stream(), Stream.of(others)).collect(Collectors.toList())));
    }

    public static Kind event(String name, Field... fields) {
        return new Kind(name, null, 0, List.of(fields));
    }

    /** What a client may ask of the rules now and then: pick a team, buy, chat. */
    public static Kind command(String name, Field... fields) {
        return new Kind(name, null, 0, List.of(fields));
    }

    /** Fields that belong to the room as a whole, such as a timer and the teams' scores. Every member is sent them. */
    public static Kind room(Field... fields) {
        return new Kind("room", null, 0, List.of(fields));
    }

    /** What a player sends each tick. Initial values are the neutral input. Actions are not fields. */
    public static Kind input(Field... fields) {
        return new Kind("input", null, 0, List.of(fields));
    }

    public String name() {
        return name;
    }

    /** How the live view draws an entity. Other kinds have none. */
    public Optional<Shape> shape() {
        return Optional.ofNullable(shape);
    }

    /** How many of the first fields are the position: 2 or 3 for an entity, and otherwise 0. */
    public int dimensions() {
        return dimensions;
    }

    /** The fields in order. */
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
