package example.shooter;

import dev.backblast.game.EntityView;
import org.jspecify.annotations.Nullable;

/** A side. Fields, and the one byte of a token's data, hold its {@link #code}. */
public enum Team {
    RED(0),
    BLUE(1);

    static final int SIZE = 5;

    public final int code;

    Team(int code) {
        this.code = code;
    }

    static Team of(int code) {
        return code == RED.code ? RED : BLUE;
    }

    static Team of(EntityView soldier) {
        return of(soldier.get(Soldier.TEAM));
    }

    boolean has(@Nullable EntityView soldier) {
        return soldier != null && of(soldier) == this;
    }
}
