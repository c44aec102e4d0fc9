package dev.backblast.internal.link;

/** A recording of a real link, which loops. Immutable. {@link TraceFile} reads one. */
sealed interface Trace permits DelayTrace, SlotTrace {
    long lengthNanos();
}
