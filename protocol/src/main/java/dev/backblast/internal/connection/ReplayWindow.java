package dev.backblast.internal.connection;

/** Remembers which of the latest 256 sequence numbers have arrived. Sequence numbers are unsigned. */
final class ReplayWindow {
    static final int SIZE = 256;

    // One register of SIZE bits, in which bit i is set when newest - i has arrived.
    private long bits0;
    private long bits1;
    private long bits2;
    private long bits3;

    private long newest;

    /** How many numbers the window covers: fewer than SIZE just after the first packet. */
    private int span;

    /** How many of the newest are still taken: fewer than SIZE only after a {@link #fence}. */
    private int open = SIZE;

    /** From now on, refuses what was sent before the newest packet so far. */
    void fence() {
        open = 0;
    }

    boolean isNewest(long sequence) {
        return span == 0 || Long.compareUnsigned(sequence, newest) > 0;
    }

    /** False for a packet that has arrived before, or is too old to tell. */
    boolean isFresh(long sequence) {
        long age = newest - sequence;
        long seen = (bits0 & bit(age, 0)) | (bits1 & bit(age, 1)) | (bits2 & bit(age, 2)) | (bits3 & bit(age, 3));
        return isNewest(sequence) || (Long.compareUnsigned(age, open) < 0 && seen == 0);
    }

    /** Records a fresh packet. Only call it once the packet is known to be authentic. */
    void accept(long sequence) {
        if (isNewest(sequence)) {
            long jump = span == 0 ? 1 : sequence - newest;
            int passed = Long.compareUnsigned(jump, SIZE) < 0 ? (int) jump : SIZE;
            for (int i = 0; i < passed; i++) {
                bits3 = bits3 << 1 | bits2 >>> 63;
                bits2 = bits2 << 1 | bits1 >>> 63;
                bits1 = bits1 << 1 | bits0 >>> 63;
                bits0 <<= 1;
            }
            newest = sequence;
            span = Math.min(SIZE, span + passed);
            open = Math.min(SIZE, open + passed);
        }
        long age = newest - sequence;
        span = Math.max(span, (int) age + 1);
        bits0 |= bit(age, 0);
        bits1 |= bit(age, 1);
        bits2 |= bit(age, 2);
        bits3 |= bit(age, 3);
    }

    /** The share of the window that has not arrived. */
    double lossFraction() {
        int count = Long.bitCount(bits0) + Long.bitCount(bits1) + Long.bitCount(bits2) + Long.bitCount(bits3);
        return span == 0 ? 0 : 1 - (double) count / span;
    }

    /** The bit that stands for an age in one of the register's four words. */
    private static long bit(long age, int word) {
        return age / Long.SIZE == word ? 1L << age : 0;
    }
}
