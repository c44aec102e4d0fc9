package dev.backblast.internal.client;

import dev.backblast.game.Field;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.FrameSurroundings;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Row;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Another player's movement may depend on fields that only it is sent, such as fuel. Each is given whichever of its
 * initial value and the ends of its range best explains the way from the sample before.
 */
final class HiddenFields {
    /** The misfit of values that the game never lets its fields have, so that its {@code move} throws. */
    private static final double IMPOSSIBLE = Double.POSITIVE_INFINITY;

    private final LoadedGame game;
    private final SnapshotHistory history;
    private final FrameSurroundings around;
    private final List<Field> hidden;

    HiddenFields(LoadedGame game, SnapshotHistory history) {
        this.game = game;
        this.history = history;
        around = FrameSurroundings.forClient(game.layout());
        hidden = game.schema().player().fields().stream()
                .filter(field ->
                        field.visibility() == Field.Visibility.OWNER || field.visibility() == Field.Visibility.ALLIES)
                .filter(field -> !field.isScore())
                .collect(Collectors.toList());
    }

    /** Fills them in, in a copy of the player in a sample's slot. */
    void guess(Row player, Frame sample, int slot) {
        if (hidden.isEmpty()) {
            return;
        }
        Frame earlier = history.sample(slot, history.indexAt((double) sample.tick()) - 1, -1);
        Frame before = earlier != null
                        && earlier.id(slot) == sample.id(slot)
                        && sample.tick() - earlier.tick() <= game.extrapolationTicks()
                ? earlier
                : sample;
        double best = misfit(player, before, sample, slot);
        for (int i = 0; i < hidden.size() && best > 0; i++) {
            Field field = hidden.get(i);
            // An ally's field may be the true one, so it stays unless the game cannot move the player.
            if (best == IMPOSSIBLE || field.visibility() == Field.Visibility.OWNER) {
                for (int candidate : new int[] {field.min(), field.max()}) {
                    int kept = player.get(field);
                    player.set(field, candidate);
                    double misfit = misfit(player, before, sample, slot);
                    player.set(field, misfit < best || best == IMPOSSIBLE ? candidate : kept);
                    best = Math.min(best, misfit);
                }
            }
        }
    }

    /**
     * How far from the sample the player ends, when moved from the one before with the guessed fields and input. With none
     * before, it is enough that it can be moved.
     */
    private double misfit(Row player, Frame before, Frame sample, int slot) {
        Row trial = new Row(game.layout());
        trial.load(before.rows(), before.at(slot));
        trial.input().copy(player.input());
        hidden.forEach(field -> trial.set(field, player.get(field)));
        try {
            for (long tick = before.tick(); tick < Math.max(sample.tick(), before.tick() + 1); tick++) {
                trial.move(game.game(), around.of(before, slot, trial, tick + 1));
            }
        } catch (Exception impossibleState) {
            return IMPOSSIBLE;
        }
        return before == sample ? 0 : game.layout().distance(trial.values(), player.values());
    }
}
