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
        throw lookedAt();
    }

    @Override
    public int id() {
        throw lookedAt();
    }

    @Override
    public Kind kind() {
        throw lookedAt();
    }

    @Override
    public boolean alive() {
        throw lookedAt();
    }

    @Override
    public int x() {
        throw lookedAt();
    }

    @Override
    public int y() {
        throw lookedAt();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        throw lookedAt();
    }

    @Override
    public int hashCode() {
        throw lookedAt();
    }

    private static UnsupportedOperationException lookedAt() {
        return new UnsupportedOperationException("this stands for any entity; let the exception pass");
    }
}
