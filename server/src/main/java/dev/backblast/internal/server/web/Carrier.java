package dev.backblast.internal.server.web;

/** What carries a browser's sealed packets. */
public enum Carrier {
    WEBTRANSPORT,
    WEBSOCKET
}
