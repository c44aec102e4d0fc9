package dev.backblast.game;

/** Something that a player does on a cooldown, such as firing. {@link Schema.Builder#action} gives the cooldown. */
public final class Action {
    private final String name;

    private Action(String name) {
        this.name = Identifiers.require("action", name);
    }

    public static Action named(String name) {
        return new Action(name);
    }

    public String name() {
        return name;
    }

    @Override
    public String toString() {
        return name;
    }
}
