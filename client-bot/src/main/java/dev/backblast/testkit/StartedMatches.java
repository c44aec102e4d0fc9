package dev.backblast.testkit;

import dev.backblast.internal.server.record.Clip;
import dev.backblast.internal.server.record.FileNames;
import dev.backblast.internal.server.record.RecentRecordings;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The matches that one test method has started, oldest first. A factory's tests may use it from several threads. It needs
 * no JUnit on the class path.
 */
final class StartedMatches {
    /** Only the newest are remembered, since a test may loop over thousands of seeds. */
    private static final int MAX_REPLAYS = 4;

    private static final int MAX_ROOM_CHARACTERS = 32;

    /** Not inherited, since a pool's thread may go on to work for another test. */
    private static final ThreadLocal<StartedMatches> RUNNING = new ThreadLocal<>();

    private record Started(int number, long seed, RecentRecordings replay) {}

    interface Body<T> {
        T run() throws Throwable;
    }

    final long testSeed;
    final boolean keepsReplays;
    private final ArrayDeque<Started> newest = new ArrayDeque<>();
    private final List<Match> toClose = new ArrayList<>();
    private final Set<Throwable> explained = Collections.newSetFromMap(new IdentityHashMap<>());

    private int count;

    StartedMatches(long testSeed, boolean keepsReplays) {
        this.testSeed = testSeed;
        this.keepsReplays = keepsReplays;
    }

    /** Those of the test that this thread is running. */
    static Optional<StartedMatches> ofRunningTest() {
        return Optional.ofNullable(RUNNING.get());
    }

    /** Runs test code. A thread that waits in one test may be lent to another meanwhile, so calls can nest. */
    <T> T during(Body<T> body) throws Throwable {
        StartedMatches outer = RUNNING.get();
        RUNNING.set(this);
        try {
            return body.run();
        } finally {
            RUNNING.set(outer);
        }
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
        List<Clip> clips = concerned.stream()
                .flatMap(match -> match.replay().clips().stream())
                .toList();
        for (int i = 0; i < clips.size() && pageStem.isPresent(); i++) {
            String which = clips.size() == 1
                    ? ""
                    : "-" + (i + 1) + "-" + FileNames.safe(clips.get(i).room(), MAX_ROOM_CHARACTERS);
            Path page = Path.of(pageStem.get() + which + ".html");
            lines.append('\n').append(FailureReplay.write(clips.get(i), failure.toString(), page));
        }
        return lines.toString();
    }

    /** A test's fields may keep its matches for the rest of the run, so their replays are let go of here. */
    synchronized void close() {
        toClose.forEach(Match::stop);
        newest.forEach(match -> match.replay().discard());
        toClose.forEach(Match::close); // Last, since it may throw.
    }

    synchronized void add(Match match, boolean closeAfterwards) {
        if (closeAfterwards) {
            toClose.removeIf(Match::isClosed);
            toClose.add(match);
        }
        newest.addLast(new Started(count++, match.seed(), match.replay()));
        if (newest.size() > MAX_REPLAYS) {
            newest.removeFirst().replay().discard();
        }
    }
}
