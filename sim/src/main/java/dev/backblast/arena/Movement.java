package dev.backblast.arena;

import static dev.backblast.arena.Arena.FUEL;
import static dev.backblast.arena.Arena.GROUNDED;
import static dev.backblast.arena.Arena.HALF_HEIGHT;
import static dev.backblast.arena.Arena.HALF_WIDTH;
import static dev.backblast.arena.Arena.JET;
import static dev.backblast.arena.Arena.JUMP;
import static dev.backblast.arena.Arena.RUN;
import static dev.backblast.arena.Arena.VX;
import static dev.backblast.arena.Arena.VY;
import static dev.backblast.arena.Arena.X;
import static dev.backblast.arena.Arena.Y;

import dev.backblast.game.Entity;
import dev.backblast.game.Fixed;
import dev.backblast.game.Values;

/** One player's physics for one tick: the same code for the server, for prediction and for extrapolation. */
final class Movement {
    private final Tuning tuning;
    private final ArenaMap map;

    Movement(Tuning tuning, ArenaMap map) {
        this.tuning = tuning;
        this.map = map;
    }

    void step(Entity player, Values input) {
        boolean grounded = player.is(GROUNDED);
        int vx = steer(player.get(VX), input.get(RUN), grounded);
        int vy = player.get(VY) - tuning.gravity();
        if (grounded && map.padUnder(player.x(), player.y() - HALF_HEIGHT)) {
            vy = Math.max(vy, tuning.padSpeed());
        } else if (grounded && input.is(JUMP)) {
            vy = Math.max(vy, 0) + tuning.jumpSpeed();
        }
        if (!input.is(JET)) {
            player.add(FUEL, tuning.fuelRefill());
        } else if (player.get(FUEL) >= tuning.fuelBurn()) {
            player.add(FUEL, -tuning.fuelBurn());
            vy += tuning.jetAcceleration();
        }
        setVelocity(player, vx, vy, tuning.topSpeed());
        slideSideways(player);
        slideVertically(player);
    }

    /** The only way that a player's velocity grows, so that the top speed caps falls and knockback too. */
    static void setVelocity(Entity player, int vx, int vy, int topSpeed) {
        boolean tooFast = (long) vx * vx + (long) vy * vy > (long) topSpeed * topSpeed;
        player.set(VX, tooFast ? Fixed.scale(vx, topSpeed, Fixed.length(vx, vy)) : vx);
        player.set(VY, tooFast ? Fixed.scale(vy, topSpeed, Fixed.length(vx, vy)) : vy);
    }

    private int steer(int vx, int run, boolean grounded) {
        int wanted = run * tuning.runSpeed();
        if (run != 0 && vx * run < tuning.runSpeed()) {
            return Fixed.approach(vx, wanted, grounded ? tuning.groundAcceleration() : tuning.airAcceleration());
        }
        // The air takes no speed away, which is what makes a rocket jump carry.
        return grounded ? Fixed.approach(vx, wanted, tuning.friction()) : vx;
    }

    private void slideSideways(Entity player) {
        int x = player.x();
        int y = player.y();
        int wanted = x + tuning.step(player.get(VX));
        int reached = Math.max(HALF_WIDTH, Math.min(map.width() - HALF_WIDTH, wanted));
        for (Box box : map.obstacles()) {
            if (y > box.bottom() && y < box.top()) {
                reached = stop(x, reached, box.left(), box.right());
            }
        }
        player.set(X, reached);
        if (reached != wanted) {
            player.set(VX, 0);
        }
    }

    private void slideVertically(Entity player) {
        int x = player.x();
        int y = player.y();
        int vy = player.get(VY);
        // A fall too slow for a whole millimetre must still find the ground.
        int wanted = y + (vy < 0 ? Math.min(-1, tuning.step(vy)) : tuning.step(vy));
        int reached = Math.max(HALF_HEIGHT, Math.min(map.height() - HALF_HEIGHT, wanted));
        for (Box box : map.obstacles()) {
            if (x > box.left() && x < box.right()) {
                reached = stop(y, reached, box.bottom(), box.top());
            }
        }
        player.set(Y, reached);
        player.set(GROUNDED, reached > wanted);
        if (reached != wanted) {
            player.set(VY, 0);
        }
    }

    /** Cuts a move short at the near side of a span, however far it would have gone. */
    private static int stop(int from, int to, int low, int high) {
        if (from <= low && to > low) {
            return low;
        }
        return from >= high && to < high ? high : to;
    }
}
