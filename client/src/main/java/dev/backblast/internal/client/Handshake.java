package dev.backblast.internal.client;

import dev.backblast.internal.message.Message;
import dev.backblast.internal.message.Terms;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.sim.SchemaText;
import dev.backblast.internal.text.UsageException;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The way from a connection to a place in a room: fetch the server's terms, make the game, ask to join. */
final class Handshake {
    /** Ten seconds of requests, which no bad luck leaves unanswered while other packets arrive. */
    private static final int MAX_UNANSWERED = 100;

    private final SharedGame games;
    private final ByteArrayOutputStream terms = new ByteArrayOutputStream();
    private SharedGame.@Nullable Agreement agreement;
    private int unanswered;

    Handshake(SharedGame games) {
        this.games = games;
    }

    /** What to send now, and again until it is answered. */
    Message request(Duration backTime) {
        unanswered++;
        return agreement == null
                ? new Message.Hello(Wire.VERSION, games.name(), terms.size())
                : new Message.Join(Wire.fingerprint(agreement.game()), Wire.millis(backTime.toNanos()));
    }

    /**
     * Takes a piece of the terms, and returns whether it was the one awaited.
     *
     * @throws UsageException if this client's game cannot use the server's configuration
     */
    boolean accept(Message.Offer offer) {
        if (agreement != null || offer.offset() != terms.size()) {
            return false;
        }
        unanswered = 0;
        byte[] piece = offer.bytes();
        terms.write(piece, 0, piece.length);
        if (terms.size() == offer.total()) {
            agreement = games.agree(Terms.parse(terms.toByteArray()));
        }
        return true;
    }

    /** Whether a piece of the terms has been asked for very often in vain. */
    boolean isStuck() {
        return agreement == null && unanswered > MAX_UNANSWERED;
    }

    SharedGame.@Nullable Agreement agreement() {
        return agreement;
    }

    /** The server's reason, with what only the client can tell of a schema that differs. */
    String explain(Message.Farewell farewell) {
        if (farewell.reason() != Message.Farewell.WRONG_SCHEMA || agreement == null) {
            return farewell.text();
        }
        return farewell.text() + ": "
                + Wire.printable(SchemaText.firstDifference(
                        agreement.terms().schemaDescription(), agreement.game().description()));
    }
}
