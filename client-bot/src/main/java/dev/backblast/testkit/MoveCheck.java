package dev.backblast.testkit;

import dev.backblast.game.Action;
import dev.backblast.game.Field;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.server.core.world.ManualInput;
import dev.backblast.internal.server.core.world.RoomHost;
import dev.backblast.internal.server.core.world.RoomWorld;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Row;
import dev.backblast.internal.sim.Step;
import dev.backblast.internal.sim.Ticks;
import dev.backblast.internal.sim.Tuple;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Records all that a room's players and entities do under the real rules, then does each again as a client would: later,
 * in another order, on another instance of the game, and without the server-only fields.
 */
final class MoveCheck {
    private static final int MAX_PLAYERS = 6;
    private static final int SECONDS = 30;

    private final LoadedGame server;
    private final LoadedGame client;
    private final long seed;
    private final SplittableRandom random;

    MoveCheck(LoadedGame server, LoadedGame client, long seed) {
        this.server = server;
        this.client = client;
        this.seed = seed;
        this.random = new SplittableRandom(seed);
    }

    void run(int roomSize) {
        try {
            List<RecordingGame.Call> calls = new ArrayList<>(play(Math.min(roomSize, MAX_PLAYERS)));
            if (calls.stream().noneMatch(call -> call.before().code() == Layout.PLAYER)) {
                throw failure("no player was ever alive, so nothing was checked");
            }
            Collections.reverse(calls);
            calls.forEach(this::repeatAsClient);
        } catch (Exception e) {
            throw new AssertionError(e + " (seed " + seed + ")", e);
        }
    }

    private List<RecordingGame.Call> play(int count) {
        RecordingGame recording = new RecordingGame(server);
        RoomWorld world =
                new RoomWorld(new Step(server, recording), count, Wire.FIRST_TICK, random.split(), new RoomHost() {});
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
            recording.step(world);
        }
        return recording.calls();
    }

    private void fiddle(Tuple input) {
        for (Field field : input.kind().fields()) {
            if (random.nextInt(20) == 0) {
                input.set(field, field.min() + random.nextInt(field.max() - field.min() + 1));
            }
        }
    }

    private void repeatAsClient(RecordingGame.Call call) {
        List<Row> first = call.repeat().on(client, onClient(call.before()));
        List<Row> second = call.repeat().on(client, onClient(call.before()));
        List<Integer> kinds = kindsOf(call.made());
        if (!kindsOf(first).equals(kinds) || !kindsOf(second).equals(kinds)) {
            throw failure(call.name() + " is not deterministic, or reads state that clients lack: it made "
                    + call.made() + " on the server, and " + first + " then " + second + " on a client");
        }
        Action action = call.action();
        if (action != null
                && call.cooldownParts()
                        != client.cooldownParts(onClient(call.before()), RecordingGame.same(action, client))) {
            throw failure("cooldown(" + action + ") is not deterministic, or reads state that clients lack, for "
                    + call.before());
        }
        for (int i = 0; i < kinds.size(); i++) {
            compare(
                    call,
                    call.made().get(i),
                    first.get(i).values(),
                    second.get(i).values());
        }
    }

    private void compare(RecordingGame.Call call, Row onServer, int[] first, int[] second) {
        int life = onServer.values()[Layout.LIFE];
        if (first[Layout.LIFE] != life) {
            String deed = Layout.lives(first[Layout.LIFE]) == onServer.lives() ? "teleported " : "killed ";
            throw failure("only one of the server and a client " + deed + call.before());
        }
        for (Field field : onServer.kind().fields()) {
            int column = Layout.FIELDS + field.index();
            int expected = onServer.values()[column];
            if (first[column] != expected || second[column] != expected) {
                String cause = first[column] != second[column]
                        ? " is not deterministic, or keeps state outside the entity's fields: "
                        : " is not deterministic, or reads state that clients lack: ";
                Row before = call.before();
                throw failure(call.name() + cause + field + " became " + expected + " on the server, and "
                        + first[column] + " then " + second[column] + " on a client, from " + before
                        + (before.code() == Layout.PLAYER ? " with " + before.input() : ""));
            }
        }
    }

    private Row onClient(Row entity) {
        Row row = new Row(client.layout());
        row.load(entity.values(), 0);
        return row;
    }

    private static List<Integer> kindsOf(List<Row> rows) {
        return rows.stream().map(Row::code).toList();
    }

    private AssertionError failure(String what) {
        return new AssertionError(what + " (seed " + seed + ")");
    }
}
