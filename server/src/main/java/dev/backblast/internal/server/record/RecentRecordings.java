package dev.backblast.internal.server.record;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** Keeps the last stretch of a few rooms in memory, in case somebody wants to see it. */
public final class RecentRecordings extends RoomRecordings {
    /** With so many, a new room takes the place of the oldest that has closed, or else is not recorded. */
    public static final int MAX_ROOMS = 4;

    private final Duration kept;
    private final List<RecentChunks> rooms = new CopyOnWriteArrayList<>();

    /** What is kept of one room. */
    public static final class Clip {
        private final RecentChunks chunks;

        private Clip(RecentChunks chunks) {
            this.chunks = chunks;
        }

        public String room() {
            return chunks.room().name();
        }

        /** Writes a recording, which may start up to a chunk earlier than was asked for. */
        public void save(Path file) throws IOException {
            chunks.save(file);
        }
    }

    public RecentRecordings(Duration kept) {
        this.kept = kept;
    }

    /** The rooms up to this moment, oldest first. Their recordings go on. */
    public List<Clip> clips() {
        flush();
        return rooms.stream().map(Clip::new).toList();
    }

    /** Frees the memory, and records no more of the rooms that are open. */
    public void discard() {
        close();
        rooms.clear();
    }

    @Override
    Optional<ChunkSink> sinkFor(RecordedRoom room) {
        if (rooms.size() == MAX_ROOMS) {
            rooms.stream().filter(RecentChunks::isClosed).findFirst().ifPresent(rooms::remove);
        }
        if (rooms.size() == MAX_ROOMS) {
            return Optional.empty();
        }
        RecentChunks chunks = new RecentChunks(room, kept);
        rooms.add(chunks);
        return Optional.of(chunks);
    }
}
