package dev.backblast.internal.sim;

import dev.backblast.game.Field;
import dev.backblast.game.Kind;
import dev.backblast.game.MutableValues;
import dev.backblast.game.Values;
import java.util.Arrays;
import java.util.stream.Collectors;

/** The fields of an input or an event, kept in a stretch of an array. */
public final class Tuple implements MutableValues {
    private final Kind kind;
    private final int[] values;
    private final int at;
    private final int size;

    /** A tuple of its own, with initial values. */
    public Tuple(Kind kind) {
        this(kind, new int[kind.fields().size()], 0);
        Arrays.setAll(values, i -> kind.fields().get(i).initial());
    }

    Tuple(Kind kind, int[] values, int at) {
        this.kind = kind;
        this.values = values;
        this.at = at;
        this.size = kind.fields().size();
    }

    public int size() {
        return size;
    }

    public Kind kind() {
        return kind;
    }

    public void load(int[] source, int from) {
        System.arraycopy(source, from, values, at, size);
    }

    public void copy(Tuple source) {
        load(source.values, source.at);
    }

    public boolean sameValues(Tuple other) {
        return Arrays.equals(values, at, at + size, other.values, other.at, other.at + size);
    }

    public void store(int[] target, int to) {
        System.arraycopy(values, at, target, to, size);
    }

    /** Lets go of the controls: all but the sticky fields return to their initial values. */
    public void neutralize() {
        for (int i = 0; i < size; i++) {
            Field field = kind.fields().get(i);
            if (!field.isSticky()) {
                values[at + i] = field.initial();
            }
        }
    }

    @Override
    public int get(Field field) {
        return values[column(field)];
    }

    @Override
    public void set(Field field, int value) {
        values[column(field)] = field.check(value);
    }

    @Override
    public String toString() {
        return kind + describe(kind, this);
    }

    static String describe(Kind kind, Values values) {
        return kind.fields().stream()
                .map(field -> field.name() + "=" + values.get(field))
                .collect(Collectors.joining(", ", "{", "}"));
    }

    static IllegalArgumentException foreign(Field field, Kind kind) {
        return new IllegalArgumentException("field " + field + " is not one of " + kind + "'s: " + kind.fields());
    }

    private int column(Field field) {
        if (field.kind() != kind) {
            throw foreign(field, kind);
        }
        return at + field.index();
    }
}
