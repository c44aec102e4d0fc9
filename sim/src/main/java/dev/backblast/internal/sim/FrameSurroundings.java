package dev.backblast.internal.sim;

import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.game.Kind;
import dev.backblast.game.Sight;
import dev.backblast.game.Surroundings;
import dev.backblast.game.Values;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A frame as a {@code move} or a {@code step} sees it. Both sides use this, so they show it the same things: the server on
 * the room as it was before the tick, and a client on its newest snapshot, carried on by the declared velocities. Rows that
 * are better known than the frame's can stand in for them.
 */
public final class FrameSurroundings implements Surroundings {
    private static final Comparator<View> BY_ID = (a, b) -> a.id - b.id;

    /** No entity is carried on for longer, so that nothing overflows. */
    private static final int MAX_AGE = 1 << 20;

    private final Layout layout;

    /** How all is seen, or null for the rules, who see every field. */
    private final @Nullable Sight usually;

    private final @Nullable BiFunction<EntityView, EntityView, Sight> sight;

    /** How many ticks the players are ahead of the other entities. */
    private final int playersAhead;

    private final @Nullable Seen[] byKind;

    private Frame frame;
    private List<Row> standIns = List.of();
    private IntPredicate replaced = slot -> false;
    private int ownSlot;
    private long tick;
    private @Nullable EntityView self;
    private boolean read;

    /** For the moves on a server, where {@code sight} says what each player is shown. */
    public FrameSurroundings(Layout layout, BiFunction<EntityView, EntityView, Sight> sight) {
        this(layout, Sight.VISIBLE, sight, 0);
    }

    private FrameSurroundings(
            Layout layout,
            @Nullable Sight usually,
            @Nullable BiFunction<EntityView, EntityView, Sight> sight,
            int playersAhead) {
        this.layout = layout;
        this.usually = usually;
        this.sight = sight;
        this.playersAhead = playersAhead;
        this.frame = new Frame(layout);
        byKind = new Seen[layout.kinds() + 1];
    }

    /** A client's frames hold only what it may see. */
    public static FrameSurroundings forClient(Layout layout) {
        return new FrameSurroundings(layout, Sight.ALLIED, null, 0);
    }

    /** Shows the public fields of every entity, which is what all clients have in common, once the players have moved. */
    public static FrameSurroundings forSteps(Layout layout) {
        return new FrameSurroundings(layout, Sight.VISIBLE, null, 1);
    }

    /** Shows every field of every entity but the own player. */
    public static FrameSurroundings forRules(Layout layout) {
        return new FrameSurroundings(layout, null, null, 0);
    }

    /** Points this at one player's move on one tick. */
    public FrameSurroundings of(Frame before, int slot, EntityView player, long moveTick) {
        ownSlot = slot;
        return on(moveTick, before).seenFrom(player);
    }

    /** Points this at a tick. */
    public FrameSurroundings on(long playedTick, Frame before) {
        frame = before;
        tick = playedTick;
        Arrays.fill(byKind, null);
        return this;
    }

    /** From the next tick that it is pointed at, shows the rows in a list as they are, and leaves out some slots. */
    public FrameSurroundings replacing(IntPredicate slots, List<Row> rows) {
        replaced = slots;
        standIns = rows;
        return this;
    }

    /** Shows the same tick to another entity, who must see the same things. */
    public FrameSurroundings seenFrom(EntityView entity) {
        self = entity;
        return this;
    }

    /** Whether any move has ever looked at this. Until then, newer snapshots cannot change what was predicted. */
    public boolean hasBeenRead() {
        return read;
    }

    @Override
    public long tick() {
        read = true;
        return tick;
    }

    @Override
    public EntityView self() {
        return Objects.requireNonNull(self);
    }

    @Override
    public List<EntityView> entities(Kind kind) {
        read = true;
        int code = layout.code(kind);
        Seen seen = byKind[code];
        if (seen == null) {
            View[] views = find(code).toArray(new View[0]);
            seen = new Seen(views, views.length);
            byKind[code] = seen;
        }
        return self().kind() == kind ? seen.without(self().id()) : seen;
    }

    @Override
    public Values state() {
        read = true;
        layout.requireState();
        return view(0, usually == null ? null : Sight.VISIBLE);
    }

