package dev.backblast.internal.client;

import dev.backblast.game.Action;
import dev.backblast.game.Schema;
import dev.backblast.internal.message.Event;
import dev.backblast.internal.message.Wire;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Hands a room's events to the game, as they come or when the scene shows their cause, and keeps the players' names. */
final class EventDispatcher {
    private final List<Action> actions;
    private final Listeners listeners;
    private final boolean atSceneTime;
    private final ArrayDeque<Event> held = new ArrayDeque<>();
    private final Map<Integer, String> names = new HashMap<>();

    /** Players who have left but may still be drawn, each until the tick of a snapshot that lacks it. */
    private final Map<Integer, Long> leavers = new HashMap<>();

    EventDispatcher(Schema schema, Listeners listeners, boolean atSceneTime) {
        this.actions = schema.actions();
        this.listeners = listeners;
        this.atSceneTime = atSceneTime;
    }

    /** The names of the players in the room or still in the scene, by id. */
    Map<Integer, String> names() {
        return names;
    }

    void arrived(Event event, long snapshotTick) {
        if (event instanceof Event.Joined joined) {
            names.put(joined.id(), joined.name());
            leavers.remove(joined.id());
        } else if (event instanceof Event.Left left) {
            leavers.put(left.id(), snapshotTick);
        }
        held.addLast(event);
        if (!atSceneTime || held.size() > Wire.MAX_UNACKNOWLEDGED) {
            deliver(held.removeFirst());
        }
    }

    /** The scene is at a tick, and has the entities of the snapshot of {@code drawnFrom}. */
    void sceneReached(double tick, long drawnFrom) {
        while (!held.isEmpty() && held.getFirst().shownTick() <= drawnFrom && drawnFrom <= tick) {
            deliver(held.removeFirst());
        }
        if (!leavers.isEmpty()) {
            leavers.entrySet().removeIf(leaver -> leaver.getValue() <= tick && forget(leaver.getKey()));
        }
    }

    /** There will be no more frames to wait for. */
    void flush() {
        while (!held.isEmpty()) {
            deliver(held.removeFirst());
        }
    }

    private boolean forget(int id) {
        names.remove(id);
        return true;
    }

    private void deliver(Event event) {
        if (event instanceof Event.Joined joined) {
            listeners.tell(listener -> listener.playerJoined(joined.id(), joined.name()));
        } else if (event instanceof Event.Left left) {
            listeners.tell(listener -> listener.playerLeft(left.id()));
        } else if (event instanceof Event.Closing closing) {
            listeners.tell(listener -> listener.serverClosing(Duration.ofMillis(closing.millisLeft())));
        } else if (event instanceof Event.Acted acted) {
            listeners.tell(listener -> listener.acted(acted.id(), actions.get(acted.action()), acted.tick()));
        } else if (event instanceof Event.Emitted emitted) {
            listeners.tell(listener -> listener.event(emitted.values().kind(), emitted.values(), emitted.tick()));
        }
    }
}
