package dev.backblast.testkit;

import dev.backblast.bot.Behavior;
import dev.backblast.client.Controls;
import dev.backblast.client.Scene;
import dev.backblast.game.Action;
import dev.backblast.game.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Inputs written out frame by frame, for one bot. Fields keep their values between steps and after the last.
 *
 * <pre>{@code
 * new Script().set(RUN, 1).pause(30).set(JUMP, 1).trigger(FIRE).pause(1).set(JUMP, 0)
 * }</pre>
 */
public final class Script implements Behavior {
    private record Step(long tick, Consumer<Controls> change) {}

    /** The actions of the present tick, which take all of its input. */
    private final List<Action> triggers = new ArrayList<>();

    private final ArrayDeque<Step> steps = new ArrayDeque<>();
    private long length;
    private long played;

    public Script() {}

    public Script set(Field field, int value) {
        field.check(value);
        steps.addLast(new Step(length, controls -> controls.set(field, value)));
        return this;
    }

    /** Taps an action. As for a person, nothing happens if the player is dead or the cooldown is not over. */
    public Script trigger(Action action) {
        steps.addLast(new Step(length, controls -> triggers.add(action)));
        return this;
    }

    /** Lets ticks pass before the next step: frames, if the bot has a frame rate of its own. */
    public Script pause(int ticks) {
        if (ticks < 0) {
            throw new IllegalArgumentException("a script cannot pause for " + ticks + " ticks");
        }
        length += ticks;
        return this;
    }

    /** Whether every step and pause has been played. */
    public boolean finished() {
        return played > length;
    }

    @Override
    public void act(Scene scene, Controls controls) {
        while (!steps.isEmpty() && steps.getFirst().tick <= played) {
            steps.removeFirst().change.accept(controls);
        }
        triggers.forEach(controls::trigger);
        triggers.clear();
        played++;
    }
}
