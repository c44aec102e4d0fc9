package example.football;

import dev.backblast.game.Scenery;
import dev.backblast.game.Shape;
import java.util.List;

/** A pitch with boards all round, and a goal at each end. Lengths are millimetres from the centre spot. */
final class Pitch {
    static final int END = 18_000;
    static final int SIDE = 11_000;
    static final int POST = 3500;
    static final int NET = 1500;

    static final List<Scenery> MARKINGS = List.of(
            new Scenery("grass", Shape.box(2 * END, 2 * SIDE), 0, 0),
            new Scenery("line", Shape.box(100, 2 * SIDE), 0, 0),
            new Scenery("goal", Shape.box(NET, 2 * POST), -END - NET / 2, 0),
            new Scenery("goal", Shape.box(NET, 2 * POST), END + NET / 2, 0));

    private Pitch() {}
}
