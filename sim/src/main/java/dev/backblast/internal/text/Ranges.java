package dev.backblast.internal.text;

import java.time.Duration;

/** Refuses a setting that is out of its range, by name. */
public final class Ranges {
    private Ranges() {}

    public static int require(String name, int value, int min, int max) {
        if (value < min || value > max) {
            throw new UsageException(name + " must be from " + min + " to " + max + ", not " + value);
        }
        return value;
    }

    public static Duration require(String name, Duration value, Duration max) {
        if (value.isNegative() || value.compareTo(max) > 0) {
            throw new UsageException(
                    name + " must be from 0ms to " + Durations.format(max) + ", not " + Durations.format(value));
        }
        return value;
    }
}
