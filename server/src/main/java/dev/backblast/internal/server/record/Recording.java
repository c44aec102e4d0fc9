package dev.backblast.internal.server.record;

import dev.backblast.internal.sim.LoadedGame;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** The recording of one room, while it is being made: the server's track, and those of some bots. For any thread. */
public final class Recording {
    /** The most bots that one recording follows, one after another. */
    public static final int MAX_BOT_TRACKS = 1024;

    private final RecordedRoom room;
    private final ChunkSink sink;
    private final Track server;
    private final List<Track> bots = new CopyOnWriteArrayList<>();
    private int tracksOpened;
    private boolean closed;
    private byte[] end = Block.end();
    private volatile long tick;

    Recording(RecordedRoom room, long tick, ChunkSink sink) {
        this.room = room;
        this.tick = tick;
        this.sink = sink;
        this.server = new Track(
                Block.SERVER_TRACK,
                RowFormat.of(room.game().layout()),
                room.game().tickRate(),
                sink);
    }

    /** The tick that the room has got to. It is the clock of the bots' tracks too. */
    public long tick() {
        return tick;
    }

    /** Starts a track for a bot, unless so many are being followed already. */
    public synchronized Optional<Track> followBot(int mostAtOnce) {
        if (closed || bots.size() >= mostAtOnce || tracksOpened == MAX_BOT_TRACKS) {
            return Optional.empty();
        }
        LoadedGame game = room.game();
        Track track = new Track(++tracksOpened, RowFormat.drawn(game.layout()), game.tickRate(), sink);
        bots.add(track);

        return Optional.of(track);
    }

    /** Ends a bot's track, which makes way for another. */
    public synchronized void release(Track track) {
        bots.remove(track);

        track.end().ifPresent(sink::accept);
    }

    /** Adds to the server's track what only a client knows, for one that has no track of its own. */
    public void mark(Mark mark) {
        server.mark(mark);
    }

    /** Makes times count as those of a run, which has now lasted so long. */
    synchronized void setClock(double runSeconds) {
        end = Block.end(tick - Math.round(runSeconds * room.game().tickRate()));
    }

    boolean followsBots() {
        return !bots.isEmpty();
    }

    RecordedRoom room() {
        return room;
    }

    Track server() {
        return server;
    }

    void advanceTo(long newTick) {
        tick = newTick;
    }

    synchronized void flush() {
        server.flush();
        bots.forEach(Track::flush);
    }

    synchronized void close() {
        if (!closed) {
            closed = true;
            sink.close(
                    Stream.concat(Stream.of(server), bots.stream())
                            .flatMap(track -> track.end().stream())
                            .toList(),
                    end);
        }
    }
}
