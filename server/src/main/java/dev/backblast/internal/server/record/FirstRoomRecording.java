package dev.backblast.internal.server.record;

import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Records the first room that a server opens, into one file. */
public final class FirstRoomRecording extends RoomRecordings {
    private final Path file;
    private final Consumer<String> onProblem;
    private final ChunkWriter writer;
    private final AtomicBoolean taken = new AtomicBoolean();

    /** Makes a recording, which gives {@code onProblem} a line, on any thread, if the file does not get all of it. */
    public FirstRoomRecording(Path file, boolean realTime, Consumer<String> onProblem) {
        this.file = file;
        this.onProblem = onProblem;
        this.writer = new ChunkWriter(realTime, onProblem);
    }

    @Override
    Optional<ChunkSink> sinkFor(RecordedRoom room) {
        return taken.getAndSet(true) ? Optional.empty() : writer.open(room, new FileOutput(file));
    }

    @Override
    public void close() {
        super.close();
        writer.close();
        if (!taken.getAndSet(true)) {
            onProblem.accept("no room opened, so " + file + " was not written");
        }
    }
}
