package dev.backblast.internal.client;

import dev.backblast.game.Action;
import dev.backblast.game.Surroundings;
import dev.backblast.internal.message.InputRing;
import dev.backblast.internal.sim.Row;
import dev.backblast.internal.sim.Step;
import dev.backblast.internal.sim.Tuple;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** One simulation of what the client predicts, which the server's own {@link Step} advances by the client's inputs. */
final class RollbackContext implements Step.Cast {
    private final Step step;
    private final InputRing inputs;
    private final LongFunction<Surroundings> surroundingsOfInput;
    private final Row self;
    private long inputNumber;

    /** A bit for each action of that input which is yet to be performed. */
    private int actionsLeft;

    RollbackContext(Step step, InputRing inputs, LongFunction<Surroundings> surroundingsOfInput) {
        this.step = step;
        this.inputs = inputs;
        this.surroundingsOfInput = surroundingsOfInput;
        this.self = new Row(step.game().layout());
    }

    Row self() {
        return self;
    }

    void copy(RollbackContext other) {
        self.load(other.self.values(), 0);
    }

    /** Simulates the tick of an input that is in the ring. */
    void simulate(long number) {
        inputNumber = number;
        actionsLeft = inputs.actionMask(number);
        step.run(this);
    }

    @Override
    public int size() {
        return 1;
    }

    @Override
    public Row row(int player) {
        return self;
    }

    @Override
    public boolean nextInput(int player, Tuple input) {
        inputs.get(inputNumber, input);
        return true;
    }

    @Override
    public Surroundings surroundings(int player) {
        return surroundingsOfInput.apply(inputNumber);
    }

    @Override
    public Step.@Nullable Shot nextShot(int player) {
        while (actionsLeft != 0) {
            Action action = step.game().schema().actions().get(Integer.numberOfTrailingZeros(actionsLeft));
            actionsLeft &= actionsLeft - 1;
            if (self.allows(step.game().game(), action)) {
                return new Step.Shot(action, self.input(), 0, null);
            }
        }
        return null;
    }
}
