package dev.backblast.internal.client;

import dev.backblast.client.ClientListener;
import dev.backblast.game.Schema;
import dev.backblast.internal.message.BitBuffer;
import dev.backblast.internal.message.EventCodec;
import dev.backblast.internal.message.Verdict;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.sim.Tuple;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Hands a room's events to the game, each once, however many snapshots repeat it. */
final class EventReader implements EventCodec.Handler {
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

    void skip(BitBuffer body) {
        codec.skip(body, expected);
    }

    void deliver(BitBuffer body, long snapshotTick) {
        expected = codec.read(body, expected, snapshotTick, this);
    }

    @Override
    public void shot(int action, Verdict verdict, int counter) {
        ledgers.get(action).judged(verdict, counter);
    }

    @Override
    public void joined(int id, String name) {
        String printable = Wire.printable(name);
        names.put(id, printable);
        listener.playerJoined(id, printable);
    }

    @Override
    public void left(int id) {
        listener.playerLeft(id);
        names.remove(id);
    }

    @Override
    public void closing(int millisLeft) {
        listener.serverClosing(Duration.ofMillis(millisLeft));
    }

    @Override
    public void event(long tick, Tuple event) {
        listener.event(event.kind(), event, tick);
    }
}
