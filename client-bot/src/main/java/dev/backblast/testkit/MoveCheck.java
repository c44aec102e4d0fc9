package dev.backblast.testkit;

import dev.backblast.game.Action;
import dev.backblast.game.Entity;
import dev.backblast.game.Field;
import dev.backblast.game.Game;
import dev.backblast.game.Rules;
import dev.backblast.game.Schema;
import dev.backblast.game.Values;
import dev.backblast.game.World;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.ManualInput;
import dev.backblast.internal.sim.RoomWorld;
import dev.backblast.internal.sim.Row;
import dev.backblast.internal.sim.Tuple;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Records every step that a room's players take under the real rules, then takes each again as a client would: later,
 * in another order, on another instance of the game, and without the server-only fields.
 */
final class MoveCheck {
    private static final int MAX_PLAYERS = 6;
    private static final int SECONDS = 30;

    private record Step(Row before, @Nullable Action action, Row after) {}

    private final LoadedGame server;
    private final LoadedGame client;
    private final long seed;
    private final SplittableRandom random;
    private final List<Step> steps = new ArrayList<>();

    MoveCheck(LoadedGame server, LoadedGame client, long seed) {
        this.server = server;
        this.client = client;
        this.seed = seed;
        this.random = new SplittableRandom(seed);
    }

    void run(int roomSize) {
        try {
            play(Math.min(roomSize, MAX_PLAYERS));
            Collections.reverse(steps);
            steps.forEach(this::repeatAsClient);
        } catch (IllegalArgumentException | IllegalStateException e) {
            throw new AssertionError(e.getMessage() + " (seed " + seed + ")", e);
        }
    }

    private void play(int count) {
        RoomWorld world = new RoomWorld(
                new RecordingGame(server.game()),
                server.layout(),
                count,
                Wire.FIRST_TICK,
                random.split(),
                (event, at) -> {});
        List<ManualInput> players =
                Stream.generate(() -> new ManualInput(world)).limit(count).toList();
        for (int tick = 0; tick < SECONDS * server.tickRate(); tick++) {
            for (ManualInput player : players) {
                fiddle(player.player().input());
                for (Action action : server.schema().actions()) {
                    if (tick % server.cooldownTicks(action) == 0) {
                        player.trigger(action, 0);
                    }
                }
            }
            world.step();
        }
    }

    private void fiddle(Tuple input) {
        for (Field field : input.kind().fields()) {
            if (random.nextInt(20) == 0) {
                input.set(field, field.min() + random.nextInt(field.max() - field.min() + 1));
            }
        }
    }

    private void repeatAsClient(Step step) {
        Row first = asClient(step);
        Row second = asClient(step);
        for (Field field : server.schema().player().fields()) {
            int column = Layout.FIELDS + field.index();
            int expected = step.after.values()[column];
            if (first.values()[column] != expected || second.values()[column] != expected) {
                String cause = first.values()[column] != second.values()[column]
                        ? "is not deterministic, or keeps state outside the player's fields"
                        : "is not deterministic, or reads state that clients lack";
                throw new AssertionError((step.action == null ? "move " : "perform(" + step.action + ") ") + cause
                        + ": "
                        + field + " became " + expected + " on the server, and " + first.values()[column] + " then "
                        + second.values()[column] + " on a client, from " + step.before + " with " + step.before.input()
                        + " (seed " + seed + ")");
            }
        }
    }

    private Row asClient(Step step) {
        Row row = new Row(client.layout());
        row.load(step.before.values(), 0);
        if (step.action == null) {
            row.move(client.game());
        } else {
            row.perform(
                    client.game(),
                    client.schema().actions().get(server.schema().actions().indexOf(step.action)),
                    row.input());
        }
        return row;
    }

    /** The server's game, which notes the player before and after each call that a client would repeat. */
    private final class RecordingGame implements Game {
        private final Game game;

        RecordingGame(Game game) {
            this.game = game;
        }

        @Override
        public Schema schema() {
            return game.schema();
        }

        @Override
        public void move(Entity player, Values input) {
            record((Row) player, null, () -> game.move(player, input));
        }

        @Override
        public void perform(Entity player, Action action, Values input) {
            record((Row) player, action, () -> game.perform(player, action, input));
        }

        @Override
        public Rules rules(World world) {
            return game.rules(world);
        }

        private void record(Row player, @Nullable Action action, Runnable call) {
            Row before = player.copy();
            call.run();
            steps.add(new Step(before, action, player.copy()));
        }
    }
}
