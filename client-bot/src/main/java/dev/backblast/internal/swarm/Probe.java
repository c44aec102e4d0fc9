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
    private boolean playing;
    private long heardNanos;

    Probe(Window window, @Nullable CorrectionRecorder corrections) {
        this.window = window;
        this.corrections = corrections;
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
        if (window.isOpen()) {
            own.addBotTime(nanos);
        }
    }

    void disconnected() {
        playing = false;
    }

    @Override
    public void datagramSent(int bytes) {
        // Bytes are averaged over the time played, which a handshake is no part of.
        if (playing) {
            window.recent().datagramSent(bytes);
            if (window.isOpen()) {
                own.datagramSent(bytes);
            }
        }
    }

    @Override
    public void datagramReceived(int bytes) {
        heardNanos = window.nowNanos();
        if (playing) {
            window.recent().datagramReceived(bytes);
            if (window.isOpen()) {
                own.datagramReceived(bytes);
            }
        }
    }

    @Override
    public void roundTrip(long nanos) {
        window.recent().roundTrip(nanos);
        if (window.isOpen()) {
            own.roundTrip(nanos);
        }
    }

    /** A report covers about a second, and counts if most of that was measured. */
    @Override
    public void serverReport(ServerReport report) {
        window.learnTick((long) report.tickNanos());
        window.recent().serverReport(report);
        if (window.contains(window.nowNanos() - (long) (report.ticks() * report.tickNanos() / 2))) {
            own.serverReport(report);
        }
    }

    @Override
    public void rollback(double metres, boolean snapped) {
        window.recent().rollback(metres, snapped);
        if (window.isOpen()) {
            own.rollback(metres, snapped);
            if (corrections != null) {
                corrections.rollback(metres, snapped);
            }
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
        if (window.isOpen()) {
            own.frame(players, glitches, others, extrapolated);
        }
    }

    /** A shot counts by when it was animated, however late its outcome comes. */
    @Override
    public void shotSettled(ShotResult result, long animatedNanos) {
        window.recent().shotSettled(result, animatedNanos);
        if (window.contains(animatedNanos)) {
            own.shotSettled(result, animatedNanos);
        }
    }

    @Override
    public void shotUnasked() {
        if (window.isOpen()) {
            own.shotUnasked();
        }
    }

    @Override
    public void scored(String name, int points) {
        if (window.isOpen()) {
            own.scored(name, points);
        }
    }
}
