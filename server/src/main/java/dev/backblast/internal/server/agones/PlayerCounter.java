package dev.backblast.internal.server.agones;

import dev.backblast.internal.server.host.Occupancy;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Keeps Agones' counter at the places that are taken, plus those that are reserved. An allocation reserves places by
 * raising the counter. They stay reserved until as many newcomers have arrived, or until they expire.
 *
 * <p>The counter is only ever moved by a difference, because setting it would undo an allocation made since it was read.
 */
final class PlayerCounter {
    private record Reservation(int places, long madeNanos) {}

    private final Sidecar sidecar;
    private final long lifeNanos;

    /** Oldest first. A counter at its capacity cannot be raised, so there are no more than the server has places. */
    private final Deque<Reservation> reservations = new ArrayDeque<>();

    /** What the counter reads unless somebody else has moved it. */
    private long expectedCount;

    private long newcomersSeen;

    PlayerCounter(Sidecar sidecar, Duration reservationLife) {
        this.sidecar = sidecar;
        this.lifeNanos = reservationLife.toNanos();
    }

    /** Takes an occupancy from before the call, so that the allocation of each newcomer in it shows in the counter. */
    void update(Occupancy occupancy, int capacity, long nowNanos) throws IOException {
        Sidecar.Counter seen = sidecar.counter();
        if (seen.count() > expectedCount) {
            reservations.addLast(new Reservation((int) Math.min(seen.count() - expectedCount, capacity), nowNanos));
        }
        use(occupancy.newcomers() - newcomersSeen);
        newcomersSeen = occupancy.newcomers();
        reservations.removeIf(reservation -> nowNanos - reservation.madeNanos() >= lifeNanos);

        int reserved = reservations.stream().mapToInt(Reservation::places).sum();
        int count = Math.min(occupancy.taken() + reserved, capacity);
        // A call that fails may still have taken effect. Expecting the lower count errs towards reserving too much.
        expectedCount = Math.min(seen.count(), count);
        if (count != seen.count() || capacity != seen.capacity()) {
            sidecar.moveCounter(count - seen.count(), capacity);
        }
        expectedCount = count;
    }

    boolean hasReservations() {
        return !reservations.isEmpty();
    }

    /** Leaves no free place, so that no allocation matches any more. */
    void close(Occupancy occupancy) throws IOException {
        Sidecar.Counter full = new Sidecar.Counter(occupancy.connections(), occupancy.connections());
        if (!sidecar.counter().equals(full)) {
            sidecar.setCounter(full);
        }
    }

    /** A token does not say which allocation it came from, so newcomers use the oldest. */
    private void use(long newcomers) {
        for (long left = newcomers; left > 0 && !reservations.isEmpty(); ) {
            Reservation oldest = reservations.removeFirst();
            if (oldest.places() > left) {
                reservations.addFirst(new Reservation((int) (oldest.places() - left), oldest.madeNanos()));
            }
            left -= oldest.places();
        }
    }
}
