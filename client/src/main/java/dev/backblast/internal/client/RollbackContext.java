package dev.backblast.internal.client;

import dev.backblast.game.Surroundings;
import dev.backblast.internal.message.InputRing;
import dev.backblast.internal.sim.FrameSurroundings;
import dev.backblast.internal.sim.Launcher;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.Row;
import dev.backblast.internal.sim.Step;
import dev.backblast.internal.sim.Tuple;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One simulation of all that the client predicts, which the server's own {@link Step} advances. The own player plays the
 * client's inputs and shots. Any other repeats its last input and does nothing else, so nothing is launched on a guess.
 */
final class RollbackContext implements Step.Cast {
    private final Step step;
    private final InputRing inputs;
    private final Roster roster;
    private final Outlook outlook;
    private final ShotCursor shots;

    /** Whether this is the secondary context. Only that one launches, and the primary takes its entities over. */
    private final boolean trusted;

    // The rows of the tick that is being simulated. The own player's comes first.
    private final List<Row> players = new ArrayList<>();
    private final List<Row> entities = new ArrayList<>();

    /** The players, and copies of the other entities from before the tick. */
    private final List<Row> shown = new ArrayList<>();

    private long inputNumber;
    private @Nullable FrameSurroundings around;
    private @Nullable OwnShot shot;

    RollbackContext(Step step, InputRing inputs, Roster roster, Outlook outlook, ShotCursor shots, boolean trusted) {
        this.step = step;
        this.inputs = inputs;
        this.roster = roster;
        this.outlook = outlook;
        this.shots = shots;
        this.trusted = trusted;
        gather();
    }

    ShotCursor shots() {
        return shots;
    }

    /** Simulates the tick of an input that is in the ring. */
    void simulate(long number) {
        inputNumber = number;
        if (outlook.predictsOthers()) {
            gather();
        }
        around = outlook.forMoves(number, shown);
        step.run(this);
    }

    /** Steps an entity that is in no context, as on this one's last tick, but for an input that is yet to come. */
    void lookAhead(Row entity, long number) {
        entity.step(step.game().game(), outlook.forSteps(number, shown).seenFrom(entity));
    }

    @Override
    public int size() {
        return players.size();
    }

    @Override
    public Row row(int player) {
        return players.get(player);
    }

    @Override
    public boolean nextInput(int player, Tuple input) {
        if (player == 0) {
            inputs.get(inputNumber, input);
        }
        return true;
    }

    @Override
    public Surroundings surroundings(int player, Row moving) {
        return Objects.requireNonNull(around).seenFrom(moving);
    }

    @Override
    public Step.@Nullable Shot nextShot(int player) {
        shot = player == 0 ? shots.next(players.get(0), inputNumber) : null;
        return shot == null ? null : new Step.Shot(shot.action, shot.counter, shot.input, 0, null);
    }

    @Override
    public Launcher.Maker maker(int player, Step.Shot unused) {
        OwnShot fired = Objects.requireNonNull(shot);
        boolean kept = trusted && roster.takesLaunchOf(fired);
        // One lambda, since TeaVM's optimizer fails on a choice between two that a game without launches never calls.
        return (code, place) -> {
            if (!kept) {
                return Launcher.discarding(step.game().layout()).make(code, place);
            }
            Row entity = roster.launch(fired, place, code, inputNumber);
            entities.add(entity);
            return entity;
        };
    }

    @Override
    public List<Row> entities() {
        return entities;
    }

    @Override
    public FrameSurroundings afterActions() {
        roster.launchesDone();
        return outlook.forSteps(inputNumber, shown);
    }

    private void gather() {
        players.clear();
        entities.clear();
        shown.clear();
        for (int i = 0; i < roster.all().size(); i++) {
            PredictedEntity entity = roster.all().get(i);
            Row row = trusted ? entity.secondary : entity.primary;
            if (entity.code() == Layout.PLAYER) {
                players.add(row);
                shown.add(row);
            } else if (entity.exists()) {
                entities.add(row);
                shown.add(entity.copyOf(row));
            }
        }
    }
}
