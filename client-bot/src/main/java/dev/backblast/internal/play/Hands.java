package dev.backblast.internal.play;

import java.util.List;
import java.util.OptionalDouble;

/**
 * What a person is doing on one frame.
 *
 * @param keys those that are down, the one pressed last at the end
 * @param bearing from the own player to the mouse, in radians anticlockwise from the x axis, once the mouse has moved
 */
public record Hands(List<String> keys, OptionalDouble bearing) {
    static final Hands OFF = new Hands(List.of(), OptionalDouble.empty());
}
