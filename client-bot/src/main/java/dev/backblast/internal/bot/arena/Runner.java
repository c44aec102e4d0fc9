package dev.backblast.internal.bot.arena;

import dev.backblast.arena.Arena;
import dev.backblast.bot.Behavior;
import dev.backblast.client.Controls;
import dev.backblast.client.Scene;
import java.util.random.RandomGenerator;

/** Keeps moving, jumping, flying and turning, and never fires. */
final class Runner implements Behavior {
    private final RandomGenerator random;
    private int ticksLeft;
    private int turn;

    Runner(RandomGenerator random) {
        this.random = random;
    }

    @Override
    public void act(Scene scene, Controls controls) {
        if (--ticksLeft <= 0) {
            ticksLeft = 10 + random.nextInt(50);
            turn = random.nextInt(25) - 12;
            controls.set(Arena.RUN, random.nextBoolean() ? 1 : -1);
            controls.set(Arena.JUMP, random.nextInt(3) == 0);
            controls.set(Arena.JET, random.nextInt(3) == 0);
        } else if (scene.self().get(Arena.VX) == 0 && ticksLeft % 8 == 0) {
            controls.set(Arena.RUN, -controls.get(Arena.RUN));
        }
        controls.add(Arena.AIM, turn);
    }
}
