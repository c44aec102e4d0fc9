package dev.backblast.internal.message;

/** A message that no honest peer sends. It is counted and dropped, so it carries no stack trace. */
public final class MalformedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public MalformedException(String problem) {
        super(problem, null, false, false);
    }

    /** Returns a value from the network if it lies in the inclusive range. */
    public static int inRange(long value, long min, long max, String what) {
        if (value < min || value > max) {
            throw new MalformedException(what);
        }
        return (int) value;
    }
}
