package dev.backblast.internal.swarm;

import dev.backblast.internal.swarm.token.TokenSource;

/**
 * Where one run takes place: how its bots reach a server, and who lets them in.
 *
 * @param stopServer stops the server, if the run brought its own
 */
public record Venue(Driver driver, TokenSource tokens, Runnable stopServer) implements AutoCloseable {
    @Override
    public void close() {
        driver.close();
        stopServer.run();
    }
}
