package dev.backblast.internal.client;

import dev.backblast.client.ClientListener;
import dev.backblast.game.Schema;
import dev.backblast.internal.message.BitBuffer;
import dev.backblast.internal.message.Event;
import dev.backblast.internal.message.EventCodec;
import dev.backblast.internal.message.Wire;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Hands a room's events to the game, each once, however many snapshots repeat it. */
final class EventReader {
    private final EventCodec codec;
    private final List<ShotLedger> ledgers;
    private final ClientListener listener;
    private final Map<Integer, String> names = new HashMap<>();
    private long expected = Wire.FIRST_EVENT;

    EventReader(Schema schema, List<ShotLedger> ledgers, ClientListener listener) {
        this.codec = new EventCodec(schema);
        this.ledgers = ledgers;
        this.listener = listener;
    }

    /** The names of the players in the room, by id. */
    Map<Integer, String> names() {
        return names;
    }

    /** Reads a snapshot's events, and returns those that are new. It changes nothing. */
    List<Event> read(BitBuffer body, long snapshotTick) {
        return codec.read(body, expected, snapshotTick);
    }

    /** Delivers what {@link #read} returned, once the rest of the snapshot has proved sound. */
    void deliver(List<Event> news) {
        expected += news.size();
        news.forEach(this::deliver);
    }

    private void deliver(Event event) {
        if (event instanceof Event.Judged judged) {
            ledgers.get(judged.action()).judged(judged.verdict(), judged.counter());
        } else if (event instanceof Event.Joined joined) {
            names.put(joined.id(), joined.name());
            listener.playerJoined(joined.id(), joined.name());
        } else if (event instanceof Event.Left left) {
            listener.playerLeft(left.id());
            names.remove(left.id());
        } else if (event instanceof Event.Closing closing) {
            listener.serverClosing(Duration.ofMillis(closing.millisLeft()));
        } else if (event instanceof Event.Emitted emitted) {
            listener.event(emitted.values().kind(), emitted.values(), emitted.tick());
        }
    }
}
