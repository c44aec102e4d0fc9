package example.shooter;

import dev.backblast.game.Config;
import dev.backblast.game.EntityView;
import java.util.ArrayList;
import java.util.List;

/** The map: a yard with a base at each end, a door in the middle, a lane on each side, and these walls. */
record Level(List<Box> walls) {
    static final int EAST = 24_000;
    static final int NORTH = 16_000;
    static final int SKY = 10_000;
    static final int LANE = 12_500;
    static final int HATCH_RADIUS = 600;
    static final int WALL_HEIGHT = 4000;
    static final int CRATE_HEIGHT = 800;
    static final int GRAVITY = 20_000;
    static final int FASTEST = 20_000;
    private static final int BASE = 16_000;

    /** Two walls, and two crates that are low enough to jump on. */
    private static final List<Box> YARD = List.of(
            Box.standing(new Point(0, 5250, 0), 1000, 7500, WALL_HEIGHT),
            Box.standing(new Point(0, -5250, 0), 1000, 7500, WALL_HEIGHT),
            Box.standing(new Point(-8000, -5000, 0), 2000, 2000, CRATE_HEIGHT),
            Box.standing(new Point(8000, 5000, 0), 2000, 2000, CRATE_HEIGHT));

    /** Who steps on one comes up in the lane on the other side. */
    static final List<Point> HATCHES = List.of(new Point(0, 15_000, 0), new Point(0, -15_000, 0));

    private static final Box GROUND = Box.standing(new Point(0, 0, -1000), 4 * EAST, 4 * NORTH, 1000);

    static Level read(Config config) {
        return new Level(config.has("map") ? TiledMap.read(config, "map") : YARD);
    }

    /** All that stops a soldier, a bullet or a glance on a tick. The caller may add to the list. */
    List<Box> solids(List<? extends EntityView> doors, long tick) {
        List<Box> solids = new ArrayList<>(walls);
        solids.add(GROUND);
        doors.forEach(door -> solids.add(Door.panel(door, tick)));
        return solids;
    }

    static boolean isClear(List<Box> solids, Point from, Point to) {
        return solids.stream().noneMatch(solid -> solid.cuts(from, to));
    }

    static Point start(Team team, int place) {
        int x = BASE + 2000 + place / Team.SIZE % 5 * 1000;
        return new Point(team == Team.RED ? -x : x, (place % Team.SIZE - 2) * 2000, 0);
    }

    static boolean isInBase(EntityView soldier) {
        return Team.RED.has(soldier) ? soldier.x() < -BASE : soldier.x() > BASE;
    }
}
