package dev.backblast.internal.client;

import dev.backblast.internal.message.Message;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.sim.SchemaText;
import dev.backblast.internal.sim.Ticks;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The way from a connection to a place in a room: ask for an offer, load its game, ask to join. */
final class Handshake {
    private static final long RESEND_NANOS = Ticks.NANOS_PER_SECOND / 10;

    /** No bad luck leaves requests unanswered for so long while other packets arrive. */
    private static final long STUCK_NANOS = 10 * Ticks.NANOS_PER_SECOND;

    private static final long PATIENCE_NANOS = 30 * Ticks.NANOS_PER_SECOND;

    /** A pause of the client's own counts for no more than this. */
    private static final long LONGEST_FRAME_NANOS = Ticks.NANOS_PER_SECOND;

    private final SharedGame games;
    private final int backTimeMillis;
    private @Nullable Loader loader;
    private long askedNanos;
    private long untilResendNanos;

    /** How long it has asked since it last got any further, while the server was heard. Silence ends as a timeout. */
    private long inVainNanos;

    Handshake(SharedGame games, Duration backTime, long nowNanos) {
        this.games = games;
        this.backTimeMillis = Wire.millis(backTime.toNanos());
        this.askedNanos = nowNanos;
    }

    /**
     * What to send now, if anything.
     *
     * @throws MalformedException if the server's terms or files are not sound
     * @throws UsageException if this client's game cannot use them
     */
    @Nullable
    Message request(long nowNanos, boolean hearsServer) {
        long elapsedNanos = Math.min(LONGEST_FRAME_NANOS, nowNanos - askedNanos);
        askedNanos = nowNanos;
        inVainNanos += hearsServer ? elapsedNanos : 0;
        untilResendNanos -= elapsedNanos;
        SharedGame.Agreement agreement = loader == null ? null : loader.load();
        if (loader != null && agreement == null) {
            return loader.request(nowNanos);
        } else if (untilResendNanos > 0) {
            return null;
        }
        untilResendNanos = RESEND_NANOS;
        return loader == null || agreement == null
                ? new Message.Hello(Wire.VERSION, games.name())
                : new Message.Join(loader.offer.tag(), Wire.fingerprint(agreement.game()), backTimeMillis);
    }

    /** Whether an offer is another than the one that is being loaded. */
    boolean isNew(Message.Offer offer) {
        return loader == null || !loader.offer.equals(offer);
    }

    void start(Message.Offer offer) {
        loader = new Loader(games, offer);
        inVainNanos = 0;
        untilResendNanos = 0;
    }

    void accept(Message.Piece piece, long nowNanos) {
        if (loader != null && loader.accept(piece, nowNanos)) {
            inVainNanos = 0;
        }
    }

    /** Whether pieces have been asked for very long in vain. */
    boolean isStuck() {
        return agreement() == null && inVainNanos > STUCK_NANOS;
    }

    boolean isOverdue() {
        return inVainNanos > PATIENCE_NANOS;
    }

    String mode() {
        return loader == null ? "" : loader.offer.mode();
    }

    double progress() {
        return loader == null ? 0 : loader.progress();
    }

    SharedGame.@Nullable Agreement agreement() {
        return loader == null ? null : loader.agreement();
    }

    /** The server's reason, with what only the client can tell of a schema that differs. */
    String explain(Message.Farewell farewell) {
        SharedGame.Agreement agreement = agreement();
        if (farewell.reason() != Message.Farewell.WRONG_SCHEMA || agreement == null) {
            return farewell.text();
        }
        return farewell.text() + ": "
                + Wire.printable(SchemaText.firstDifference(
                        agreement.terms().schemaDescription(), agreement.game().description()));
    }
}
