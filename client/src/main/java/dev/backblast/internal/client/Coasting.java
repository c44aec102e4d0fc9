package dev.backblast.internal.client;

import dev.backblast.game.Field;
import dev.backblast.game.Scenery;
import dev.backblast.game.Shape;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.LoadedGame;

/** Carries an entity on by its declared velocities. Only the rules know where it ends, so it stops short of anything. */
final class Coasting {
    private Coasting() {}

    static void advance(Layout layout, int[] row, double ticks) {
        for (Field field : layout.fields(row[Layout.KIND])) {
            int column = Layout.FIELDS + field.index();
            row[column] = field.confine(row[column] + Math.round(ticks * layout.speed(field, row, 0)));
        }
    }

    /** For how many ticks an entity can keep its course before it enters a piece of scenery or a living player. */
    static double clearTicks(LoadedGame game, Frame frame, int slot) {
        int[] rows = frame.rows();
        int at = frame.at(slot);
        Field[] fields = game.layout().fields(frame.kind(slot));
        double dx = game.layout().speed(fields[0], rows, at);
        double dy = game.layout().speed(fields[1], rows, at);
        int x = rows[at + Layout.X];
        int y = rows[at + Layout.Y];
        double clear = Double.POSITIVE_INFINITY;
        for (Scenery piece : game.schema().scenery()) {
            clear = Math.min(clear, entry(piece.shape(), piece.x() - x, piece.y() - y, dx, dy));
        }
        Shape body = game.schema().player().shape().get();
        for (int other = 0; other < frame.slots(); other++) {
            if (frame.kind(other) == Layout.PLAYER && Layout.alive(frame.life(other))) {
                clear = Math.min(
                        clear,
                        entry(
                                body,
                                rows[frame.at(other) + Layout.X] - x,
                                rows[frame.at(other) + Layout.Y] - y,
                                dx,
                                dy));
            }
        }
        return clear;
    }

    /** When a course from the origin enters the box around a shape. One that starts inside never does. */
    private static double entry(Shape shape, int x, int y, double dx, double dy) {
        double halfWidth = Math.copySign(shape.width() / 2.0, dx);
        double halfHeight = Math.copySign(shape.height() / 2.0, dy);
        double enters = Math.max((x - halfWidth) / dx, (y - halfHeight) / dy);
        double leaves = Math.min((x + halfWidth) / dx, (y + halfHeight) / dy);
        return enters >= 0 && enters <= leaves ? enters : Double.POSITIVE_INFINITY;
    }
}
