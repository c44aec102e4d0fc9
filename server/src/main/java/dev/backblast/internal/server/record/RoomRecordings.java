package dev.backblast.internal.server.record;

import dev.backblast.internal.server.core.room.Room;
import dev.backblast.internal.server.core.room.RoomObserver;
import dev.backblast.internal.sim.LoadedGame;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/** The recordings that one server is making. Each subclass says which rooms are recorded, and where to. */
public abstract class RoomRecordings implements RoomObserver.Factory, AutoCloseable {
    /** Oldest first. There are no more than there are rooms. */
    private final ConcurrentLinkedDeque<Recording> open = new ConcurrentLinkedDeque<>();

    private volatile @Nullable DoubleSupplier runSeconds;

    RoomRecordings() {}

    @Override
    public final RoomObserver observe(Room room, String mode, LoadedGame game) {
        return new RoomRecorder(room, new RecordedRoom(room.name(), room.firstMatchId(), mode, game), this);
    }

    /** The recording of the newest room of a name, if it has one. */
    public final Optional<Recording> of(String room) {
        return open.stream().filter(each -> each.room().name().equals(room)).reduce((older, newer) -> newer);
    }

    /** Gives the recordings, now and to come, the clock of a run's report. Any thread may be reading it. */
    public final void keepTimeBy(DoubleSupplier seconds) {
        runSeconds = seconds;
        open.forEach(recording -> recording.setClock(seconds.getAsDouble()));
    }

    /** Ends the recordings of the rooms that are still open. */
    @Override
    public void close() {
        open.forEach(this::finish);
    }

    /** Where a room's chunks go, unless it is not to be recorded. Called on the tick thread. */
    abstract Optional<ChunkSink> sinkFor(RecordedRoom room);

    final Optional<Recording> start(RecordedRoom room, long tick) {
        Optional<Recording> recording = sinkFor(room).map(sink -> new Recording(room, tick, sink));
        recording.ifPresent(open::add);
        DoubleSupplier seconds = runSeconds;
        if (seconds != null) {
            recording.ifPresent(begun -> begun.setClock(seconds.getAsDouble()));
        }
        return recording;
    }

    final void finish(Recording recording) {
        open.remove(recording);
        recording.close();
    }

    final void flush() {
        open.forEach(Recording::flush);
    }
}
