package dev.backblast.testkit;

import dev.backblast.internal.harness.Filming;
import dev.backblast.internal.harness.Harness;
import dev.backblast.internal.server.core.ServerSetup;
import dev.backblast.internal.server.record.RecentRecordings;
import dev.backblast.internal.server.replay.RecordingFile;
import dev.backblast.internal.server.replay.ReplayPage;
import dev.backblast.internal.server.replay.TickSpan;
import dev.backblast.internal.sim.Ticks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Keeps the last half minute of one match in memory, and makes pages of it if its test fails. */
final class FailureReplay {
    private static final Duration KEPT = Duration.ofSeconds(30);
    private static final int MAX_BOTS = 4;
    private static final int MAX_MESSAGE_CHARACTERS = 2000;

    private final RecentRecordings recordings = new RecentRecordings(KEPT);

    private final boolean wanted;

    FailureReplay(boolean wanted) {
        this.wanted = wanted;
    }

    Harness open(ServerSetup setup, Filming.Opener opener) throws IOException {
        return wanted ? new Filming(recordings, MAX_BOTS).open(setup, opener) : opener.open(setup);
    }

    /** What is kept of each room, up to now. */
    List<RecentRecordings.Clip> clips() {
        return recordings.clips();
    }

    void discard() {
        recordings.discard();
    }

    static void writePage(RecentRecordings.Clip clip, String failure, Path page) throws IOException {
        Path saved = Files.createTempFile(Files.createDirectories(page.resolveSibling(".")), "clip", ".bbrec");
        try {
            clip.save(saved);
            try (RecordingFile file = RecordingFile.open(saved)) {
                long last = file.span().last();
                long first = Math.max(file.span().first(), last - Ticks.covering(KEPT, file.tickRate()));
                String shown = failure.substring(0, Math.min(failure.length(), MAX_MESSAGE_CHARACTERS));
                ReplayPage.write(file, new TickSpan(first, last), Optional.of(shown), page);
            }
        } finally {
            Files.delete(saved);
        }
    }
}
