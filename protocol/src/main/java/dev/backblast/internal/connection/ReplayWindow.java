package dev.backblast.internal.connection;

/** Remembers which of the latest 256 sequence numbers have arrived. Sequence numbers are unsigned. */
final class ReplayWindow {
    static final int SIZE = 256;

    /** Bit {@code s % SIZE} is set when {@code s} has arrived. */
    private final long[] arrived = new long[SIZE / Long.SIZE];

    private long newest;

    /** How many numbers the window covers: fewer than SIZE just after the first packet. */
    private int span;

    boolean isNewest(long sequence) {
        return span == 0 || Long.compareUnsigned(sequence, newest) > 0;
    }

    /** False for a packet that has arrived before, or is too old to tell. */
    boolean isFresh(long sequence) {
        return isNewest(sequence)
                || (Long.compareUnsigned(newest - sequence, SIZE) < 0
                        && (arrived[word(sequence)] & 1L << sequence) == 0);
    }

    /** Records a fresh packet. Only call it once the packet is known to be authentic. */
    void accept(long sequence) {
        if (isNewest(sequence)) {
            long jump = span == 0 ? 1 : sequence - newest;
            int passed = Long.compareUnsigned(jump, SIZE) < 0 ? (int) jump : SIZE;
            for (int i = 1; i < passed; i++) {
                arrived[word(sequence - i)] &= ~(1L << (sequence - i));
            }
            newest = sequence;
            span = Math.min(SIZE, span + passed);
        } else {
            span = Math.max(span, (int) (newest - sequence) + 1);
        }
        arrived[word(sequence)] |= 1L << sequence;
    }

    /** The share of the window that has not arrived. */
    double lossFraction() {
        int count = 0;
        for (long bits : arrived) {
            count += Long.bitCount(bits);
        }
        return span == 0 ? 0 : 1 - (double) count / span;
    }

    private static int word(long sequence) {
        return (int) (sequence & (SIZE - 1)) / Long.SIZE;
    }
}
