package dev.backblast.internal.play;

/** How long a client behind a link has had no datagram, and which of the two is to blame: the link or the server. */
final class Silence {
    /** A refusal or a farewell ends a connection within a datagram of its last, and a timeout long after. */
    private static final long LONG_NANOS = 2_000_000_000L;

    private long sinceNanos;
    private long nowNanos;

    // What has happened beyond the link since the silence began.
    private boolean asked;
    private boolean spoke;

    Silence(long nowNanos) {
        this.sinceNanos = nowNanos;
        this.nowNanos = nowNanos;
    }

    void lastsUntil(long nanos) {
        nowNanos = nanos;
    }

    void broken() {
        sinceNanos = nowNanos;
        asked = false;
        spoke = false;
    }

    void serverWasAsked() {
        asked = true;
    }

    void serverSpoke() {
        spoke = true;
    }

    double millis() {
        return (nowNanos - sinceNanos) / 1e6;
    }

    boolean isLong() {
        return nowNanos - sinceNanos >= LONG_NANOS;
    }

    boolean isTheLinksFault() {
        return spoke || !asked;
    }

    String cause() {
        return isTheLinksFault()
                ? "nothing gets through your link; choose a better one"
                : "the server has stopped answering";
    }
}
