package dev.backblast.internal.client;

import dev.backblast.internal.message.Terms;
import dev.backblast.internal.text.Durations;
import dev.backblast.internal.text.UsageException;
import java.time.Duration;

/**
 * How a client plays.
 *
 * @param inputRate input packets per second
 * @param backTime how far behind the median arrival of snapshots other players are drawn
 * @param cheating whether to number inputs twice as fast and heed no cooldown, to show that it gains nothing
 */
public record ClientSettings(int inputRate, Duration backTime, boolean cheating) {
    public static final int MIN_INPUT_RATE = 5;
    public static final int MAX_INPUT_RATE = Terms.MAX_TICK_RATE;
    public static final Duration MAX_BACK_TIME = Duration.ofSeconds(2);
    public static final ClientSettings DEFAULTS = new ClientSettings(60, Duration.ofMillis(100), false);

    public ClientSettings {
        if (inputRate < MIN_INPUT_RATE || inputRate > MAX_INPUT_RATE) {
            throw new UsageException(
                    "input-rate must be from " + MIN_INPUT_RATE + " to " + MAX_INPUT_RATE + ", not " + inputRate);
        }
        if (backTime.isNegative() || backTime.compareTo(MAX_BACK_TIME) > 0) {
            throw new UsageException("interp-back-time must be from 0ms to " + Durations.format(MAX_BACK_TIME)
                    + ", not " + Durations.format(backTime));
        }
    }
}
