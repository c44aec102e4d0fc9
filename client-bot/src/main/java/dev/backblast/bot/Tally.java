package dev.backblast.bot;

/**
 * Takes a behaviour's own measurements. Reports, thresholds, {@code merge} and the test kit treat them like the built-in
 * ones. A name has up to 32 lower-case letters, digits and underscores, and a bot has 64 names at most. Implemented by
 * Backblast only.
 */
public interface Tally {
    /** Keeps nothing. It is what a behaviour's field can hold until {@link Behavior#begin} brings the real one. */
    Tally NONE = new Tally() {
        @Override
        public void count(String name, long amount) {}

        @Override
        public void record(String name, double value) {}
    };

    void count(String name, long amount);

    /** Adds a sample from 0 to 2,000,000 to a distribution, which keeps it to a thousandth. */
    void record(String name, double value);
}
