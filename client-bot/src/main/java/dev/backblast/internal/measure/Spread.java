package dev.backblast.internal.measure;

/** What {@link Measurements} keep a distribution of. Reports store these by name, so none may be renamed. */
public enum Spread {
    RTT_MS,
    INPUT_WAIT_MS,
    BUFFER_DEPTH_MS,
    CORRECTION_M,
    VIEW_ERROR_M,
    SELF_ERROR_M,
    ENTITY_ERROR_M,
    SHOT_VISIBLE_MS,
    EVENT_LATE_MS,
    SERVER_TICK_MS,
    SERVER_SLOWEST_TICK_MS,
    GENERATOR_LATE_MS
}
