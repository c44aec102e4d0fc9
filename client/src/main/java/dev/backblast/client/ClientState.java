package dev.backblast.client;

/** Where a client is in its life, which runs one way. */
public enum ClientState {
    CONNECTING,
    PLAYING,
    ENDED
}
