package dev.backblast.arena;

import dev.backblast.game.Config;
import dev.backblast.game.Scenery;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The walls, jump pads and spawn points, in millimetres. The edges of the map are walls too. */
final class ArenaMap {
    private static final int MAX_PARTS = 256;
    private static final int EDGE = 1000;
    private static final int PAD_HEIGHT = 250;

    /** Where a player's feet start. */
    record Spawn(int x, int y) {}

    private final int width;
    private final int height;
    private final Box[] walls;
    private final Box[] obstacles;
    private final Box[] pads;
    private final List<Spawn> spawns;

    private ArenaMap(int width, int height, List<Box> walls, List<Box> pads, List<Spawn> spawns) {
        this.width = width;
        this.height = height;
        List<Box> edges = List.of(
                new Box(-EDGE, -EDGE, width + EDGE, 0),
                new Box(-EDGE, height, width + EDGE, height + EDGE),
                new Box(-EDGE, 0, 0, height),
                new Box(width, 0, width + EDGE, height));
        this.walls = Stream.concat(walls.stream(), edges.stream()).toArray(Box[]::new);
        this.obstacles = walls.stream().map(Box::grownByPlayer).toArray(Box[]::new);
        this.pads = pads.toArray(new Box[0]);
        this.spawns = List.copyOf(spawns);
    }

    /** Reads the {@code [map]} table, which replaces the standard map whole. */
    static ArenaMap read(Config root) {
        if (!root.has("map")) {
            return standard();
        }
        Config map = root.section("map");
        int width = millimetres(map, "width", 4000, Arena.MAX_SIZE);
        int height = millimetres(map, "height", 4000, Arena.MAX_SIZE);
        List<Box> walls = new ArrayList<>();
        for (Config wall : parts(map, "wall")) {
            int x = millimetres(wall, "x", 0, width - 10);
            int y = millimetres(wall, "y", 0, height - 10);
            walls.add(new Box(
                    x,
                    y,
                    x + millimetres(wall, "width", 10, width - x),
                    y + millimetres(wall, "height", 10, height - y)));
        }
        List<Box> pads = new ArrayList<>();
        for (Config pad : parts(map, "pad")) {
            int x = millimetres(pad, "x", 0, width - 10);
            pads.add(pad(x, millimetres(pad, "y", 0, height), millimetres(pad, "width", 10, width - x)));
        }
        List<Spawn> spawns = new ArrayList<>();
        for (Config spawn : parts(map, "spawn")) {
            int x = millimetres(spawn, "x", Arena.HALF_WIDTH, width - Arena.HALF_WIDTH);
            int y = millimetres(spawn, "y", 0, height - 2 * Arena.HALF_HEIGHT);
            if (walls.stream().anyMatch(wall -> wall.grownByPlayer().contains(x, y + Arena.HALF_HEIGHT))) {
                throw spawn.error("x", "a player here would be inside a wall");
            }
            spawns.add(new Spawn(x, y));
        }
        if (spawns.isEmpty()) {
            throw map.error("spawn", "a map needs at least one spawn point");
        }
        return new ArenaMap(width, height, walls, pads, spawns);
    }

    int width() {
        return width;
    }

    int height() {
        return height;
    }

    /** The inner walls as a player's centre meets them. */
    Box[] obstacles() {
        return obstacles;
    }

    List<Spawn> spawns() {
        return spawns;
    }

    boolean padUnder(int x, int feet) {
        for (Box pad : pads) {
            if (pad.contains(x, feet + 1)) {
                return true;
            }
        }
        return false;
    }

    /** How far along a segment it first meets a wall, from 0 to 1, or {@link Box#MISS}. */
    double firstWall(int x, int y, int dx, int dy) {
        double first = Box.MISS;
        for (Box wall : walls) {
            double touch = Box.sweep(x, y, dx, dy, wall.left(), wall.bottom(), wall.right(), wall.top());
            if (touch < first) {
                first = touch;
            }
        }
        return first;
    }

    List<Scenery> scenery() {
        return Stream.concat(
                        Stream.of(walls).map(wall -> wall.toScenery("wall")),
                        Stream.of(pads).map(pad -> pad.toScenery("pad")))
                .collect(Collectors.toList());
    }

    private static ArenaMap standard() {
        List<Box> walls = List.of(
                platform(6, 6, 12),
                platform(46, 6, 12),
                platform(24, 11, 16),
                platform(0, 16, 10),
                platform(54, 16, 10),
                platform(14, 22, 12),
                platform(38, 22, 12),
                new Box(31_000, 0, 33_000, 4000));
        List<Box> pads = List.of(pad(1000, 0, 2000), pad(61_000, 0, 2000), pad(31_000, 11_000, 2000));
        List<Spawn> spawns = List.of(
                spawn(8, 0),
                spawn(22, 0),
                spawn(42, 0),
                spawn(56, 0),
                spawn(12, 6),
                spawn(52, 6),
                spawn(26, 11),
                spawn(38, 11),
                spawn(5, 16),
                spawn(59, 16),
                spawn(20, 22),
                spawn(44, 22));
        return new ArenaMap(64_000, 32_000, walls, pads, spawns);
    }

    private static Box platform(int leftMetres, int topMetres, int widthMetres) {
        return new Box(1000 * leftMetres, 1000 * topMetres - 500, 1000 * (leftMetres + widthMetres), 1000 * topMetres);
    }

    private static Spawn spawn(int xMetres, int yMetres) {
        return new Spawn(1000 * xMetres, 1000 * yMetres);
    }

    private static Box pad(int x, int y, int width) {
        return new Box(x, y, x + width, y + PAD_HEIGHT);
    }

    private static List<Config> parts(Config map, String key) {
        List<Config> parts = map.sections(key);
        if (parts.size() > MAX_PARTS) {
            throw map.error(key, "a map may have " + MAX_PARTS + " at most");
        }
        return parts;
    }

    private static int millimetres(Config config, String key, int min, int max) {
        return (int) Math.round(1000 * config.requiredDecimal(key, min / 1000.0, max / 1000.0));
    }
}
