package dev.backblast.internal.server.host;

/**
 * Who is on a server at one moment.
 *
 * @param connections the players and spectators, with those who are still joining or leaving
 * @param heldSeats the seats that wait for a dropped player to come back
 * @param newcomers how many have connected since the start, other than to come back to a seat
 */
public record Occupancy(int connections, int heldSeats, long newcomers) {

    /** The places that are not free for a newcomer. */
    public int taken() {
        return connections + heldSeats;
    }
}
