package dev.backblast.internal.sim;

import dev.backblast.game.Action;
import dev.backblast.game.Entity;
import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.game.Game;
import dev.backblast.game.Kind;
import dev.backblast.game.Surroundings;
import dev.backblast.game.Values;
import java.time.Duration;
import java.util.List;
import java.util.Objects;

/** One entity's integers, laid out as {@link Layout} says, behind the checks of the game API. */
public final class Row implements Entity {
    private final Layout layout;
    private final int[] values;
    private final Tuple input;
    private Kind kind;
    private boolean predicting;
    private boolean stepping;
    private boolean gone;
    private long moves;

    /** A player with its initial values. */
    public Row(Layout layout) {
        this.layout = layout;
        this.values = new int[layout.width()];
        this.input = new Tuple(layout.schema().input(), values, layout.inputColumn());
        this.kind = layout.schema().player();
        layout.reset(Layout.PLAYER, values, 0);
    }

    /** An entity with its initial values. */
    public Row(Layout layout, int code, int id) {
        this(layout);
        reset(code, id);
    }

    public void reset(int code, int id) {
        layout.reset(code, values, 0);
        values[Layout.ID] = id;
        kindChanged();
    }

    /** The code of its kind. */
    public int code() {
        return values[Layout.KIND];
    }

    /** The integers themselves. After changing the kind in them, call {@link #kindChanged}. */
    public int[] values() {
        return values;
    }

    public void kindChanged() {
        kind = layout.kind(values[Layout.KIND]);
    }

    public void load(int[] rows, int at) {
        System.arraycopy(rows, at, values, 0, values.length);
        kindChanged();
    }

    void loadInput(Row player) {
        input.load(player.values, layout.inputColumn());
    }

    /** Becomes another player's row, but keeps its own input. */
    void loadAllButInput(Row player) {
        System.arraycopy(player.values, 0, values, 0, layout.inputColumn());
    }

    /** Takes the result of a move that was made on a copy. */
    void moveTo(Row moved) {
        moves++;
        System.arraycopy(moved.values, 0, values, 0, values.length);
    }

    public Row copy() {
        Row copy = new Row(layout);
        copy.load(values, 0);
        return copy;
    }

    /** Its entity has left the room. Only its id and kind may still be asked for. */
    public void retire() {
        gone = true;
    }

    /** Throws if the rules use an entity that they have kept beyond its end. */
    public Row requirePresent() {
        if (gone) {
            throw new IllegalStateException(this + " was used after it had left the room;"
                    + " keep an entity's id rather than the object, and look it up with World.find");
        }
        return this;
    }

    /** A player's input, which lives inside its row. */
    public Tuple input() {
        return input;
    }

    /** How often the player has been moved, which shows whether anybody gets more steps than there are ticks. */
    public long moves() {
        return moves;
    }

    /** Steps a player by one tick with the input in its row. The one way in to {@link Game#move}, for both sides. */
    public void move(Game game, Surroundings around) {
        moves++;
        if (alive()) {
            predicting = true;
            game.move(this, input, around);
            predicting = false;
        }
    }

    /** Whether the game lets the player start an action. Whether it lives is for the caller to say. */
    public boolean allows(Game game, Action action) {
        predicting = true;
        boolean allowed = game.allows(this, action);
        predicting = false;
        return allowed;
    }

    /** The cooldown that an action would start now, as the game gives it. */
    public Duration cooldown(Game game, Action action) {
        predicting = true;
        Duration cooldown = game.cooldown(this, action);
        predicting = false;
        return Objects.requireNonNull(cooldown, "Game.cooldown returned null");
    }

    /** Runs the predicted part of an action. */
    public void perform(Game game, Action action, Values carrier) {
        predicting = true;
        game.perform(this, action, carrier);
        predicting = false;
    }

    /** Makes the entities of an action, each by {@code maker} from its kind's code and its place in the launch. */
    public List<Row> launch(Game game, Action action, Values carrier, Launcher.Maker maker) {
        Launcher launcher = new Launcher(layout, maker);
        predicting = true;
        game.launch(this, action, carrier, launcher);
        predicting = false;
        return launcher.finish();
    }

    /** Steps a predicted entity by one tick. */
    public void step(Game game, Surroundings around) {
        if (alive()) {
            predicting = true;
            stepping = true;
            game.step(this, around);
            stepping = false;
            predicting = false;
        }
    }

    /** While this is on, it refuses what clients could not predict. */
    void setPredicting(boolean on) {
        predicting = on;
    }

    /** Counts its deaths and respawns. */
    public int lives() {
        return Layout.lives(values[Layout.LIFE]);
    }

    @Override
    public int get(Field field) {
        requirePresent();
        return values[field.kind() == kind ? column(field) : layout.column(values[Layout.KIND], field)];
    }

    @Override
    public void set(Field field, int value) {
        requirePresent();
        values[column(field)] = field.check(value);
    }

    @Override
    public int id() {
        return values[Layout.ID];
    }

    @Override
    public Kind kind() {
        return kind;
    }

    @Override
    public boolean alive() {
        requirePresent();
        return Layout.alive(values[Layout.LIFE]);
    }

    @Override
    public int x() {
        requirePresent();
        return values[Layout.X];
    }

    @Override
    public int y() {
        requirePresent();
        return values[Layout.Y];
    }

    @Override
    public void kill() {
        require(!predicting || stepping, "move, perform and launch cannot kill");
        advanceLife(alive() ? 1 : 0);
    }

    @Override
    public void respawn() {
        require(!predicting, "nothing that is predicted can respawn");
        advanceLife(alive() ? 2 : 1);
    }

    @Override
    public void teleport() {
        requirePresent();
        values[Layout.LIFE] = (values[Layout.LIFE] + (1 << Layout.LIVES_BITS)) & ((1 << Layout.LIFE_BITS) - 1);
    }

    @Override
    public String toString() {
        // A copy, since during a move this one hides its server-only fields.
        return gone ? kind + "#" + id() : describe(copy());
    }

    public static String describe(EntityView entity) {
        return entity.kind() + "#" + entity.id() + (entity.alive() ? "" : " (dead)")
                + Tuple.describe(entity.kind(), entity);
    }

    static IllegalStateException unpredictable(Field field) {
        return new IllegalStateException("move, allows, cooldown, perform, launch or step used " + field
                + ", which is server-only: clients lack it, so they could not predict");
    }

    private static void require(boolean allowed, String rule) {
        if (!allowed) {
            throw new IllegalStateException("life and death are for Rules; " + rule);
        }
    }

    private void advanceLife(int by) {
        values[Layout.LIFE] += Layout.lives(lives() + by) - lives();
    }

    private int column(Field field) {
        if (field.kind() != kind) {
            throw Tuple.foreign(field, kind);
        }
        if (predicting && field.visibility() == Field.Visibility.SERVER) {
            throw unpredictable(field);
        } else if (stepping && field.visibility() == Field.Visibility.ALLIES && layout.isPredictedByAll(code())) {
            throw new IllegalStateException("step used " + field + ", which is for allies: everyone predicts a " + kind
                    + ", and others lack it");
        }
        return Layout.FIELDS + field.index();
    }
}
