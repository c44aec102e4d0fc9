package dev.backblast.client;

import dev.backblast.internal.message.Message;
import dev.backblast.internal.text.Ranges;
import java.time.Duration;

/** How a client trades bandwidth and delay for smoothness. Immutable. */
public final class ClientOptions {
    public static final int MIN_INPUT_RATE = 5;
    public static final int MAX_INPUT_RATE = 240;
    public static final Duration MAX_BACK_TIME = Duration.ofMillis(Message.Join.MAX_BACK_TIME_MILLIS);

    private static final ClientOptions DEFAULTS = new ClientOptions(60, Duration.ofMillis(100), true);

    private final int inputRate;
    private final Duration backTime;
    private final boolean eventsAtSceneTime;

    private ClientOptions(int inputRate, Duration backTime, boolean eventsAtSceneTime) {
        this.eventsAtSceneTime = eventsAtSceneTime;
        this.inputRate = inputRate;
        this.backTime = backTime;
    }

    /** Sixty input packets a second, 100 ms of back time, and events at scene time. */
    public static ClientOptions defaults() {
        return DEFAULTS;
    }

    /** Sets the input packets per second, from 5 to 240. There are never more than there are ticks. */
    public ClientOptions withInputRate(int perSecond) {
        return new ClientOptions(
                Ranges.require("input-rate", perSecond, MIN_INPUT_RATE, MAX_INPUT_RATE), backTime, eventsAtSceneTime);
    }

    /** Sets how far behind the snapshots' arrival other players are drawn, up to two seconds. */
    public ClientOptions withBackTime(Duration backTime) {
        return new ClientOptions(
                inputRate, Ranges.require("interp-back-time", backTime, MAX_BACK_TIME), eventsAtSceneTime);
    }

    /**
     * By default, each of the room's events is held until the scene shows its cause, so that an explosion is heard when its
     * rocket is drawn arriving. With false, events are heard as they come, about a back time earlier. The outcomes of the
     * own actions are never held.
     */
    public ClientOptions withEventsAtSceneTime(boolean hold) {
        return new ClientOptions(inputRate, backTime, hold);
    }

    public boolean eventsAtSceneTime() {
        return eventsAtSceneTime;
    }

    public int inputRate() {
        return inputRate;
    }

    public Duration backTime() {
        return backTime;
    }
}
