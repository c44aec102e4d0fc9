package dev.backblast.internal.sim;

import dev.backblast.game.Field;
import dev.backblast.game.Kind;
import dev.backblast.game.MutableValues;

/** A command or an event whose sender is still setting its fields. Nothing half filled in is sent, and no write is lost. */
public final class Draft implements MutableValues {
    private final Tuple values;
    private boolean cancelled;
    private boolean sent;

    public Draft(Kind kind) {
        values = new Tuple(kind);
    }

    public Kind kind() {
        return values.kind();
    }

    /** Whether a write has failed. */
    public boolean isCancelled() {
        return cancelled;
    }

    /** Takes no more writes, and returns what to send. */
    public Tuple finish() {
        sent = true;
        return values;
    }

    @Override
    public int get(Field field) {
        return values.get(field);
    }

    @Override
    public String text(Field field) {
        return values.text(field);
    }

    @Override
    public void set(Field field, int value) {
        write(() -> values.set(field, value));
    }

    @Override
    public void set(Field field, String text) {
        write(() -> values.set(field, text));
    }

    @Override
    public void add(Field field, int amount) {
        write(() -> values.add(field, amount));
    }

    @Override
    public String toString() {
        return values.toString();
    }

    private void write(Runnable change) {
        if (sent || cancelled) {
            throw new IllegalStateException("this '" + kind() + "' "
                    + (cancelled ? "was cancelled by an earlier mistake" : "has been sent already")
                    + "; start another");
        }
        cancelled = true; // And so it stays if the change throws.
        change.run();
        cancelled = false;
    }
}
