package dev.backblast.internal.sim;

import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.game.Kind;
import dev.backblast.game.Sight;
import dev.backblast.game.Surroundings;
import dev.backblast.game.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A frame as one player's {@code move} sees it. Both sides use this, so they show it the same things: the server on the
 * room as it was before the tick, and a client on its newest snapshot, carried on by the declared velocities.
 */
public final class FrameSurroundings implements Surroundings {
    private final Layout layout;
    /** Null for the rules, who see everything. */
    private final @Nullable BiFunction<EntityView, EntityView, Sight> sight;

    private final List<@Nullable List<EntityView>> byKind = new ArrayList<>();

    private Frame frame;
    private int ownSlot;
    private long tick;
    private @Nullable EntityView self;
    private boolean read;

    public FrameSurroundings(Layout layout, @Nullable BiFunction<EntityView, EntityView, Sight> sight) {
        this.layout = layout;
        this.sight = sight;
        this.frame = new Frame(layout);
        byKind.addAll(Collections.nCopies(layout.kinds() + 1, null));
    }

    /** A client's frames hold only what it may see. */
    public static FrameSurroundings forClient(Layout layout) {
        return new FrameSurroundings(layout, (viewer, entity) -> Sight.ALLIED);
    }

    /** Shows every field of every entity but the own player. */
    public static FrameSurroundings forRules(Layout layout) {
        return new FrameSurroundings(layout, null);
    }

    /** Points this at one player's move on one tick. */
    public FrameSurroundings of(Frame before, int slot, EntityView player, long moveTick) {
        self = player;
        frame = before;
        ownSlot = slot;
        tick = moveTick;
        for (int code = 0; code < byKind.size(); code++) {
            byKind.set(code, null);
        }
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
        List<EntityView> seen = byKind.get(code);
        if (seen == null) {
            List<EntityView> found = new ArrayList<>();
            for (int slot = 0; slot < frame.slots(); slot++) {
                Sight how = frame.kind(slot) != code || slot == ownSlot
                        ? Sight.HIDDEN
                        : sight == null ? null : sight.apply(new View(ownSlot, null), new View(slot, null));
                if (how != Sight.HIDDEN) {
                    found.add(new View(slot, how));
                }
            }
            found.sort(Comparator.comparingInt(EntityView::id)); // The two sides have them in different slots.
            seen = Collections.unmodifiableList(found);
            byKind.set(code, seen);
        }
        return seen;
    }

    @Override
    public Values state() {
        read = true;
        layout.requireState();
        return new View(0, sight == null ? null : Sight.VISIBLE);
    }

    private final class View implements EntityView {
        private final int at;
        private final int code;

        /** How the player sees it, or null for the rules, who see everything. */
        private final @Nullable Sight how;

        View(int slot, @Nullable Sight how) {
            this.at = frame.at(slot);
            this.code = frame.kind(slot);
            this.how = how;
        }

        @Override
        public int get(Field field) {
            int value = frame.rows()[at + layout.column(code, field)];
            Field.Visibility audience = field.visibility();
            if (how != null && audience == Field.Visibility.SERVER) {
                throw Row.unpredictable(field);
            } else if (how != null
                    && (audience == Field.Visibility.OWNER
                            || (audience == Field.Visibility.ALLIES && how != Sight.ALLIED))) {
                return field.initial();
            }
            // A player soon turns or stops, so it is carried on for no longer than it would be drawn so.
            long age = Math.max(
                    0,
                    Math.min(
                            tick - 1 - frame.tick(),
                            code == Layout.PLAYER ? layout.tickRate() / 4 : Integer.MAX_VALUE));
            return field.confine(value + (long) (age * layout.speed(field, frame.rows(), at)));
        }

        @Override
        public int id() {
            return frame.rows()[at + Layout.ID];
        }

        @Override
        public Kind kind() {
            return layout.kind(code);
        }

        @Override
        public boolean alive() {
            return Layout.alive(frame.rows()[at + Layout.LIFE]);
        }

        @Override
        public int x() {
            return get(layout.fields(code)[0]);
        }

        @Override
        public int y() {
            return get(layout.fields(code)[1]);
        }

        @Override
        public String toString() {
            return how == null ? Row.describe(this) : kind() + "#" + id();
        }
    }
}
