package dev.backblast.internal.client;

import dev.backblast.internal.message.Message;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Chooses which pieces to ask for, and when. The client keeps a window of them under way, so the server needs no idea of
 * its link.
 *
 * <p>The window is set once a round trip. It grows until a queue swells the round trip, and is cut by the share that was
 * lost. So chance losses only slow its growth, and it settles even on a link that drops where others queue.
 */
final class Download {
    private static final int FIRST_WINDOW = 16;
    private static final int MIN_WINDOW = 4;
    private static final double GROWTH = 1.6;

    /** Each round counts as having so many more arrivals, so that a few losses in a short one say little. */
    private static final int TRUST = 16;

    // Times are in seconds.
    private static final double JITTER = 0.06;
    private static final double FIRST_ROUND_TRIP = 0.2;
    private static final double SHORTEST_SILENCE = 0.2;
    private static final double LONGEST_SILENCE = 2;
    private static final double SMOOTHING = 0.2;

    /** How many round trips late a piece may be, once one that was asked for after it has come. */
    private static final double REORDERING = 1.25;

    private record Request(int serial, double time) {}

    private final BitSet lacking = new BitSet();
    private final BitSet unasked = new BitSet();
    private final BitSet askedAgain = new BitSet();

    /** By piece, oldest first. */
    private final Map<Integer, Request> underway = new LinkedHashMap<>();

    private int requests;
    private int newestAnswered;
    private double window = FIRST_WINDOW;
    private double roundTrip = FIRST_ROUND_TRIP;
    private double shortestEver = Double.POSITIVE_INFINITY;
    private double silentSince;

    /** How often nothing at all has come, since a round trip was last measured. */
    private int silences;

    // The round under way, which ends when a request of its own is answered.
    private int firstOfRound;
    private int arrivals;
    private int losses;
    private double shortest = Double.POSITIVE_INFINITY;

    void want(int first, int count) {
        lacking.set(first, first + count);
        unasked.set(first, first + count);
    }

    boolean lacks(int piece) {
        return lacking.get(piece);
    }

    int piecesLeft() {
        return lacking.cardinality();
    }

    void arrived(int piece, double now) {
        lacking.clear(piece);
        unasked.clear(piece);
        silentSince = now;
        arrivals++;
        Request request = underway.remove(piece);
        if (request == null || (askedAgain.get(piece) && now - request.time < shortestEver)) {
            return; // It may answer an earlier request.
        }
        silences = 0;
        double sample = now - request.time;
        roundTrip = Math.max(sample, roundTrip + SMOOTHING * (sample - roundTrip));
        shortest = Math.min(shortest, sample);
        shortestEver = Math.min(shortestEver, sample);
        newestAnswered = Math.max(newestAnswered, request.serial);
        if (request.serial >= firstOfRound) {
            endRound(Math.min(GROWTH, (GROWTH * shortestEver + JITTER) / shortest));
        }
    }

    /** The pieces to ask for now. */
    List<Integer> due(double now) {
        silentSince = underway.isEmpty() ? now : silentSince;
        boolean silent = now - silentSince > patience();
        giveUpOn(silent ? requests : newestAnswered, silent ? now : now - REORDERING * roundTrip);
        if (silent) {
            silentSince = now;
            losses = silences++ == 0 && arrivals == 0 ? 0 : losses; // That may be no more than one lost request.
            endRound(1);
        }
        List<Integer> pieces = new ArrayList<>();
        while (!unasked.isEmpty() && underway.size() < window && pieces.size() < Message.Fetch.MAX_PIECES) {
            int piece = unasked.nextSetBit(0);
            unasked.clear(piece);
            underway.put(piece, new Request(requests++, now));
            pieces.add(piece);
        }
        return pieces;
    }

    /** How long nothing may come before all that is under way is taken as lost. */
    private double patience() {
        double backedOff = Math.max(SHORTEST_SILENCE, 1.5 * roundTrip) * (1 + silences);
        return Math.min(backedOff, Math.max(LONGEST_SILENCE, 2 * roundTrip));
    }

    private void giveUpOn(int beforeSerial, double beforeTime) {
        Iterator<Map.Entry<Integer, Request>> oldest = underway.entrySet().iterator();
        while (oldest.hasNext()) {
            Map.Entry<Integer, Request> entry = oldest.next();
            if (entry.getValue().serial >= beforeSerial || entry.getValue().time > beforeTime) {
                return;
            }
            unasked.set(entry.getKey());
            askedAgain.set(entry.getKey());
            losses++;
            oldest.remove();
        }
    }

    private void endRound(double growth) {
        double factor = growth * (TRUST + arrivals) / (TRUST + arrivals + losses);
        window = Math.max(MIN_WINDOW, Math.min(Message.Fetch.MAX_UNDERWAY, window * factor));
        firstOfRound = requests;
        arrivals = 0;
        losses = 0;
        shortest = Double.POSITIVE_INFINITY;
    }
}
