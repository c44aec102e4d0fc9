package dev.backblast.testkit;

import dev.backblast.internal.server.record.Clip;
import dev.backblast.internal.server.replay.RecordingFile;
import dev.backblast.internal.server.replay.ReplayPage;
import dev.backblast.internal.server.replay.TickSpan;
import dev.backblast.internal.sim.Ticks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** Makes a page of the last half minute of a room, for a test that has failed. */
final class FailureReplay {
    static final Duration KEPT = Duration.ofSeconds(30);
    static final int MAX_BOTS = 4;
    private static final int MAX_MESSAGE_CHARACTERS = 2000;

    private FailureReplay() {}

    /** Returns a line that names the page, or else says why there is none. */
    static String write(Clip clip, String failure, Path page) {
        try {
            Path saved = Files.createTempFile(Files.createDirectories(page.resolveSibling(".")), "clip", ".bbrec");
            try {
                clip.save(saved);
                render(saved, failure.substring(0, Math.min(failure.length(), MAX_MESSAGE_CHARACTERS)), page);
            } finally {
                Files.delete(saved);
            }
            return "replay: " + page;
        } catch (IOException | RuntimeException e) { // Nothing may hide the test's own failure.
            return "no replay could be written to " + page.getParent() + ": " + e;
        }
    }

    private static void render(Path recording, String failure, Path page) throws IOException {
        try (RecordingFile file = RecordingFile.open(recording)) {
            long last = file.span().last();
            long first = Math.max(file.span().first(), last - Ticks.covering(KEPT, file.tickRate()));
            ReplayPage.write(file, new TickSpan(first, last), Optional.of(failure), page);
        }
    }
}
