package dev.backblast.testkit;

import dev.backblast.game.Action;
import dev.backblast.game.Entity;
import dev.backblast.game.Field;
import dev.backblast.game.Game;
import dev.backblast.game.Rules;
import dev.backblast.game.Schema;
import dev.backblast.game.Sight;
import dev.backblast.game.Surroundings;
import dev.backblast.game.Values;
import dev.backblast.game.World;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.server.core.world.ManualInput;
import dev.backblast.internal.server.core.world.RoomHost;
import dev.backblast.internal.server.core.world.RoomWorld;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.FrameSurroundings;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Row;
import dev.backblast.internal.sim.Step;
import dev.backblast.internal.sim.Ticks;
import dev.backblast.internal.sim.Tuple;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

    /** A move has what it was shown, and an action its cooldown. */
    private record Call(
            Row before,
            @Nullable Action action,
            long cooldownParts,
            @Nullable Shown shown,
            Row after) {}

    /** The room before a tick, and how one player saw each entity in it, by id. */
    private record Shown(Frame room, int slot, Map<Integer, Sight> sights) {}

    private final LoadedGame server;
    private final LoadedGame client;
    private final long seed;
    private final SplittableRandom random;
    private final List<Call> calls = new ArrayList<>();
    private Frame room;

    MoveCheck(LoadedGame server, LoadedGame client, long seed) {
        this.server = server;
        this.client = client;
        this.seed = seed;
        this.room = new Frame(server.layout());
        this.random = new SplittableRandom(seed);
    }

    void run(int roomSize) {
        try {
            play(Math.min(roomSize, MAX_PLAYERS));
            if (calls.isEmpty()) {
                throw new AssertionError("no player was ever alive, so nothing was checked (seed " + seed + ")");
            }
            Collections.reverse(calls);
            calls.forEach(this::repeatAsClient);
        } catch (Exception e) {
            throw new AssertionError(e + " (seed " + seed + ")", e);
        }
    }

    private void play(int count) {
        RecordingGame recording = new RecordingGame(server.game());
        RoomWorld world =
                new RoomWorld(new Step(server, recording), count, Wire.FIRST_TICK, random.split(), new RoomHost() {});
        recording.world = world;
        List<ManualInput> players =
                Stream.generate(() -> new ManualInput(world)).limit(count).toList();
        for (int tick = 0; tick < SECONDS * server.tickRate(); tick++) {
            for (ManualInput player : players) {
                if (!world.players().contains(player.player())) {
                    continue; // The rules have kicked it.
                }
                fiddle(player.player().input());
                for (Action action : server.schema().actions()) {
                    if (player.player().alive()
                            && tick % Ticks.roundedUp(server.cooldownParts(player.player(), action)) == 0) {
                        player.trigger(action, 0);
                    }
                }
            }
            room = new Frame(server.layout());
            world.capture(room);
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

    private void repeatAsClient(Call call) {
        Row first = asClient(call);
        Row second = asClient(call);
        if (first.values()[Layout.LIFE] != call.after.values()[Layout.LIFE]) {
            throw new AssertionError(
                    "only one of the server and a client teleported " + call.before + " (seed " + seed + ")");
        }
        if (call.action != null
                && call.cooldownParts != client.cooldownParts(onClient(call.before), clientAction(call.action))) {
            throw new AssertionError(
                    "cooldown(" + call.action + ") is not deterministic, or reads state that clients lack, for "
                            + call.before + " (seed " + seed + ")");
        }
        for (Field field : server.schema().player().fields()) {
            int column = Layout.FIELDS + field.index();
            int expected = call.after.values()[column];
            if (first.values()[column] != expected || second.values()[column] != expected) {
                String cause = first.values()[column] != second.values()[column]
                        ? "is not deterministic, or keeps state outside the player's fields"
                        : "is not deterministic, or reads state that clients lack";
                throw new AssertionError((call.action == null ? "move " : "perform(" + call.action + ") ") + cause
                        + ": "
                        + field + " became " + expected + " on the server, and " + first.values()[column] + " then "
                        + second.values()[column] + " on a client, from " + call.before + " with " + call.before.input()
                        + " (seed " + seed + ")");
            }
        }
    }

    private Row onClient(Row player) {
        Row row = new Row(client.layout());
        row.load(player.values(), 0);
        return row;
    }

    private Action clientAction(@Nullable Action action) {
        return client.schema().actions().get(server.schema().actions().indexOf(action));
    }

    private Row asClient(Call call) {
        Row row = onClient(call.before);
        Shown shown = call.shown;
        if (shown != null) {
            FrameSurroundings around = new FrameSurroundings(
                    client.layout(), (viewer, entity) -> shown.sights.getOrDefault(entity.id(), Sight.HIDDEN));
            row.move(client.game(), around.of(shown.room, shown.slot, row, shown.room.tick() + 1));
        } else {
            row.perform(client.game(), clientAction(call.action), row.input());
        }
        return row;
    }

    /** The server's game, which notes the player before and after each call that a client would repeat. */
    private final class RecordingGame implements Game {
        private final Game game;
        private @Nullable RoomWorld world;

        RecordingGame(Game game) {
            this.game = game;
        }

        @Override
        public Schema schema() {
            return game.schema();
        }

        @Override
        public void move(Entity player, Values input, Surroundings around) {
            record((Row) player, null, shownTo(player), () -> game.move(player, input, around));
        }

        @Override
        public void perform(Entity player, Action action, Values input) {
            record((Row) player, action, null, () -> game.perform(player, action, input));
        }

        @Override
        public Rules rules(World played) {
            return game.rules(played);
        }

        private Shown shownTo(Entity player) {
            RoomWorld played = Objects.requireNonNull(world);
            Entity original = Objects.requireNonNull(played.find(player.id())); // A move may be made on a copy.
            Shown shown = new Shown(room, played.member(original).slot(), new HashMap<>());
            FrameSurroundings asking = new FrameSurroundings(
                    server.layout(),
                    (viewer, entity) -> shown.sights.computeIfAbsent(
                            entity.id(), id -> played.sightlines().between(viewer, entity)));
            server.schema().entities().forEach(asking.of(room, shown.slot, player, played.tick())::entities);
            return shown;
        }

        private void record(Row player, @Nullable Action action, @Nullable Shown shown, Runnable work) {
            Row before = player.copy();
            long cooldownParts = action == null ? 0 : server.cooldownParts(before, action);
            work.run();
            calls.add(new Call(before, action, cooldownParts, shown, player.copy()));
        }
    }
}
