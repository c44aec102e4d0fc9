package dev.backblast.internal.sim;

/** Arrays that hold a row of integers for each recent number, at that number modulo a power of two. */
public final class Rings {
    private Rings() {}

    /** Whether two runs of integers are equal. Android 8 lacks the ranges of {@code Arrays.equals}. */
    public static boolean same(int[] a, int aAt, int[] b, int bAt, int length) {
        for (int i = 0; i < length; i++) {
            if (a[aAt + i] != b[bAt + i]) {
                return false;
            }
        }
        return true;
    }

    /** A ring of twice the capacity, with the rows of the numbers up to {@code newest}. */
    public static int[] doubled(int[] ring, int capacity, long newest) {
        int width = ring.length / capacity;
        int[] larger = new int[2 * ring.length];
        for (long number = newest - capacity + 1; number <= newest; number++) {
            System.arraycopy(
                    ring,
                    (int) (number & (capacity - 1)) * width,
                    larger,
                    (int) (number & (2L * capacity - 1)) * width,
                    width);
        }
        return larger;
    }
}
