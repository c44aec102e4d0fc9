package dev.backblast.client;

/** Where a client is in its life, which runs one way, except that a change of mode takes it back to the start. */
public enum ClientState {
    CONNECTING,
    PLAYING,
    ENDED
}
