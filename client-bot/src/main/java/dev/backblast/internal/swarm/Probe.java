package dev.backblast.internal.swarm;

import dev.backblast.internal.client.ClientObserver;
import dev.backblast.internal.client.ServerReport;
import dev.backblast.internal.report.Measurements;
import org.jspecify.annotations.Nullable;

/** Watches one bot. All goes to the charts, and what falls in the measured window goes to the bot's own results. */
final class Probe implements ClientObserver {
    private final Window window;
    private final @Nullable CorrectionRecorder corrections;
    private final Measurements own = new Measurements();
    private final Measurements[] byWindow;
    private boolean playing;
    private long heardNanos;

    Probe(Window window, @Nullable CorrectionRecorder corrections) {
        this.window = window;
        this.corrections = corrections;
        this.byWindow = new Measurements[] {window.discarded(), own};
    }

    /**
     * Where a sample goes now. A branch here would first be taken when the warm-up ends, and the JVM would throw away
     * the bots' compiled code just as the measuring begins.
     */
    private Measurements measured() {
        return byWindow[window.openness()];
    }

    Measurements measurements() {
        return own;
    }

    /** About when the server was last heard. */
    long heardNanos() {
        return heardNanos;
    }

    /** The bot has played for this much longer. */
    void played(long nanos) {
        playing = true;
        window.recent().addBotTime(nanos);
        measured().addBotTime(nanos);
    }

    void disconnected() {
        playing = false;
    }

    @Override
    public void datagramSent(int bytes) {
        // Bytes are averaged over the time played, which a handshake is no part of.
        if (playing) {
            window.recent().datagramSent(bytes);
            measured().datagramSent(bytes);
        }
    }

    @Override
    public void datagramReceived(int bytes) {
        heardNanos = window.nowNanos();
        if (playing) {
            window.recent().datagramReceived(bytes);
            measured().datagramReceived(bytes);
        }
    }

    @Override
    public void roundTrip(long nanos) {
        window.recent().roundTrip(nanos);
        measured().roundTrip(nanos);
    }

    /** A report covers about a second, and counts if most of that was measured. */
    @Override
    public void serverReport(ServerReport report) {
        window.learnTick((long) report.tickNanos());
        window.recent().serverReport(report);
        byWindow[window.openness(window.nowNanos() - (long) (report.ticks() * report.tickNanos() / 2))].serverReport(
                report);
    }

    @Override
    public void rollback(double metres, boolean snapped) {
        window.recent().rollback(metres, snapped);
        measured().rollback(metres, snapped);
        if (corrections != null && window.isOpen()) {
            corrections.rollback(metres, snapped);
        }
    }

    @Override
    public void ownFrame(double[] xy, boolean blending) {
        if (corrections != null) {
            corrections.frame(xy, blending);
        }
    }

    @Override
    public void frame(int players, int glitches, int others, int extrapolated) {
        window.recent().frame(players, glitches, others, extrapolated);
        measured().frame(players, glitches, others, extrapolated);
    }

    /** A shot counts by when it was animated, however late its outcome comes. */
    @Override
    public void shotSettled(ShotResult result, long animatedNanos) {
        window.recent().shotSettled(result, animatedNanos);
        byWindow[window.openness(animatedNanos)].shotSettled(result, animatedNanos);
    }

    @Override
    public void shotUnasked() {
        measured().shotUnasked();
    }

    @Override
    public void scored(String name, int points) {
        measured().scored(name, points);
    }
}
