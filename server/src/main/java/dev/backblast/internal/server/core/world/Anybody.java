package dev.backblast.internal.server.core.world;

import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.game.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Stands for any entity at all in a question to the rules. Whatever they ask of it throws, so an answer that comes back
 * holds for every entity.
 */
final class Anybody implements EntityView {
    static final Anybody INSTANCE = new Anybody();

    private Anybody() {}

    @Override
    public int get(Field field) {
        throw new LookedAt();
    }

    @Override
    public int id() {
        throw new LookedAt();
    }

    @Override
    public Kind kind() {
        throw new LookedAt();
    }

    @Override
    public boolean alive() {
        throw new LookedAt();
    }

    @Override
    public int x() {
        throw new LookedAt();
    }

    @Override
    public int y() {
        throw new LookedAt();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        throw new LookedAt();
    }

    @Override
    public int hashCode() {
        throw new LookedAt();
    }

    /** It has no stack trace, since a spectator in an empty room costs one for each entity of each snapshot. */
    private static final class LookedAt extends RuntimeException {
        private static final long serialVersionUID = 1;

        LookedAt() {
            super("this stands for any entity; let the exception pass", null, false, false);
        }
    }
}
