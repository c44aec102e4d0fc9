package dev.backblast.bot;

import dev.backblast.client.Controls;
import dev.backblast.client.Scene;

/** A bot's mind. It sees only what its client draws, and has only the controls that a person would have. */
@FunctionalInterface
public interface Behavior {
    /** Chooses the input for one tick. */
    void act(Scene scene, Controls controls);
}
