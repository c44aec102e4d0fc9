package dev.backblast.internal.swarm;

import java.io.IOException;
import java.util.List;

/**
 * Where the bots will play.
 *
 * @param servers for the report
 * @param serverSettings those of a server of our own in words, or else empty
 */
public record Target(List<String> servers, String serverSettings, Venues venues) {
    /** Opens the venue of each run. */
    public interface Venues {
        /** Throws with one line that names the cause. */
        Venue open(int bots, long seed, Progress progress) throws IOException;
    }
}
