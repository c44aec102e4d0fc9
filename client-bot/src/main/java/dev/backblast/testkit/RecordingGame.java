package dev.backblast.testkit;

import dev.backblast.game.Action;
import dev.backblast.game.Entity;
import dev.backblast.game.EntityView;
import dev.backblast.game.Game;
import dev.backblast.game.Rules;
import dev.backblast.game.Schema;
import dev.backblast.game.Sight;
import dev.backblast.game.Spawner;
import dev.backblast.game.Surroundings;
import dev.backblast.game.Values;
import dev.backblast.game.World;
import dev.backblast.internal.server.core.world.RoomWorld;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.FrameSurroundings;
import dev.backblast.internal.sim.Launcher;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Stands between a room and its game, and notes each call that a client would repeat, with all that it was shown. */
final class RecordingGame implements Game {
    /** Makes a call again, on another instance of the game, and returns the rows that it changed or made. */
    interface Repeat {
        List<Row> on(LoadedGame client, Row entity);
    }

    /**
     * One call on an entity.
     *
     * @param action the one that it performs, with the cooldown that this starts
     * @param made the rows that it changed or made on the server
     */
    record Call(String name, Row before, @Nullable Action action, long cooldownParts, List<Row> made, Repeat repeat) {}

    private final LoadedGame server;
    private final Game game;
    private final List<Call> calls = new ArrayList<>();
    private @Nullable RoomWorld world;

    // Of the tick under way: the room before it, and the players after their actions.
    private @Nullable Frame room;
    private @Nullable List<Row> players;

    RecordingGame(LoadedGame server) {
        this.server = server;
        this.game = server.game();
    }

    /** An action as another instance of the game has it. */
    static Action same(Action action, LoadedGame client) {
        return client.schema().actions().stream()
                .filter(each -> each.name().equals(action.name()))
                .findFirst()
                .orElseThrow();
    }

    List<Call> calls() {
        return calls;
    }

    /** Plays a tick of a room that was made with this game. */
    void step(RoomWorld played) {
        world = played;
        room = null;
        players = null;
        played.step();
    }

    @Override
    public Schema schema() {
        return game.schema();
    }

    @Override
    public Rules rules(World played) {
        return game.rules(played);
    }

    @Override
    public void move(Entity player, Values input, Surroundings around) {
        Frame shown = room();
        Entity original = Objects.requireNonNull(world().find(player.id())); // A move is made on a copy.
        int slot = world().member(original).slot();
        Map<Integer, Sight> sights = new HashMap<>();
        FrameSurroundings asking = new FrameSurroundings(
                server.layout(),
                (viewer, entity) -> sights.computeIfAbsent(
                        entity.id(), id -> world().sightlines().between(viewer, entity)));
        schema().entities().forEach(asking.of(shown, slot, player, shown.tick() + 1)::entities);
        record("move", player, null, () -> game.move(player, input, around), (client, row) -> {
            FrameSurroundings seen = new FrameSurroundings(
                    client.layout(), (viewer, entity) -> sights.getOrDefault(entity.id(), Sight.HIDDEN));
            row.move(client.game(), seen.of(shown, slot, row, shown.tick() + 1));
            return List.of(row);
        });
    }

    @Override
    public void perform(Entity player, Action action, Values input) {
        record("perform(" + action + ")", player, action, () -> game.perform(player, action, input), (client, row) -> {
            row.perform(client.game(), same(action, client), row.input());
            return List.of(row);
        });
    }

    @Override
    public void launch(EntityView player, Action action, Values input, Spawner spawner) {
        List<Row> made = new ArrayList<>();
        game.launch(player, action, input, kind -> {
            made.add((Row) spawner.spawn(kind));
            return made.get(made.size() - 1);
        });
        // A client's launches have ids of its own, so nothing may depend on those.
        Repeat repeat = (client, row) ->
                row.launch(client.game(), same(action, client), row.input(), Launcher.discarding(client.layout()));
        calls.add(new Call("launch(" + action + ")", ((Row) player).copy(), null, 0, copies(made), repeat));
    }

    @Override
    public void step(Entity entity, Surroundings around) {
        Frame shown = room();
        players = players != null ? players : copies(world().players());
        List<Row> moved = players;
        boolean launched = world().launches().launcherOf(entity.id()) != null;
        record("step", entity, null, () -> game.step(entity, around), (client, row) -> {
            Surroundings seen = FrameSurroundings.forSteps(client.layout())
                    .replacing(slot -> shown.kind(slot) == Layout.PLAYER || shown.id(slot) == entity.id(), moved)
                    .on(shown.tick() + 1, shown)
                    .seenFrom(row);
            row.values()[Layout.ID] = launched ? 1 : row.id(); // Its owner starts it under an id of its own.
            row.step(client.game(), seen);
            return List.of(row);
        });
    }

    private void record(String name, Entity entity, @Nullable Action action, Runnable work, Repeat repeat) {
        Row before = ((Row) entity).copy();
        long cooldownParts = action == null ? 0 : server.cooldownParts(before, action);
        work.run();
        calls.add(new Call(name, before, action, cooldownParts, copies(List.of(entity)), repeat));
    }

    /** A copy of the room before the tick under way, since the server's own is used again. */
    private Frame room() {
        if (room == null) {
            Frame before = world().sightlines().before(world().tick());
            room = new Frame(server.layout());
            room.reset(before.tick(), before.slots());
            System.arraycopy(before.rows(), 0, room.rows(), 0, before.at(before.slots()));
        }
        return room;
    }

    private RoomWorld world() {
        return Objects.requireNonNull(world);
    }

    private static List<Row> copies(List<? extends Entity> entities) {
        return entities.stream().map(entity -> ((Row) entity).copy()).toList();
    }
}
