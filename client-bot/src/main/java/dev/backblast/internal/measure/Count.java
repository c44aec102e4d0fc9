package dev.backblast.internal.measure;

/** What {@link Measurements} add up. Reports store these by name, so none may be renamed. */
public enum Count {
    BOTS_CONNECTED,
    BOTS_DROPPED,
    BOTS_DISMISSED,
    BOT_MICROS,
    SERVER_TICKS,
    STARVED_TICKS,
    SNAPS,
    ENTITY_SNAPS,
    MISMATCHES,
    FRAMES,
    GLITCHED_FRAMES,
    OTHERS_FRAMES,
    EXTRAPOLATED_FRAMES,
    FROZEN_FRAMES,
    VIEWS_OFF,
    SNAPSHOTS,
    SHOTS_SPAWNED,
    SHOTS_VOID,
    SHOTS_GHOST,
    SHOTS_UNSETTLED,
    SHOTS_UNASKED,
    SHOTS_CLAMPED,
    DOWN_BYTES,
    UP_BYTES,
    GENERATOR_MISSED_TICKS,
    GENERATOR_MISSED_MICROS;

    @SuppressWarnings("EnumOrdinal") // Only an index into an array.
    int slot() {
        return ordinal();
    }
}
