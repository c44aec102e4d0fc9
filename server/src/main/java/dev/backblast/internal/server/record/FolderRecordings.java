package dev.backblast.internal.server.record;

import dev.backblast.internal.server.launch.TextFiles;
import dev.backblast.internal.text.UsageException;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Records every room of a server that runs in real time, into a folder. What goes wrong goes to the log. */
public final class FolderRecordings extends RoomRecordings {
    private static final Logger LOG = LoggerFactory.getLogger(FolderRecordings.class);

    private final RecordingFolder folder;
    private final ChunkWriter writer = new ChunkWriter(true, LOG::error);

    /**
     * Makes the folder if it is missing.
     *
     * @throws UsageException if it cannot be written to
     */
    public FolderRecordings(Path path, long limitBytes) {
        try {
            folder = new RecordingFolder(path, limitBytes);
        } catch (IOException e) {
            String why = e instanceof FileAlreadyExistsException ? "it is a file, not a folder" : TextFiles.reason(e);
            throw new UsageException("cannot write recordings to " + path + ": " + why, e);
        }
    }

    @Override
    Optional<ChunkSink> sinkFor(RecordedRoom room) {
        return writer.open(room, folder.outputFor(room.name()));
    }

    @Override
    public void close() {
        super.close();
        writer.close();
    }
}
