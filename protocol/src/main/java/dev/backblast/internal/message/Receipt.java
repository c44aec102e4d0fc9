package dev.backblast.internal.message;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The events of a {@link SelectiveStream} that a client knows to have been sent, and lacks.
 *
 * <pre>
 * count      Exp-Golomb, order 0: at most 8 gaps, oldest first. With 8, nothing is said of later events.
 * each gap   its first number in 16 bits, and its length less one (Exp-Golomb, order 2)
 * </pre>
 */
public record Receipt(List<Gap> gaps) {
    static final int MAX_GAPS = 8;
    static final Receipt COMPLETE = new Receipt(List.of());

    private static final int LENGTH_ORDER = 2;

    /** A run of missing events, of whose first number only the low bits count. */
    public record Gap(long first, int length) {
        private long offsetOf(long number) {
            return number - Wire.widen(first, Wire.EVENT_BITS, number);
        }
    }

    boolean covers(long number) {
        return gaps.size() < MAX_GAPS || gaps.get(MAX_GAPS - 1).offsetOf(number) < gaps.get(MAX_GAPS - 1).length;
    }

    boolean lacks(long number) {
        for (Gap gap : gaps) {
            if (gap.offsetOf(number) >= 0 && gap.offsetOf(number) < gap.length) {
                return true;
            }
        }
        return false;
    }

    void write(BitBuffer out) {
        out.writeGolomb(gaps.size(), 0);
        for (Gap gap : gaps) {
            out.write(gap.first, Wire.EVENT_BITS);
            out.writeGolomb(gap.length - 1, LENGTH_ORDER);
        }
    }

    public static Receipt read(BitBuffer in) {
        int count = MalformedException.inRange(in.readGolomb(0), 0, MAX_GAPS, "too many gaps");
        return count == 0
                ? COMPLETE
                : new Receipt(Stream.generate(() -> new Gap(in.read(Wire.EVENT_BITS), in.readGolomb(LENGTH_ORDER) + 1))
                        .limit(count)
                        .collect(Collectors.toList()));
    }
}
