package dev.backblast.bot;

import dev.backblast.client.ClientListener;
import dev.backblast.client.Controls;
import dev.backblast.client.Scene;

/** A bot's mind. It sees only what its client draws, and has only the controls that a person would have. */
@FunctionalInterface
public interface Behavior {
    /** Chooses the input for one tick. */
    void act(Scene scene, Controls controls);

    /** Comes before all else, and again after a change of mode, with the place for the bot's own measurements. */
    default void begin(Tally tally) {}

    /** What hears the room's events. By default it is this behaviour, if it is also a {@link ClientListener}. */
    default ClientListener roomListener() {
        return this instanceof ClientListener listener ? listener : new ClientListener() {};
    }
}
