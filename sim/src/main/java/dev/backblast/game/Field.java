package dev.backblast.game;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One integer of an entity, input or event: its range, how it interpolates and who may see it.
 *
 * <p>Declare fields as constants. Each modifier returns a new field, and a field belongs to the one {@link Kind} that
 * lists it.
 */
public final class Field {
    /** How a field is drawn between two known values. */
    public enum Interpolation {
        /** It holds the earlier value. */
        STEP,
        LINEAR,
        /** It takes the shorter way round its range. */
        ANGLE
    }

    /** Who is sent a field. The others read its initial value. */
    public enum Visibility {
        EVERYONE,
        OWNER,
        SERVER,
        /** The owner, and those who see the entity as {@link Sight#ALLIED}. */
        ALLIES
    }

    static final int TICK_BITS = 28;

    private static final int MAX_TEXT_BYTES = 255;

    private static final long MAX_SPAN = 1L << 28;

    private final String name;
    private final int min;
    private final int max;

    // Set only on a fresh copy, before anyone else has seen it.
    private int initial;
    private Interpolation interpolation = Interpolation.STEP;
    private Visibility visibility = Visibility.EVERYONE;
    private @Nullable Field velocity;
    private int velocityScale;
    private boolean sticky;
    private boolean score;
    private boolean text;

    // Set once, by the kind.
    private @Nullable Kind kind;
    private int index;

    private Field(String name, int min, int max) {
        this.name = Identifiers.require("field", name);
        if (min >= max || (long) max - min > MAX_SPAN) {
            throw new IllegalArgumentException("field '" + name + "' has the range " + min + ".." + max
                    + ", but a range must rise, by 2^28 at most");
        }
        this.min = min;
        this.max = max;
        this.initial = Math.max(min, Math.min(max, 0));
    }

    /** A field from {@code min} to {@code max} inclusive, which starts at the value nearest zero. */
    public static Field of(String name, int min, int max) {
        return new Field(name, min, max);
    }

    /** A field that is 0 or 1. */
    public static Field flag(String name) {
        return new Field(name, 0, 1);
    }

    /** A direction, in {@link Fixed#TURN}ths of a turn anticlockwise from the x axis. It is {@link #sticky}. */
    public static Field angle(String name) {
        return angle(name, Integer.numberOfTrailingZeros(Fixed.TURN));
    }

    /** As {@link #angle(String)}, with 2 to the power of {@code bits} steps in a turn. There may be 2 to 16 bits. */
    public static Field angle(String name, int bits) {
        if (bits < 2 || bits > Fixed.MAX_ANGLE_BITS) {
            throw new IllegalArgumentException("angle '" + name + "' needs 2 to 16 bits, not " + bits);
        }
        return new Field(name, 0, (1 << bits) - 1).sticky().with(copy -> copy.interpolation = Interpolation.ANGLE);
    }

    /** A text of up to 255 bytes of UTF-8, for commands and events. Its {@link #max} is that length. */
    public static Field text(String name, int maxBytes) {
        if (maxBytes < 1 || maxBytes > MAX_TEXT_BYTES) {
            throw new IllegalArgumentException("text '" + name + "' may have 1 to 255 bytes, not " + maxBytes);
        }
        return new Field(name, 0, maxBytes).with(copy -> copy.text = true);
    }

    /** A player's count that only rises. The live view shows it, and reports total it as a metric of this name. */
    public static Field score(String name) {
        return new Field(name, 0, (1 << 24) - 1).with(copy -> copy.score = true);
    }

    /**
     * The low bits of a tick, such as the one on which a door began to open. Write it with {@link MutableValues#setTick},
     * and read it with {@link Values#ticksSince}.
     */
    public static Field tick(String name) {
        return of(name, 0, (1 << TICK_BITS) - 1);
    }

    public Field initially(int value) {
        check(value);
        return with(copy -> copy.initial = value);
    }

    public Field linear() {
        return with(copy -> copy.interpolation = Interpolation.LINEAR);
    }

    /**
     * Declares a linear field that changes each tick by about {@code velocity * scale / tickRate}. Snapshots then send
     * only its difference from that course, and clients carry it on when snapshots run out.
     */
    public Field movedBy(Field velocity, int scale) {
        if (scale < 1 || scale > 1 << 16) {
            throw new IllegalArgumentException("field '" + name + "' needs a velocity scale from 1 to 65536");
        }
        return linear().with(copy -> {
            copy.velocity = velocity;
            copy.velocityScale = scale;
        });
    }

    /** Sends a field of an entity or an input to its own player and to {@linkplain Sight#ALLIED allies}. */
    public Field alliesOnly() {
        return with(copy -> copy.visibility = Visibility.ALLIES);
    }

    /** Sends a field of a player or an input to that player alone. */
    public Field ownerOnly() {
        return with(copy -> copy.visibility = Visibility.OWNER);
    }

    /** Sends a field to nobody. Only {@link Rules} may use it. */
    public Field serverOnly() {
        return with(copy -> copy.visibility = Visibility.SERVER);
    }

    /** Lets an input field keep its value when a silent player's input goes neutral. */
    public Field sticky() {
        return with(copy -> copy.sticky = true);
    }

    public String name() {
        return name;
    }

    public int min() {
        return min;
    }

    public int max() {
        return max;
    }

    public int initial() {
        return initial;
    }

    public Interpolation interpolation() {
        return interpolation;
    }

    public Visibility visibility() {
        return visibility;
    }

    public @Nullable Field velocity() {
        return velocity;
    }

    public int velocityScale() {
        return velocityScale;
    }

    public boolean isSticky() {
        return sticky;
    }

    public boolean isText() {
        return text;
    }

    public boolean isScore() {
        return score;
    }

    /** The kind that lists this field, if one does. */
    public @Nullable Kind kind() {
        return kind;
    }

    /** This field's place in {@link Kind#fields}. */
    public int index() {
        return index;
    }

    /** Brings a value into range: an angle wraps around, and any other field stops at the nearer end. */
    public int confine(long value) {
        return interpolation == Interpolation.ANGLE
                ? min + (int) Math.floorMod(value - min, max - min + 1L)
                : (int) Math.max(min, Math.min(max, value));
    }

    /** Returns the value, or throws an exception that names this field if it is out of range. */
    public int check(int value) {
        if (value < min || value > max) {
            throw new IllegalArgumentException(this + " = " + value + " is outside its range " + min + ".." + max);
        }
        return value;
    }

    @Override
    public String toString() {
        return kind == null ? name : kind.name() + "." + name;
    }

    void bind(Kind owner, int position) {
        if (kind != null) {
            throw new IllegalArgumentException(
                    "field " + this + " cannot also belong to " + owner.name() + "; declare one for each kind");
        }
        kind = owner;
        index = position;
    }

    private Field with(Consumer<Field> change) {
        Field copy = new Field(name, min, max);
        copy.initial = initial;
        copy.interpolation = interpolation;
        copy.visibility = visibility;
        copy.velocity = velocity;
        copy.velocityScale = velocityScale;
        copy.sticky = sticky;
        copy.score = score;
        copy.text = text;
        change.accept(copy);
        return copy;
    }
}
