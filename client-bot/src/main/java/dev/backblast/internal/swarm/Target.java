package dev.backblast.internal.swarm;

import dev.backblast.internal.harness.Harness;
import java.util.List;

/**
 * Where the bots will play.
 *
 * @param servers for the report
 * @param serverSettings those of a server of our own in words, or else empty
 */
public record Target(List<String> servers, String serverSettings, Opener opener) {
    /** Opens the harness of each run. */
    public interface Opener {
        /** Throws an {@link UncheckedIOException} with one line that names the cause. */
        Harness open(int bots, long seed);
    }
}
