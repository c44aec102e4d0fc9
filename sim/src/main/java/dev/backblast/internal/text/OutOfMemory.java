package dev.backblast.internal.text;

import org.jspecify.annotations.Nullable;

/** Tells a person what to do when Java runs out of memory. */
public final class OutOfMemory {
    private static final int MAX_CAUSES = 20;
    private static final long HEAP_MEGABYTES = Runtime.getRuntime().maxMemory() >> 20;

    /** Suggests at least twice the present limit. */
    public static final String REMEDY = "give Java more than its " + HEAP_MEGABYTES + " MB, as with JAVA_OPTS=-Xmx"
            + (2 * HEAP_MEGABYTES / 1024 + 1) + "g";

    private OutOfMemory() {}

    /** Whether a lack of memory is behind a failure. It allocates nothing, since there may be no room. */
    public static boolean caused(@Nullable Throwable failure) {
        Throwable cause = failure;
        for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++) {
            if (cause instanceof OutOfMemoryError) {
                return true;
            }
            cause = cause.getCause();
        }
        return false;
    }
}