    private List<View> find(int code) {
        List<View> found = new ArrayList<>();
        for (int slot = 0; slot < frame.slots(); slot++) {
            if (frame.kind(slot) == code && !replaced.test(slot)) {
                Sight how = sight == null ? usually : sight.apply(view(ownSlot, null), view(slot, null));
                if (how != Sight.HIDDEN) {
                    found.add(view(slot, how));
                }
            }
        }
        for (int i = 0; i < standIns.size(); i++) {
            if (standIns.get(i).code() == code) {
                found.add(new View(standIns.get(i).values(), 0, 0, usually));
            }
        }
        found.sort(BY_ID); // The two sides have them in different slots.
        return found;
    }

    private View view(int slot, @Nullable Sight how) {
        int age = (int) Math.min(tick - 1 - frame.tick(), MAX_AGE);
        // A player soon turns or stops, so it is carried on for no longer than it would be drawn so.
        age = frame.kind(slot) == Layout.PLAYER ? Math.min(age + playersAhead, layout.tickRate() / 4) : age;
        return new View(frame.rows(), frame.at(slot), age, how);
    }

    /** A kind's entities. With the inherited iterator, a frame in Chromium takes a fifth to a half longer. */
    private static final class Seen extends AbstractList<EntityView> implements RandomAccess {
        private final View[] views;

        /** The index of one that is left out, or else the length. */
        private final int skipped;

        Seen(View[] views, int skipped) {
            this.views = views;
            this.skipped = skipped;
        }

        Seen without(int id) {
            int own = 0;
            while (own < views.length && views[own].id != id) {
                own++;
            }
            return new Seen(views, own);
        }

        @Override
        public EntityView get(int index) {
            return views[index < skipped ? index : index + 1];
        }

        @Override
        public int size() {
            return skipped < views.length ? views.length - 1 : views.length;
        }

        @Override
        public Iterator<EntityView> iterator() {
            return new Iterator<>() {
                private int next = skipped == 0 ? 1 : 0;

                @Override
                public boolean hasNext() {
                    return next < views.length;
                }

                @Override
                public EntityView next() {
                    if (next >= views.length) {
                        throw new NoSuchElementException();
                    }
                    View view = views[next];
                    next += next + 1 == skipped ? 2 : 1;
                    return view;
                }
            };
        }
    }

    private final class View implements EntityView {
        private final int[] rows;
        private final int at;
        private final int code;
        private final int id;

        // Without these, a frame in Chromium takes up to two fifths longer.
        private final int x;
        private final int y;

        /** For how many ticks it is carried on. */
        private final int age;

        /** How it is seen, or null for the rules, who see everything. */
        private final @Nullable Sight how;

        View(int[] rows, int at, int age, @Nullable Sight how) {
            this.rows = rows;
            this.at = at;
            this.code = rows[at + Layout.KIND];
            this.id = rows[at + Layout.ID];
            this.age = age;
            this.how = how;
            boolean carried = age > 0 && kind().dimensions() > 0;
            this.x = carried ? get(layout.fields(code)[0]) : rows[at + Layout.X];
            this.y = carried ? get(layout.fields(code)[1]) : rows[at + Layout.Y];
        }

        @Override
        public int get(Field field) {
            int value = rows[at + layout.column(code, field)];
            Field.Visibility audience = field.visibility();
            if (how != null && audience == Field.Visibility.SERVER) {
                throw Row.unpredictable(field);
            } else if (how != null
                    && (audience == Field.Visibility.OWNER
                            || (audience == Field.Visibility.ALLIES && how != Sight.ALLIED))) {
                return field.initial();
            }
            return age <= 0 ? value : field.confine(value + (long) (age * layout.speed(field, rows, at)));
        }

        @Override
        public int id() {
            return id;
        }

        @Override
        public Kind kind() {
            return layout.kind(code);
        }

        @Override
        public boolean alive() {
            return Layout.alive(rows[at + Layout.LIFE]);
        }

        @Override
        public int x() {
            return x;
        }

        @Override
        public int y() {
            return y;
        }

        @Override
        public String toString() {
            return how == null ? Row.describe(this) : kind() + "#" + id();
        }
    }
}
