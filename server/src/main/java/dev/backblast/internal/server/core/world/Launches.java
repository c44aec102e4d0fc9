package dev.backblast.internal.server.core.world;

import dev.backblast.game.Action;
import dev.backblast.game.Values;
import dev.backblast.game.World;
import dev.backblast.internal.message.Launch;
import dev.backblast.internal.sim.Launcher;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Row;
import dev.backblast.internal.sim.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Who has launched which of a room's entities, and so which entities each player predicts. It keeps those in bounds. */
public final class Launches {
    /** The owners of so many launches that have ended are remembered, for rewinding. */
    private static final int MAX_ENDED = 1024;

    /** The shot that made an entity, on one of its owner's connections. */
    private record Launched(RoomMember owner, InputSource connection, Launch launch) {}

    private final LoadedGame game;
    private final Layout layout;
    private final EntityTable table;

    /** By the entity's id. */
    private final Map<Integer, Launched> present = new HashMap<>();

    /** The id of the launcher of each of the latest to end, oldest first. */
    private final Map<Integer, Integer> ended = new LinkedHashMap<>();

    Launches(LoadedGame game, EntityTable table) {
        this.game = game;
        this.layout = game.layout();
        this.table = table;
    }

    /** Whether a member's client draws an entity in the present. A spectator has nothing to gain by that. */
    public boolean isPredictedBy(RoomMember member, int code, int id) {
        return !member.isSpectator()
                && (layout.isPredictedByAll(code) || (layout.isStepped(code) && launchOf(id, member) != null));
    }

    /** Likewise for an entity of a recent frame, which may have ended since. */
    boolean wasPredictedBy(RoomMember player, int code, int id) {
        return isPredictedBy(player, code, id)
                || (layout.isStepped(code)
                        && ended.getOrDefault(id, 0) == player.row().id());
    }

    /** What a member is told of an entity, if it has launched that. */
    public @Nullable Launch launchOf(int id, RoomMember member) {
        Launched found = present.get(id);
        if (found == null || found.owner != member) {
            return null;
        }
        return found.connection == member.source ? found.launch : new Launch(id, Launch.NO_SHOT, 0);
    }

    /** The player who launched an entity, if one did and is still here. */
    public @Nullable Row launcherOf(int id) {
        Launched found = present.get(id);
        return found == null ? null : found.owner.row;
    }

    void add(RoomMember owner, Step.Shot shot, int place, Row entity, long tick) {
        int key = Launch.key(game.schema().actions().indexOf(shot.action()), shot.counter(), place);
        present.put(entity.id(), new Launched(owner, owner.source, new Launch(entity.id(), key, tick)));
        owner.launched.add(entity);
    }

    void remove(Row entity) {
        Launched gone = present.isEmpty() ? null : present.remove(entity.id());
        if (gone != null && gone.owner.row != null) {
            gone.owner.launched.remove(entity);
            ended.put(entity.id(), gone.owner.row.id());
            if (ended.size() > MAX_ENDED) {
                ended.remove(ended.keySet().iterator().next());
            }
        }
    }

    /** Whether one more entity of a kind would be too many for everyone to predict. */
    boolean isFull(int code) {
        return layout.isPredictedByAll(code) && !fits(List.of(new Row(layout, code, 1)));
    }

    /** Whether what an action would launch fits in so many places, and in what its player may predict. */
    boolean hasRoomFor(RoomMember member, Action action, Values input, int places) {
        if (!layout.steps()) {
            return true;
        }
        Row trial = member.row().copy();
        trial.perform(game.game(), action, input);
        List<Row> more = new ArrayList<>(trial.launch(game.game(), action, input, Launcher.discarding(layout)));
        if (more.isEmpty() || more.size() > places) {
            return more.isEmpty();
        }
        member.launched.stream()
                .filter(entity -> !layout.isPredictedByAll(entity.code()))
                .forEach(more::add);
        return fits(more);
    }

    /** Whether a client could predict some entities beside those that all predict. */
    private boolean fits(List<Row> more) {
        int count = more.size();
        int bits = more.stream().mapToInt(row -> layout.sentBits(row.code())).sum();
        for (int code = Layout.PLAYER + 1; code <= layout.kinds(); code++) {
            int shared = layout.isPredictedByAll(code) ? table.of(code).size() : 0;
            count += shared;
            bits += shared * layout.sentBits(code);
        }
        return count <= World.MAX_PREDICTED && bits <= Byte.SIZE * World.MAX_PREDICTED_BYTES;
    }
}
