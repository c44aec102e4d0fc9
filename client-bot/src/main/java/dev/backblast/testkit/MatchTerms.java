package dev.backblast.testkit;

import java.util.function.Consumer;

/**
 * What a match gets from the test that starts it.
 *
 * @param seed unless the builder is given one
 */
record MatchTerms(long seed, boolean keepsReplay, Consumer<Match> onStart) {}
