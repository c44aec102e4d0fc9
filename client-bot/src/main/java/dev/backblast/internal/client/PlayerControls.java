package dev.backblast.internal.client;

import dev.backblast.client.Controls;
import dev.backblast.game.Action;
import dev.backblast.game.Field;
import dev.backblast.game.Kind;
import dev.backblast.internal.message.InputRing;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Row;
import dev.backblast.internal.sim.StrictRateLimiter;
import dev.backblast.internal.sim.Tuple;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The input that the next tick will take, and the strict limiters that guard its actions. */
final class PlayerControls implements Controls {
    private final List<Action> actions;
    private final Tuple held;
    private final Tuple taken;
    private final List<Field> flags;
    private final StrictRateLimiter[] limiters;
    private final InputClock clock;
    private final Predicate<Action> allowed;
    private int triggered;
    private int tapped;
    private boolean locked;

    PlayerControls(LoadedGame game, InputLimits limits, InputClock clock, Supplier<Row> player) {
        Kind input = game.schema().input();
        this.actions = game.schema().actions();
        this.held = new Tuple(input);

        this.taken = new Tuple(input);
        this.flags = input.fields().stream()
                .filter(field -> field.max() - field.min() == 1)
                .toList();
        this.limiters = actions.stream()
                .map(action -> new StrictRateLimiter(limits.cooldownTicks(game, action)))
                .toArray(StrictRateLimiter[]::new);
        this.clock = clock;
        this.allowed = action -> limits.allows(game, player.get(), action);
    }

    @Override
    public int get(Field field) {
        return held.get(field);
    }

    @Override
    public void set(Field field, int value) {
        held.set(field, value);
    }

    @Override
    public boolean ready(Action action) {
        return limiters[index(action)].ready(clock.next())
                && (triggered >>> index(action) & 1) == 0
                && !locked
                && allowed.test(action);
    }

    @Override
    public boolean trigger(Action action) {
        boolean started = ready(action);
        triggered |= started ? 1 << index(action) : 0;
        return started;
    }

    /** Starts no more actions from now on. */
    void lock() {
        locked = true;
    }

    /** Notes the buttons that are down on a frame without a tick, so that a press shorter than a tick still counts. */
    void keepTaps() {
        for (int i = 0; i < flags.size(); i++) {
            tapped |= held.get(flags.get(i)) != flags.get(i).initial() ? 1 << i : 0;
        }
    }

    /** Puts the present input in the ring under the clock's next number. */
    void commit(InputRing ring) {
        ring.put(clock.next(), tapped == 0 ? held : withTaps(), triggered);
        // A cooldown runs from the input that carries the action, which after a resync is a later one than was meant.
        for (; triggered != 0; triggered &= triggered - 1) {
            limiters[Integer.numberOfTrailingZeros(triggered)].tryAcquire(clock.next());
        }
        tapped = 0;
    }

    /** Puts in what the server plays for a silent client. */
    void commitNeutral(InputRing ring) {
        ring.get(clock.next() - 1, taken);
        taken.neutralize();
        ring.put(clock.next(), taken, 0);
    }

    private Tuple withTaps() {
        taken.copy(held);
        for (int i = 0; i < flags.size(); i++) {
            Field flag = flags.get(i);
            if ((tapped >>> i & 1) != 0) {
                taken.set(flag, flag.min() + flag.max() - flag.initial());
            }
        }
        return taken;
    }

    private int index(Action action) {
        int index = actions.indexOf(action);
        if (index < 0) {
            throw new IllegalArgumentException("action '" + action + "' is not in the schema");
        }
        return index;
    }
}
