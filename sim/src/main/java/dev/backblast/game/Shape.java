package dev.backblast.game;

/**
 * An outline for the live view, in the game's units. Collisions are the game's own business.
 *
 * @param round whether it is an ellipse rather than a box
 */
public record Shape(boolean round, int width, int height) {
    public static Shape box(int width, int height) {
        return new Shape(false, width, height);
    }

    public static Shape circle(int radius) {
        return new Shape(true, 2 * radius, 2 * radius);
    }
}
