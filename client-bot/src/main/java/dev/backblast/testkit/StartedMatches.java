package dev.backblast.testkit;

import dev.backblast.internal.server.record.FileNames;
import dev.backblast.internal.server.record.RecentRecordings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The matches that one test method has started, oldest first. A factory's tests may use it from several threads. */
final class StartedMatches {
    /** Only the newest are remembered, since a test may loop over thousands of seeds. */
    private static final int MAX_REPLAYS = 4;

    private static final int MAX_ROOM_CHARACTERS = 32;

    private record Started(int number, long seed, FailureReplay replay) {}

    private final long testSeed;
    private final boolean keepsReplays;
    private final ArrayDeque<Started> newest = new ArrayDeque<>();
    private final List<Match> toClose = new ArrayList<>();
    private final Set<Throwable> explained = Collections.newSetFromMap(new IdentityHashMap<>());

    private int count;

    StartedMatches(long testSeed, boolean keepsReplays) {
        this.testSeed = testSeed;
        this.keepsReplays = keepsReplays;
    }

    MatchTerms termsOfParameter() {
        return new MatchTerms(testSeed, keepsReplays, match -> {
            add(match);
            closeAfterwards(match);
        });
    }

    /** Each such match has another seed, as it would outside a test. It stays open, since later tests may share it. */
    synchronized MatchTerms termsOfOwnBuilder() {
        return new MatchTerms(testSeed + count, keepsReplays, this::add);
    }

    synchronized int count() {
        return count;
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
        List<Started> concerned =
                newest.stream().filter(match -> match.number() >= firstMatch).toList();
        List<String> seeds = concerned.stream()
                .map(match -> String.valueOf(match.seed()))
                .distinct()
                .toList();
        StringBuilder lines = new StringBuilder(
                "[seed " + String.join(", ", seeds) + "; repeat with -Dbackblast.seed=" + testSeed + "]");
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
        toClose.forEach(Match::close);
        newest.forEach(match -> match.replay().discard());
    }

    private synchronized void add(Match match) {
        newest.addLast(new Started(count++, match.seed(), match.replay()));
        if (newest.size() > MAX_REPLAYS) {
            newest.removeFirst().replay().discard();
        }
    }

    private synchronized void closeAfterwards(Match match) {
        toClose.removeIf(Match::isClosed);
        toClose.add(match);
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
