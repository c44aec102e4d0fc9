package dev.backblast.internal.harness;

import java.util.Locale;

/** What carries a bot's packets in real time. */
public enum Via {
    UDP,
    WEBTRANSPORT,
    WEBSOCKET;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
