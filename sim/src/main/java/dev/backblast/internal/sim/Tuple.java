package dev.backblast.internal.sim;

import dev.backblast.game.Field;
import dev.backblast.game.Kind;
import dev.backblast.game.MutableValues;
import dev.backblast.game.Values;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The fields of an input, an event or a command, kept in a stretch of an array. */
public final class Tuple implements MutableValues {
    private final Kind kind;
    private final int[] values;
    private final int at;
    private final int size;
    private @Nullable String[] texts = {};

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
        return Rings.same(values, at, other.values, other.at, size);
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
    public String text(Field field) {
        int index = textIndex(field);
        return index < texts.length ? Objects.requireNonNullElse(texts[index], "") : "";
    }

    @Override
    public void set(Field field, String text) {
        int index = textIndex(field);
        int bytes = text.getBytes(StandardCharsets.UTF_8).length;
        if (bytes > field.max()) {
            throw new IllegalArgumentException(
                    field + " holds " + field.max() + " bytes of UTF-8 at most, not " + bytes);
        }
        texts = texts.length == size ? texts : new String[size];
        texts[index] = text;
    }

    /** A copy that later changes to this one do not reach. */
    public Tuple copy() {
        Tuple copy = new Tuple(kind);
        copy.copy(this);
        copy.texts = texts.clone();
        return copy;
    }

    @Override
    public String toString() {
        return kind + describe(kind, this);
    }

    static String describe(Kind kind, Values values) {
        return kind.fields().stream()
                .map(field -> field.name() + "=" + (field.isText() ? values.text(field) : values.get(field)))
                .collect(Collectors.joining(", ", "{", "}"));
    }

    static IllegalArgumentException foreign(Field field, Kind kind) {
        return new IllegalArgumentException("field " + field + " is not one of " + kind + "'s: " + kind.fields());
    }

    private int column(Field field) {
        if (field.kind() != kind) {
            throw foreign(field, kind);
        } else if (field.isText()) {
            throw new IllegalArgumentException(field + " is a text, so read it with text() and set it to a String");
        }
        return at + field.index();
    }

    private int textIndex(Field field) {
        if (field.kind() != kind) {
            throw foreign(field, kind);
        } else if (!field.isText()) {
            throw new IllegalArgumentException(field + " is a number, not a text");
        }
        return field.index();
    }
}
