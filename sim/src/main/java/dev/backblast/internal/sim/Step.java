package dev.backblast.internal.sim;

import dev.backblast.game.Action;
import dev.backblast.game.Game;
import dev.backblast.game.Surroundings;
import dev.backblast.game.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The part of a tick that can be predicted: every player moves once and performs its actions, and then every
 * predicted entity steps. The server runs it on a room, and each rollback context on what the client predicts, so the two
 * cannot drift apart.
 *
 * <p>Players move on copies, which replace them only when all have moved. Whatever a move looks at is therefore as it
 * was before the tick. Actions are simultaneous too: they go in rounds, in which every player's next one is judged and
 * performed before the rules hear of any. A step holds nothing from one run to the next, so one serves all the rooms of
 * a thread.
 */
public final class Step {
    /** Those who play a step, numbered from zero. */
    public interface Cast {
        int size();

        /** The row of a player, or null for one who only watches. */
        @Nullable
        Row row(int player);

        /** Writes this tick's input over the last, or returns false if the player is not to move. */
        boolean nextInput(int player, Tuple input);

        /** What a move may look at. {@code moving} is the copy that it is made on. */
        Surroundings surroundings(int player, Row moving);

        /** The next action that the game and the limiter allow on this tick, or null when there are no more. */
        @Nullable
        Shot nextShot(int player);

        /** Makes the entities that a shot launches. */
        Launcher.Maker maker(int player, Shot shot);

        /** The inputs are in and nothing has moved. In a game with entities that step, this is the room that they see. */
        default void noteRoom() {}

        /** The entities that step, those that this tick has launched included. */
        List<Row> entities();

        /** What their steps may look at: the room as it was noted, and the players as they are now. */
        FrameSurroundings afterActions();

        /** The predicted part of an action is done. This is where the server's rules do theirs. */
        default void performed(int player, Shot shot) {}

        /** A lot that a player has drawn for this tick. The rules hear of a round's actions in the order of these. */
        default long lot(int player) {
            return 0;
        }
    }

    /**
     * One use of an action.
     *
     * @param counter the action's shot counter after it, by which its client knows what it has launched
     * @param input the input that carried it
     * @param lagTicks the head start that it is granted
     * @param seen makes the room as its player saw it, or is null if that is the room as it is now
     */
    public record Shot(
            Action action,
            int counter,
            Values input,
            int lagTicks,
            @Nullable Supplier<Surroundings> seen) {}

    private record Act(int player, Shot shot, long lot) {}

    private final LoadedGame game;
    private final Game played;
    private final List<Act> acting = new ArrayList<>();
    private Row[] copies = {};
    private boolean[] moves = {};

    public Step(LoadedGame game) {
        this(game, game.game());
    }

    /** For a check that stands between the step and the game, to watch each call. */
    public Step(LoadedGame game, Game played) {
        this.game = game;
        this.played = played;
    }

    public LoadedGame game() {
        return game;
    }

    public void run(Cast cast) {
        int size = cast.size();
        makeRoomFor(size);
        for (int player = 0; player < size; player++) {
            takeInput(cast, player);
        }
        boolean steps = game.layout().steps();
        if (steps) {
            cast.noteRoom();
        }
        for (int player = 0; player < size; player++) {
            if (moves[player]) {
                copies[player].loadAllButInput(rowOf(cast, player));
                copies[player].move(played, cast.surroundings(player, copies[player]));
            }
        }
        for (int player = 0; player < size; player++) {
            if (moves[player]) {
                rowOf(cast, player).moveTo(copies[player]);
            }
        }
        acting.clear();
        for (int player = 0; player < size; player++) {
            perform(cast, player);
        }
        while (!acting.isEmpty()) {
            finishRound(cast);
        }
        if (steps) {
            FrameSurroundings around = cast.afterActions();
            cast.entities().forEach(entity -> entity.step(played, around.seenFrom(entity)));
        }
    }

    /** All inputs come before any copy is made, since a filler's mind is part of the rules and may change the room. */
    private void takeInput(Cast cast, int player) {
        Row row = cast.row(player);
        if (row != null) {
            copies[player].loadInput(row);
        }
        moves[player] = cast.nextInput(player, copies[player].input()) && row != null;
    }

    private void perform(Cast cast, int player) {
        Shot shot = cast.nextShot(player);
        if (shot != null) {
            // One whom an earlier round has respawned still acts, but not at the cost of its new life.
            Row row = rowOf(cast, player);
            Row actor = Layout.continues(copies[player].lives(), row.lives()) ? row : copies[player];
            actor.perform(played, shot.action(), shot.input());
            actor.launch(played, shot.action(), shot.input(), cast.maker(player, shot));
            acting.add(new Act(player, shot, cast.lot(player)));
        }
    }

    /** Has the rules hear of a round's actions in an order that favours nobody, and starts the next round. */
    private void finishRound(Cast cast) {
        int count = acting.size();
        acting.sort(Comparator.comparingLong(Act::lot));
        for (int i = 0; i < count; i++) {
            cast.performed(acting.get(i).player, acting.get(i).shot);
        }
        for (int i = 0; i < count; i++) {
            perform(cast, acting.get(i).player);
        }
        acting.subList(0, count).clear();
    }

    private void makeRoomFor(int size) {
        if (copies.length < size) {
            copies = new Row[size];
            Arrays.setAll(copies, unused -> new Row(game.layout()));
            moves = new boolean[size];
        }
    }

    private static Row rowOf(Cast cast, int player) {
        return Objects.requireNonNull(cast.row(player));
    }
}
