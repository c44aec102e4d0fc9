package dev.backblast.internal.client;

import dev.backblast.game.World;
import dev.backblast.internal.message.InputRing;
import dev.backblast.internal.message.Launch;
import dev.backblast.internal.message.WorldView;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.Launcher;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The entities that a client predicts, with its own player first. Snapshots bring them and take them away. One that the
 * player launches comes sooner, under a local id, and is matched with the server's by its shot.
 */
final class Roster {
    /** The server voids a shot whose entities do not fit, and until it has, this many are shown. */
    private static final int MAX_WITH_LAUNCHES = World.MAX_PREDICTED_PLAYERS + 2 * World.MAX_PREDICTED;

    private final LoadedGame game;
    private final InputRing inputs;
    private final Outlook outlook;
    private final HiddenFields hiddenFields;
    private final List<PredictedEntity> all = new ArrayList<>();
    private final Map<Integer, PredictedEntity> byServerId = new HashMap<>();

    /** Those that the tick under way has launched for the first time. */
    private final List<PredictedEntity> newborn = new ArrayList<>();

    private int lastLocalId;

    Roster(LoadedGame game, InputRing inputs, Outlook outlook, HiddenFields hiddenFields) {
        this.game = game;
        this.inputs = inputs;
        this.outlook = outlook;
        this.hiddenFields = hiddenFields;
        add(Layout.PLAYER, 0, null);
    }

    PredictedEntity own() {
        return all.get(0);
    }

    /** Callers do not change the list. */
    List<PredictedEntity> all() {
        return all;
    }

    List<PredictedEntity> others() {
        return all.subList(1, all.size());
    }

    /**
     * Puts all but the own player as the newest snapshot has them into the secondary context, as the state after an
     * input. Returns whether any differs from what was predicted for that input.
     */
    boolean load(long played) {
        WorldView view = outlook.view();
        Frame frame = view.frame();
        boolean differs = false;
        others().forEach(PredictedEntity::withdraw);
        for (int slot = 0; slot < frame.slots(); slot++) {
            if (slot != outlook.ownSlot() && view.fresh(slot) && outlook.predicts(frame.kind(slot), frame.id(slot))) {
                PredictedEntity entity = find(frame.kind(slot), frame.id(slot));
                differs |= entity.confirm(frame, slot, played, outlook.launchOf(frame.id(slot)));
                if (entity.code() == Layout.PLAYER) {
                    hiddenFields.guess(entity.secondary, frame, slot);
                }
            }
        }
        for (int i = all.size() - 1; i > 0; i--) {
            PredictedEntity entity = all.get(i);
            outlook.remember(entity.serverId());
            if (entity.awaitsServer()) {
                differs |= entity.existedAfter(played);
            } else if (!entity.exists() && isLeftOut(entity)) {
                entity.resume(played);
            } else if (!entity.exists()) {
                byServerId.remove(all.remove(i).serverId(), entity);
            }
        }
        outlook.forgetWhatHasGone();
        return differs;
    }

    /** Takes the newest snapshot's word on which entity each launch has become, even if that is gone before a replay. */
    void nameLaunches() {
        for (Launch launch : outlook.view().launches()) {
            PredictedEntity entity = unconfirmed(launch.key());
            if (entity != null) {
                outlook.drawAs(launch.id(), entity.id());
            }
        }
    }

    /** A shot is launched again by each replay, until the server has shown what it made. */
    boolean takesLaunchOf(OwnShot shot) {
        return !shot.launchShown && (shot.launched || all.size() < MAX_WITH_LAUNCHES);
    }

    /** Makes one entity of a shot in the secondary context, on the tick of an input. */
    Row launch(OwnShot shot, int place, int code, long inputNumber) {
        int key = Launch.key(shot.index, shot.counter, place);
        PredictedEntity entity = unconfirmed(key);
        if (entity == null || entity.code() != code) {
            all.remove(entity);
            entity = add(code, localId(), new Flight(game, shot, key));
            newborn.add(entity);
        }
        shot.launched = true;
        return entity.launch(inputNumber);
    }

    /** The tick's launches are made, and have yet to step. So they are still at the hand. */
    void launchesDone() {
        newborn.forEach(PredictedEntity::startDrawingHere);
        newborn.clear();
    }

    /** Whether the newest snapshot may lack an entity only because it had no room. */
    private boolean isLeftOut(PredictedEntity entity) {
        return entity.serverId() == 0
                ? outlook.view().launchesWait()
                : !outlook.view().fresh(entity.slot());
    }

    private PredictedEntity find(int code, int id) {
        PredictedEntity entity = byServerId.get(id);
        if (entity == null || entity.code() != code) {
            Launch launch = outlook.launchOf(id);
            entity = launch == null ? null : unconfirmed(launch.key());
            if (entity == null || entity.code() != code) {
                all.remove(entity);
                entity = add(code, outlook.drawnId(id), launch == null ? null : new Flight(game, null, launch.key()));
            }
            byServerId.put(id, entity);
        }
        return entity;
    }

    private @Nullable PredictedEntity unconfirmed(int key) {
        for (PredictedEntity entity : all) {
            if (entity.isUnconfirmed(key)) {
                return entity;
            }
        }
        return null;
    }

    private PredictedEntity add(int code, int id, @Nullable Flight flight) {
        PredictedEntity entity = new PredictedEntity(game, code, id, inputs.capacity(), flight);
        all.add(entity);
        return entity;
    }

    private int localId() {
        do {
            lastLocalId = lastLocalId % Launcher.LOCAL_IDS + 1;
        } while (all.stream().anyMatch(entity -> entity.id() == lastLocalId));
        return lastLocalId;
    }
}
