package dev.backblast.internal.client;

import dev.backblast.internal.message.Message;
import dev.backblast.internal.message.Parcel;
import dev.backblast.internal.message.Terms;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Makes the game of one offer: it fetches the terms, and then those of their files that the cache lacks. */
final class Loader {
    final Message.Offer offer;

    private final SharedGame games;
    private final Download download = new Download();

    /** The terms and then their files, by the number of each one's first piece. */
    private final TreeMap<Integer, ParcelCache.Entry> parcels = new TreeMap<>();

    private final Map<String, ParcelCache.Entry> files = new HashMap<>();
    private int pieces;
    private int piecesToFetch;
    private @Nullable Terms terms;
    private SharedGame.@Nullable Agreement agreement;

    Loader(SharedGame games, Message.Offer offer) {
        this.games = games;
        this.offer = offer;
        expect(offer.terms());
    }

    /** Takes a piece, and returns whether it was lacking. */
    boolean accept(Message.Piece piece, long nowNanos) {
        if (piece.tag() != offer.tag() || !download.lacks(piece.number())) {
            return false;
        }
        Map.Entry<Integer, ParcelCache.Entry> parcel = parcels.floorEntry(piece.number());
        parcel.getValue().put(piece.number() - parcel.getKey(), piece.bytes());
        download.arrived(piece.number(), nowNanos / 1e9);
        return true;
    }

    /**
     * The game, once all of it is here.
     *
     * @throws MalformedException if what the server has sent is not what it has named
     * @throws UsageException if this client's game cannot use it
     */
    SharedGame.@Nullable Agreement load() {
        if (terms == null && download.piecesLeft() == 0) {
            terms = Terms.parse(parcels.firstEntry().getValue().content());
            terms.files().forEach((name, file) -> files.put(name, expect(file)));
            piecesToFetch = download.piecesLeft();
        }
        if (agreement == null && terms != null && download.piecesLeft() == 0) {
            Map<String, byte[]> contents = new HashMap<>();
            files.forEach((name, file) -> contents.put(name, file.content()));
            agreement = games.agree(terms, contents);
        }
        return agreement;
    }

    SharedGame.@Nullable Agreement agreement() {
        return agreement;
    }

    /** The pieces to ask for now, if any. */
    Message.@Nullable Fetch request(long nowNanos) {
        List<Integer> due = download.due(nowNanos / 1e9);
        return due.isEmpty() ? null : new Message.Fetch(offer.tag(), due);
    }

    /** From 0 to 1. */
    double progress() {
        return terms == null ? 0 : 1 - (double) download.piecesLeft() / Math.max(1, piecesToFetch);
    }

    private ParcelCache.Entry expect(Parcel parcel) {
        ParcelCache.Entry entry = games.cache.entry(parcel);
        parcels.put(pieces, entry);
        download.want(pieces, entry.isWhole() ? 0 : parcel.pieces());
        pieces += parcel.pieces();
        return entry;
    }
}
