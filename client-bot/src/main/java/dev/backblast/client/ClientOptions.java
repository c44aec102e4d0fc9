package dev.backblast.client;

import dev.backblast.internal.client.ClientSettings;
import java.time.Duration;

/** How a client trades bandwidth and delay for smoothness. Immutable. */
public final class ClientOptions {
    private static final ClientOptions DEFAULTS = new ClientOptions(ClientSettings.DEFAULTS);

    private final ClientSettings settings;

    private ClientOptions(ClientSettings settings) {
        this.settings = settings;
    }

    /** Sixty input packets a second, and 100 ms of back time. */
    public static ClientOptions defaults() {
        return DEFAULTS;
    }

    /** Sets the input packets per second, from 5 to 240. There are never more than there are ticks. */
    public ClientOptions withInputRate(int perSecond) {
        return new ClientOptions(new ClientSettings(perSecond, backTime(), false));
    }

    /** Sets how far behind the snapshots' arrival other players are drawn, up to two seconds. */
    public ClientOptions withBackTime(Duration backTime) {
        return new ClientOptions(new ClientSettings(inputRate(), backTime, false));
    }

    public int inputRate() {
        return settings.inputRate();
    }

    public Duration backTime() {
        return settings.backTime();
    }
}
