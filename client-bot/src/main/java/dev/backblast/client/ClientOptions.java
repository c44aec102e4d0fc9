package dev.backblast.client;

import dev.backblast.internal.text.Ranges;
import java.time.Duration;

/** How a client trades bandwidth and delay for smoothness. Immutable. */
public final class ClientOptions {
    public static final int MIN_INPUT_RATE = 5;
    public static final int MAX_INPUT_RATE = 240;
    public static final Duration MAX_BACK_TIME = Duration.ofSeconds(2);

    private static final ClientOptions DEFAULTS = new ClientOptions(60, Duration.ofMillis(100));

    private final int inputRate;
    private final Duration backTime;

    private ClientOptions(int inputRate, Duration backTime) {
        this.inputRate = inputRate;
        this.backTime = backTime;
    }

    /** Sixty input packets a second, and 100 ms of back time. */
    public static ClientOptions defaults() {
        return DEFAULTS;
    }

    /** Sets the input packets per second, from 5 to 240. There are never more than there are ticks. */
    public ClientOptions withInputRate(int perSecond) {
        return new ClientOptions(Ranges.require("input-rate", perSecond, MIN_INPUT_RATE, MAX_INPUT_RATE), backTime);
    }

    /** Sets how far behind the snapshots' arrival other players are drawn, up to two seconds. */
    public ClientOptions withBackTime(Duration backTime) {
        return new ClientOptions(inputRate, Ranges.require("interp-back-time", backTime, MAX_BACK_TIME));
    }

    public int inputRate() {
        return inputRate;
    }

    public Duration backTime() {
        return backTime;
    }
}
