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
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Who has launched which of a room's entities, and so which entities each player predicts. It keeps those in bounds. */
public final class Launches {
    /** An entity, and the shot that made it on one of its owner's connections. */
    record Launched(Row entity, int slot, InputSource connection, Launch launch) {}

    private final LoadedGame game;
    private final Layout layout;
    private final EntityTable table;

    /** By the entity's id. */
    private final Map<Integer, RoomMember> owners = new HashMap<>();

    Launches(LoadedGame game, EntityTable table) {
        this.game = game;
        this.layout = game.layout();
        this.table = table;
    }

    /** Whether a member's client draws an entity in the present. A spectator has nothing to gain by that. */
    public boolean isPredictedBy(RoomMember member, int code, int id) {
        return !member.isSpectator()
                && (layout.isPredictedByAll(code) || (layout.isStepped(code) && owners.get(id) == member));
    }

    /** What a member has to be told of its entities in the slots that are new to it. */
    public List<Launch> of(RoomMember member, IntPredicate isNew) {
        List<Launch> news = new ArrayList<>();
        for (Launched each : member.launched) {
            Launch launch = each.launch;
            if (isNew.test(each.slot)) {
                news.add(each.connection == member.source ? launch : new Launch(launch.id(), Launch.NO_SHOT, 0));
            }
        }
        return news;
    }

    /** The player who launched an entity, if one did and is still here. */
    @Nullable
    Row launcherOf(int id) {
        RoomMember owner = owners.get(id);
        return owner == null ? null : owner.row;
    }

    void add(RoomMember owner, Step.Shot shot, int place, int slot, long tick) {
        Row entity = table.row(slot);
        int key = Launch.key(game.schema().actions().indexOf(shot.action()), shot.counter(), place);
        owners.put(entity.id(), owner);
        owner.launched.add(new Launched(entity, slot, owner.source, new Launch(entity.id(), key, tick)));
    }

    void remove(Row entity) {
        RoomMember owner = owners.isEmpty() ? null : owners.remove(entity.id());
        if (owner != null) {
            owner.launched.removeIf(each -> each.entity == entity);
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
                .map(Launched::entity)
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
