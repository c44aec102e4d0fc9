package dev.backblast.internal.harness;

import dev.backblast.game.Action;
import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.internal.client.ClientSession;
import dev.backblast.internal.client.DrawnScene;
import dev.backblast.internal.client.Interpolator;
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

    /** The own player and its two contexts come first. The others keep the order of their slots, which packs well. */
    private static final int OWN_ROWS = 3;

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
    private long filmedTick;

    BotCamera(Recording recording, Track track, ClientSession session, String name) {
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
            put(0, Layout.PLAYER, scene.self(), OWN);
        }
        if (!scene.spectating() && session.predictor().blending()) {
            put(1, Layout.PLAYER, session.predictor().primary(), PRIMARY_CONTEXT);
            put(2, Layout.PLAYER, session.predictor().trusted(), SECONDARY_CONTEXT);
        }
        for (int code = Layout.PLAYER; code <= layers.size(); code++) {
            DrawnScene.Layer layer = layers.get(code - 1);
            for (int i = 0; i < layer.size(); i++) {
                Interpolator other = layer.member(i);
                put(OWN_ROWS + other.slot(), code, other.drawn(), code(other.source()));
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
        mark(Mark.Type.GHOST_SHOT, session.game().schema().actions().indexOf(action), Mark.UNANSWERED);
    }

    @Override
    public void ended() {
        mark(Mark.Type.LEFT, 0);
        recording.release(track);
    }

    private void mark(Mark.Type type, int index, Integer... numbers) {
        track.mark(Mark.of(recording.tick(), type, player, index, numbers));
    }

    private List<Mark> present() {
        return List.of(Mark.withText(filmedTick, Mark.Type.PRESENT, player, name));
    }

    private void put(int slot, int kindCode, EntityView entity, int source) {
        int at = slot * RowFormat.DRAWN_WIDTH;
        if (at >= rows.length) {
            rows = Arrays.copyOf(rows, 2 * at + RowFormat.DRAWN_WIDTH);
        }
        for (; slots <= slot; slots++) {
            rows[slots * RowFormat.DRAWN_WIDTH + Layout.KIND] = Layout.EMPTY;
        }
        Optional<Field> angle = roles.get(kindCode - 1).angle();
        rows[at + Layout.KIND] = kindCode;
        rows[at + Layout.ID] = entity.id();
        rows[at + Layout.LIFE] = entity.alive() ? 0 : 1;
        rows[at + Layout.X] = entity.x();
        rows[at + Layout.Y] = entity.y();
        rows[at + Layout.Z] = entity.z();
        rows[at + RowFormat.DRAWN_ANGLE] = angle.isPresent() ? entity.get(angle.get()) : 0;
        rows[at + RowFormat.DRAWN_SOURCE] = source;
    }

    private static int code(Interpolator.Source source) {
        return switch (source) {
            case INTERPOLATED -> INTERPOLATED;
            case EXTRAPOLATED -> EXTRAPOLATED;
            case FROZEN -> FROZEN;
        };
    }
}
