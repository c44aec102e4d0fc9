package dev.backblast.testkit;

import dev.backblast.internal.server.record.FileNames;
import dev.backblast.internal.server.record.RecentRecordings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The matches that one test method has started, oldest first. A factory's tests may use it from several threads. */
final class StartedMatches {
    /** Only the newest keep their replays, since a test may loop over thousands of seeds. */
    private static final int MAX_REPLAYS = 4;

    private static final int MAX_ROOM_CHARACTERS = 32;

    private final List<Match> matches = new ArrayList<>();
    private final Set<Throwable> explained = Collections.newSetFromMap(new IdentityHashMap<>());

    synchronized void add(Match match) {
        matches.add(match);
        if (matches.size() > MAX_REPLAYS) {
            matches.get(matches.size() - 1 - MAX_REPLAYS).replay().discard();
        }
    }

    synchronized int count() {
        return matches.size();
    }

    synchronized void setExplained(Throwable failure) {
        explained.add(failure);
    }

    synchronized boolean isExplained(Throwable failure) {
        return explained.contains(failure);
    }

    /**
     * Writes a page for each room of the matches from one on, and returns lines that name the seeds and the pages.
     *
     * @param pageStem how the pages' paths begin, if there are to be any
     */
    synchronized String describe(int firstMatch, Throwable failure, Optional<Path> pageStem) {
        List<Match> concerned = matches.subList(firstMatch, matches.size());
        List<String> seeds = concerned.stream()
                .map(match -> String.valueOf(match.seed()))
                .distinct()
                .toList();
        StringBuilder lines = new StringBuilder(
                "[seed " + String.join(", ", seeds) + "; repeat with -Dbackblast.seed=" + seeds.get(0) + "]");
        List<RecentRecordings.Clip> clips = concerned.stream()
                .flatMap(match -> match.replay().clips().stream())
                .toList();
        for (int i = 0; i < clips.size() && pageStem.isPresent(); i++) {
            String which = clips.size() == 1
                    ? ""
                    : "-" + (i + 1) + "-" + FileNames.safe(clips.get(i).room(), MAX_ROOM_CHARACTERS);
            lines.append('\n').append(writePage(clips.get(i), failure, Path.of(pageStem.get() + which + ".html")));
        }
        return lines.toString();
    }

    /** A test's fields may keep its matches for the rest of the run, so their replays are let go of here. */
    synchronized void close() {
        for (Match match : matches) {
            match.close();
            match.replay().discard();
        }
    }

    private static String writePage(RecentRecordings.Clip clip, Throwable failure, Path page) {
        try {
            FailureReplay.writePage(clip, failure.toString(), page);
            return "replay: " + page;
        } catch (IOException | RuntimeException e) { // Nothing may hide the test's own failure.
            return "no replay could be written to " + page.getParent() + ": " + e;
        }
    }
}
