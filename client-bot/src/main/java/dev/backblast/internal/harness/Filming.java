package dev.backblast.internal.harness;

import dev.backblast.internal.measure.Meter;
import dev.backblast.internal.server.core.ServerSetup;
import dev.backblast.internal.server.record.RoomRecordings;
import java.io.IOException;

/**
 * The recordings of a server in this process, to which the first bots that join each room add what they draw.
 *
 * @param mostBots in one room at one time
 */
public record Filming(RoomRecordings recordings, int mostBots) {
    /** Starts a server, and the networks of its bots. */
    public interface Opener {
        Harness open(ServerSetup setup) throws IOException;
    }

    /** Opens a harness that records, and ends its recordings when it closes. */
    public Harness open(ServerSetup setup, Opener opener) throws IOException {
        Harness plain = opener.open(setup.withObservers(recordings));
        return new Harness(plain.networks(), plain.tokens(), plain.server(), this);
    }

    /** Films a bot from when it joins, if its room is recorded and has a place for it then. */
    void offer(Meter meter, String name) {
        meter.showTo(session -> recordings
                .of(session.room())
                .flatMap(recording ->
                        recording.followBot(mostBots).map(track -> new BotCamera(recording, track, session, name))));
    }
}
