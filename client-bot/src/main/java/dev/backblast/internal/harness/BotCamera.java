package dev.backblast.internal.harness;

import dev.backblast.game.Action;
import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.internal.client.ClientSession;
import dev.backblast.internal.client.DrawnEntity;
import dev.backblast.internal.client.DrawnScene;
import dev.backblast.internal.client.PredictedEntity;
import dev.backblast.internal.measure.Onlooker;
import dev.backblast.internal.server.record.Mark;
import dev.backblast.internal.server.record.Recording;
import dev.backblast.internal.server.record.RowFormat;
import dev.backblast.internal.server.record.Track;
import dev.backblast.internal.server.view.Roles;
import dev.backblast.internal.sim.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Copies what one bot draws into a track of its room's recording, if that has a place for it. */
final class BotCamera implements Onlooker {
    // How a row came to be drawn. The codes are stored in files.
    private static final int INTERPOLATED = 0;
    private static final int EXTRAPOLATED = 1;
    private static final int FROZEN = 2;
    private static final int OWN = 3;
    private static final int PRIMARY_CONTEXT = 4;
    private static final int SECONDARY_CONTEXT = 5;
    private static final int PREDICTED = 6;

    /** What is predicted comes first, each with its two contexts. The rest keep their order, which packs well. */
    private static final int PREDICTED_ROWS = 3;

    private final Recording recording;
    private final Track track;
    private final ClientSession session;
    private final String name;
    private final int player;
    private final Supplier<List<Mark>> present = this::present;

    // By the kind's code, less one.
    private final List<DrawnScene.Layer> layers = new ArrayList<>();
    private final List<Roles> roles;

    private int[] rows = {};
    private int slots;
    private int firstPastSlot = PREDICTED_ROWS;
    private long filmedTick;

    /** Films a bot if there is a place for it. Of any other, only the ghost shots that no server can know of are kept. */
    static Onlooker watch(Recording recording, int mostBots, ClientSession session, String name) {
        return recording
                .followBot(mostBots)
                .<Onlooker>map(track -> new BotCamera(recording, track, session, name))
                .orElseGet(() -> new Onlooker() {
                    @Override
                    public void actionUnanswered(Action action) {
                        recording.mark(unanswered(recording, session, action));
                    }
                });
    }

    private BotCamera(Recording recording, Track track, ClientSession session, String name) {
        this.recording = recording;
        this.track = track;
        this.session = session;
        this.name = name;
        this.player = session.confirmed().id();
        this.roles = Roles.of(session.game());
        DrawnScene scene = session.scene();
        for (int code = Layout.PLAYER;
                code <= session.game().schema().entities().size();
                code++) {
            // The meter looks at the players on every frame, so one more look changes nothing.
            layers.add(code == Layout.PLAYER ? scene.others() : scene.separateLayer(code));
        }
    }

    @Override
    public void frameDrawn() {
        long tick = recording.tick();
        if (tick == filmedTick || track.ended()) {
            return;
        }
        filmedTick = tick;
        slots = 0;
        DrawnScene scene = session.scene();
        if (!scene.spectating()) {
            putPredicted(0, session.predictor().own(), scene.self(), OWN);
        }
        int next = PREDICTED_ROWS;
        for (PredictedEntity entity : scene.predicted()) {
            putPredicted(next, entity, entity.inScene(), PREDICTED);
            next += PREDICTED_ROWS;
        }
        firstPastSlot = Math.max(firstPastSlot, next);
        for (int code = Layout.PLAYER; code <= layers.size(); code++) {
            DrawnScene.Layer layer = layers.get(code - 1);
            for (int i = 0; i < layer.size(); i++) {
                DrawnEntity other = layer.get(i);
                if (!other.isPredicted()) {
                    put(firstPastSlot + other.slot(), code, other.id(), other, code(other.source()));
                }
            }
        }
        track.frame(tick, scene.tick(), rows, slots, present);
    }

    @Override
    public void rolledBack(double metres, boolean snapped) {
        mark(Mark.Type.ROLLBACK, 0, (int) Math.round(1000 * metres), snapped ? 1 : 0);
    }

    @Override
    public void actionStarted(Action action) {
        mark(Mark.Type.ANIMATED, session.game().schema().actions().indexOf(action));
    }

    @Override
    public void actionUnanswered(Action action) {
        track.mark(unanswered(recording, session, action));
    }

    @Override
    public void ended() {
        mark(Mark.Type.LEFT, 0);
        recording.release(track);
    }

    private static Mark unanswered(Recording recording, ClientSession session, Action action) {
        int index = session.game().schema().actions().indexOf(action);
        return Mark.of(
                recording.tick(), Mark.Type.GHOST_SHOT, session.confirmed().id(), index, Mark.UNANSWERED);
    }

    private void mark(Mark.Type type, int index, Integer... numbers) {
        track.mark(Mark.of(recording.tick(), type, player, index, numbers));
    }

    private List<Mark> present() {
        return List.of(Mark.withText(filmedTick, Mark.Type.PRESENT, player, name));
    }

    /** A launch takes the server's id as soon as that is known, so that a replay can join the two. */
    private void putPredicted(int slot, PredictedEntity entity, DrawnEntity drawn, int source) {
        int id = drawn.serverId() != 0 ? drawn.serverId() : drawn.id();
        put(slot, entity.code(), id, drawn, source);
        if (entity.blending()) {
            put(slot + 1, entity.code(), id, entity.mistaken(), PRIMARY_CONTEXT);
            put(slot + 2, entity.code(), id, entity.trusted(), SECONDARY_CONTEXT);
        }
    }

    private void put(int slot, int kindCode, int id, EntityView entity, int source) {
        int at = slot * RowFormat.DRAWN_WIDTH;
        if (at >= rows.length) {
            rows = Arrays.copyOf(rows, 2 * at + RowFormat.DRAWN_WIDTH);
        }
        for (; slots <= slot; slots++) {
            rows[slots * RowFormat.DRAWN_WIDTH + Layout.KIND] = Layout.EMPTY;
        }
        Optional<Field> angle = roles.get(kindCode - 1).angle();
        rows[at + Layout.KIND] = kindCode;
        rows[at + Layout.ID] = id;
        rows[at + Layout.LIFE] = entity.alive() ? 0 : 1;
        rows[at + Layout.X] = entity.x();
        rows[at + Layout.Y] = entity.y();
        rows[at + Layout.Z] = entity.z();
        rows[at + RowFormat.DRAWN_ANGLE] = angle.isPresent() ? entity.get(angle.get()) : 0;
        rows[at + RowFormat.DRAWN_SOURCE] = source;
    }

    private static int code(DrawnEntity.Source source) {
        return switch (source) {
            case INTERPOLATED -> INTERPOLATED;
            case EXTRAPOLATED -> EXTRAPOLATED;
            case FROZEN -> FROZEN;
        };
    }
}
