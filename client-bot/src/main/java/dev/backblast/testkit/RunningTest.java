package dev.backblast.testkit;

import java.util.Optional;

/** How {@link Match#builder} finds the test that it is called from. It needs no JUnit on the class path. */
final class RunningTest {
    /** Not inherited, since a pool's thread may go on to work for another test. */
    private static final ThreadLocal<StartedMatches> MATCHES = new ThreadLocal<>();

    interface Body<T> {
        T run() throws Throwable;
    }

    private RunningTest() {}

    /** Runs test code. A thread that waits in one test may be lent to another meanwhile, so calls can nest. */
    static <T> T run(StartedMatches matches, Body<T> body) throws Throwable {
        StartedMatches outer = MATCHES.get();
        MATCHES.set(matches);
        try {
            return body.run();
        } finally {
            MATCHES.set(outer);
        }
    }

    static Optional<StartedMatches> matches() {
        return Optional.ofNullable(MATCHES.get());
    }
}
