package dev.backblast.internal.sim;

import dev.backblast.game.Entity;
import dev.backblast.game.Kind;
import dev.backblast.game.Spawner;
import java.util.ArrayList;
import java.util.List;

/** The spawner of one shot, on either side. It checks what the game asks for, and numbers the entities. */
public final class Launcher implements Spawner {
    /**
     * A server gives no entity an id up to this one, if its game can launch. Clients name their own launches with these,
     * before the server has heard of them.
     */
    public static final int LOCAL_IDS = 4095;

    /** Gives a shot's entity a row with its initial values. */
    public interface Maker {
        /** {@code place} counts the shot's entities from zero. */
        Row make(int code, int place);
    }

    private final Layout layout;
    private final Maker maker;
    private final List<Row> made = new ArrayList<>();
    private boolean finished;

    Launcher(Layout layout, Maker maker) {
        this.layout = layout;
        this.maker = maker;
    }

    /** Makes entities that are in no room, for a launch whose result is not kept. */
    public static Maker discarding(Layout layout) {
        return (code, place) -> new Row(layout, code, 1 + place);
    }

    @Override
    public Entity spawn(Kind kind) {
        int code = layout.code(kind);
        if (finished) {
            throw new IllegalStateException("a spawner is good only until launch returns");
        } else if (!layout.isStepped(code)) {
            throw new IllegalArgumentException("launch cannot spawn a '" + kind + "': "
                    + (code == Layout.PLAYER
                            ? "players come by joining"
                            : "declare it with predictedByOwner, or spawn it in Rules.act"));
        } else if (made.size() == MAX_PER_SHOT) {
            throw new IllegalStateException("one shot launches " + MAX_PER_SHOT + " entities at most");
        }
        Row row = maker.make(code, made.size());
        row.setPredicting(true);
        made.add(row);
        return row;
    }

    List<Row> finish() {
        finished = true;
        made.forEach(row -> row.setPredicting(false));
        return made;
    }
}
