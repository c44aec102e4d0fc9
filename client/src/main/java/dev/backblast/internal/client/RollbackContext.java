package dev.backblast.internal.client;

import dev.backblast.game.Surroundings;
import dev.backblast.internal.message.InputRing;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Patience;
import dev.backblast.internal.sim.Row;
import dev.backblast.internal.sim.Step;
import dev.backblast.internal.sim.Tuple;
import org.jspecify.annotations.Nullable;

/**
 * One simulation of what the client predicts, which the server's own {@link Step} advances by the client's inputs. It takes
 * the shots in order as the server will, so one that the server has yet to carry out is still predicted, only later.
 */
final class RollbackContext implements Step.Cast {
    /** The best guess at what the server will show to the move of an input. */
    interface Outlook {
        Surroundings of(long inputNumber, Row moving);
    }

    private final Step step;
    private final LoadedGame game;
    private final InputRing inputs;
    private final ShotLedger shots;
    private final Outlook outlook;
    private final Row self;
    private final Patience patience;

    private long inputNumber;

    /** The key of the last shot that was performed or found void. */
    private long lastShot = Long.MIN_VALUE;

    RollbackContext(Step step, InputRing inputs, ShotLedger shots, Outlook outlook) {
        this.step = step;
        this.game = step.game();
        this.inputs = inputs;
        this.shots = shots;
        this.outlook = outlook;
        this.self = new Row(game.layout());
        this.patience = new Patience(game.tickRate());
    }

    Row self() {
        return self;
    }

    boolean hasDealtWith(OwnShot shot) {
        return shot.key() <= lastShot;
    }

    /** Starts from the server's row, which shows none of the open shots. */
    void load(int[] row) {
        self.load(row, 0);
        lastShot = Long.MIN_VALUE;
        patience.copy(shots.patience());
    }

    void copy(RollbackContext other) {
        self.load(other.self.values(), 0);
        lastShot = other.lastShot;
        patience.copy(other.patience);
    }

    /** Simulates the tick of an input that is in the ring. */
    void simulate(long number) {
        inputNumber = number;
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
    public Surroundings surroundings(int player, Row moving) {
        return outlook.of(inputNumber, moving);
    }

    @Override
    public Step.@Nullable Shot nextShot(int player) {
        for (OwnShot shot = shots.after(lastShot);
                shot != null && shot.inputNumber <= inputNumber;
                shot = shots.after(lastShot)) {
            if (shot.belongsTo(self) && self.allows(game.game(), shot.action)) {
                lastShot = shot.key();
                patience.carriedOut(shot.inputNumber, inputNumber);
                shot.cooldownParts = game.cooldownParts(self, shot.action);
                return new Step.Shot(shot.action, shot.input, 0, null);
            } else if (shot.belongsTo(self) && patience.waitsFor(shot.inputNumber, inputNumber)) {
                break;
            }
            lastShot = shot.key();
        }
        return null;
    }
}
