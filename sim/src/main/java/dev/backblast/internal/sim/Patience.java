package dev.backblast.internal.sim;

/**
 * How long a player's action may wait for {@code allows}: as long as any of its recent actions was late. An action that
 * is carried out late starts its timers late, and the next one must not be void for that. The server and prediction
 * both go by this, in input numbers.
 */
public final class Patience {
    /** A client has heard of any older lateness, or else has stopped acting. */
    private static final int MEMORY_SECONDS = 2;

    private final int periodTicks;
    private long period;
    // The greatest lateness in that period, and in the one before.
    private long latest;
    private long latestBefore;

    public Patience(int tickRate) {
        periodTicks = MEMORY_SECONDS * tickRate;
    }

    public void copy(Patience other) {
        period = other.period;
        latest = other.latest;
        latestBefore = other.latestBefore;
    }

    /** The action of one input was carried out on the tick that played another. */
    public void carriedOut(long inputNumber, long playedInput) {
        forgetUpTo(playedInput);
        latest = Math.max(latest, playedInput - inputNumber);
    }

    public boolean waitsFor(long inputNumber, long playedInput) {
        forgetUpTo(playedInput);
        return playedInput - inputNumber < Math.max(latest, latestBefore);
    }

    private void forgetUpTo(long playedInput) {
        long now = playedInput / periodTicks;
        if (now > period) {
            latestBefore = now == period + 1 ? latest : 0;
            latest = 0;
            period = now;
        }
    }
}
