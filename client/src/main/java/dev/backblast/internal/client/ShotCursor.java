package dev.backblast.internal.client;

import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Patience;
import dev.backblast.internal.sim.Row;
import org.jspecify.annotations.Nullable;

/**
 * How far one rollback context has got through the open shots. It takes them in order as the server will, so one that the
 * server has yet to carry out is still predicted, only later.
 */
final class ShotCursor {
    private final LoadedGame game;
    private final ShotLedger shots;
    private final Patience patience;

    /** The key of the last shot that was performed or found void. */
    private long lastShot = Long.MIN_VALUE;

    ShotCursor(LoadedGame game, ShotLedger shots) {
        this.game = game;
        this.shots = shots;
        this.patience = new Patience(game.tickRate());
    }

    boolean hasDealtWith(OwnShot shot) {
        return shot.key() <= lastShot;
    }

    /** Starts from the server's state, which shows none of the open shots. */
    void rewind() {
        lastShot = Long.MIN_VALUE;
        patience.copy(shots.patience());
    }

    void copy(ShotCursor other) {
        lastShot = other.lastShot;
        patience.copy(other.patience);
    }

    /** The next shot that a player carries out on the tick of an input. */
    @Nullable
    OwnShot next(Row player, long inputNumber) {
        for (OwnShot shot = shots.after(lastShot);
                shot != null && shot.inputNumber <= inputNumber;
                shot = shots.after(lastShot)) {
            if (shot.belongsTo(player) && player.allows(game.game(), shot.action)) {
                lastShot = shot.key();
                patience.carriedOut(shot.inputNumber, inputNumber);
                shot.cooldownParts = game.cooldownParts(player, shot.action);
                return shot;
            } else if (shot.belongsTo(player) && patience.waitsFor(shot.inputNumber, inputNumber)) {
                break;
            }
            lastShot = shot.key();
        }
        return null;
    }
}
