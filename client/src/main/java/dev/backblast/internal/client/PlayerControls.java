package dev.backblast.internal.client;

import dev.backblast.client.Controls;
import dev.backblast.game.Action;
import dev.backblast.game.Field;
import dev.backblast.game.Kind;
import dev.backblast.game.MutableValues;
import dev.backblast.internal.message.InputRing;
import dev.backblast.internal.message.SceneClaim;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Row;
import dev.backblast.internal.sim.StrictRateLimiter;
import dev.backblast.internal.sim.Tuple;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The input that the next tick will take, and the strict limiters that guard its actions. */
final class PlayerControls implements Controls {
    /** An action that was triggered, with the input as it was then. It waits for the tick on which its cooldown ends. */
    private record Triggered(int action, Tuple input, SceneClaim scene, long frame) {}

    private final List<Action> actions;
    private final Tuple held;
    private final Tuple taken;
    private final List<Field> flags;
    private final StrictRateLimiter[] limiters;
    private final InputClock clock;
    private final Predicate<Action> allowed;
    private final IntFunction<SceneClaim> onTrigger;
    private final CommandSender commands;

    /** One for each action at most. */
    private final List<Triggered> waiting = new ArrayList<>();

    private long frame;

    /** The newest input that the next frame's update is expected to make. */
    private long horizon;

    private int tapped;
    private boolean locked;

    /** {@code onTrigger} hears of each action that starts, and answers with what is being drawn. */
    PlayerControls(
            LoadedGame game,
            InputLimits limits,
            InputClock clock,
            Supplier<Row> player,
            IntFunction<SceneClaim> onTrigger,
            CommandSender commands) {
        this.commands = commands;
        Kind input = game.schema().input();
        this.actions = game.schema().actions();
        this.held = new Tuple(input);
        this.taken = new Tuple(input);
        this.flags = input.fields().stream()
                .filter(field -> field.max() - field.min() == 1 && !field.isSticky())
                .collect(Collectors.toList());
        this.limiters = actions.stream()
                .map(action -> new StrictRateLimiter(limits.cooldownTicks(game, action)))
                .toArray(StrictRateLimiter[]::new);
        this.clock = clock;
        this.allowed = action -> limits.allows(game, player.get(), action);
        this.onTrigger = onTrigger;
    }

    @Override
    public int get(Field field) {
        return held.get(field);
    }

    /** A shot keeps the aim that it was triggered with, but takes the rest of its own frame's input. */
    @Override
    public void set(Field field, int value) {
        held.set(field, value);
        for (int i = 0; i < waiting.size(); i++) {
            if (waiting.get(i).frame == frame && !field.isSticky()) {
                waiting.get(i).input.set(field, value);
            }
        }
    }

    @Override
    public boolean ready(Action action) {
        int index = index(action);
        for (int i = 0; i < waiting.size(); i++) {
            if (waiting.get(i).action == index) {
                return false;
            }
        }
        return limiters[index].ready(Math.max(clock.next(), horizon)) && !locked && allowed.test(action);
    }

    @Override
    public boolean trigger(Action action) {
        boolean started = ready(action);
        if (started) {
            Tuple input = new Tuple(held.kind());
            input.copy(held);
            waiting.add(new Triggered(index(action), input, onTrigger.apply(index(action)), frame));
        }
        return started;
    }

    @Override
    public MutableValues send(Kind command) {
        return commands.start(command);
    }

    @Override
    public boolean canSend(Kind command) {
        return commands.hasRoom(command);
    }

    /** Starts no more actions from now on. */
    void lock() {
        locked = true;
    }

    /**
     * Ends a frame's input. An action whose cooldown ends by the input {@code newHorizon} may start on the next frame,
     * or else a slow frame rate would slow a fast weapon.
     */
    void endFrame(long newHorizon) {
        frame++;
        horizon = newHorizon;
    }

    /** Notes the buttons that are down while no tick takes them, so that a press shorter than a tick still counts. */
    void keepTaps() {
        keepDown(held);
    }

    /** Puts the present input in the ring under the clock's next number. */
    void commit(InputRing ring, InputSender sender) {
        int actionMask = 0;
        taken.copy(held);
        for (int i = 0; i < waiting.size(); i++) {
            Triggered shot = waiting.get(i);
            // A shot with another input than the first's goes with the next tick. A cooldown runs from the input that
            // carries the action, which after a resync is a later one than was meant.
            if ((actionMask == 0 || shot.input.sameValues(taken)) && limiters[shot.action].tryAcquire(clock.next())) {
                actionMask |= 1 << shot.action;
                taken.copy(shot.input);
                sender.shotTaken(clock.next(), shot.action, shot.scene);
                waiting.remove(i--);
                keepTaps();
            }
        }
        // A waiting shot's buttons stay down until it goes, or its tick would press them a second time.
        for (int i = 0; actionMask == 0 && i < waiting.size(); i++) {
            keepDown(waiting.get(i).input);
        }
        for (int i = 0; tapped != 0; i++, tapped >>>= 1) {
            if ((tapped & 1) != 0) {
                taken.set(
                        flags.get(i),
                        flags.get(i).min() + flags.get(i).max() - flags.get(i).initial());
            }
        }
        ring.put(clock.next(), taken, actionMask);
    }

    /** Puts in what the server plays for a silent client. */
    void commitNeutral(InputRing ring) {
        ring.get(clock.next() - 1, taken);
        taken.neutralize();
        ring.put(clock.next(), taken, 0);
    }

    private void keepDown(Tuple input) {
        for (int i = 0; i < flags.size(); i++) {
            tapped |= input.get(flags.get(i)) != flags.get(i).initial() ? 1 << i : 0;
        }
    }

    private int index(Action action) {
        int index = actions.indexOf(action);
        if (index < 0) {
            throw new IllegalArgumentException("action '" + action + "' is not in the schema");
        }
        return index;
    }
}
