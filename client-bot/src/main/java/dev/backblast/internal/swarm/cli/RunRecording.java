package dev.backblast.internal.swarm.cli;

import dev.backblast.internal.harness.Harness;
import dev.backblast.internal.server.core.ServerSetup;
import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.server.launch.Setting;
import dev.backblast.internal.server.launch.WholeFiles;
import dev.backblast.internal.server.record.FirstRoomRecording;
import dev.backblast.internal.server.record.RoomRecordings;
import dev.backblast.internal.swarm.Progress;
import dev.backblast.internal.text.UsageException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What {@code --record} asks of a run on a server of our own, which may be nothing. */
final class RunRecording {
    static final Setting<Path> RECORD =
            Setting.file("record", "Record the first room, and what some of its bots drew, for 'replay'.");
    static final Setting<Integer> RECORD_BOTS = Setting.integer(
                    "record-bots", 0, 32, "How many of that room's bots at a time.")
            .withDefault(4);

    private final Configuration flags;
    private final Progress progress;
    private volatile @Nullable String failure;

    RunRecording(Configuration flags, Progress progress) {
        this.flags = flags;
        this.progress = progress;
    }

    /** Tries the path, so that a bad one costs no run. */
    void check() {
        if (!flags.isGiven(RECORD)) {
            flags.refuse(List.of(RECORD_BOTS), "goes with --record");
            return;
        }
        Path file = flags.get(RECORD);
        WholeFiles.requireWritable(RECORD.flag(), file);
        // Scenarios name traces, so no list of the run's inputs would be as sure as this.
        if (FirstRoomRecording.holdsSomethingElse(file)) {
            throw new UsageException(RECORD.flag() + " " + file + " would overwrite a file that is not a recording");
        }
    }

    Harness open(ServerSetup setup, boolean realTime, Function<ServerSetup, Harness> opener) {
        if (!flags.isGiven(RECORD)) {
            return opener.apply(setup);
        }
        RoomRecordings recording = new FirstRoomRecording(
                flags.get(RECORD),
                realTime,
                sequel -> progress.say("the room has changed its mode, so its recording goes on in " + sequel),
                problem -> {
                    failure = problem;
                    progress.say("backblast: " + problem);
                });
        return new Harness.Filming(recording, flags.get(RECORD_BOTS)).open(setup, opener);
    }

    /** Why the recording is not whole, if it is not. */
    Optional<String> failure() {
        return Optional.ofNullable(failure);
    }
}
