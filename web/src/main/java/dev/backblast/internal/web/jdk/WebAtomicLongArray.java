package dev.backblast.internal.web.jdk;

/** Stands in for what the client uses of {@link java.util.concurrent.atomic.AtomicLongArray}. A page has one thread. */
public final class WebAtomicLongArray {
    private final long[] values;

    public WebAtomicLongArray(int length) {
        values = new long[length];
    }

    public long get(int index) {
        return values[index];
    }

    public void lazySet(int index, long value) {
        values[index] = value;
    }
}
