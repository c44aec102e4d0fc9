package dev.backblast.game;

/** A fixed part of the map, centred on {@code x} and {@code y}. The live view gives each {@code style} a colour. */
public record Scenery(String style, Shape shape, int x, int y) {}
