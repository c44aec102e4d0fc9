package dev.backblast.internal.server.record;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** Keeps the last stretch of a few rooms in memory, in case somebody wants to see it. */
public final class RecentRecordings extends RoomRecordings {
    /** With so many, a new room takes the place of the oldest that has closed, or else is not recorded. */
    public static final int MAX_ROOMS = 4;

    private final Duration kept;
    private final List<Clip> rooms = new CopyOnWriteArrayList<>();

    public RecentRecordings(Duration kept) {
        this.kept = kept;
    }

    /** The rooms up to this moment, oldest first. Their recordings go on. */
    public List<Clip> clips() {
        flush();
        return List.copyOf(rooms);
    }

    /** Frees the memory, and records no more of the rooms that are open. */
    public void discard() {
        close();
        rooms.clear();
    }

    @Override
    Optional<ChunkSink> sinkFor(RecordedRoom room) {
        if (rooms.size() == MAX_ROOMS) {
            rooms.stream().filter(Clip::isClosed).findFirst().ifPresent(rooms::remove);
        }
        if (rooms.size() == MAX_ROOMS) {
            return Optional.empty();
        }
        Clip clip = new Clip(room, kept);
        rooms.add(clip);
        return Optional.of(clip);
    }
}
