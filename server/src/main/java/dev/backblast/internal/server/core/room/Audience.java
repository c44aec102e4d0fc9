package dev.backblast.internal.server.core.room;

import dev.backblast.internal.message.CodedEvent;
import dev.backblast.internal.message.Event;
import dev.backblast.internal.message.Message.Farewell;
import dev.backblast.internal.server.core.Result;
import dev.backblast.internal.server.core.world.RoomHost;
import dev.backblast.internal.server.core.world.RoomMember;
import dev.backblast.internal.sim.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Those who hear of one room: its connections, and perhaps an observer and the server's backend. */
final class Audience implements RoomHost {
    private final ServerContext context;
    private final Room.Charter charter;
    private final List<Connection> connections = new ArrayList<>();

    /** What the rules have reported since the room's last visit. Another thread collects it if they hang. */
    private final Queue<String> results = new ConcurrentLinkedQueue<>();

    private @Nullable RoomObserver observer;

    Audience(ServerContext context, Room.Charter charter) {
        this.context = context;
        this.charter = charter;
    }

    @Override
    public String name() {
        return charter.name();
    }

    @Override
    public String matchId() {
        return charter.matchId();
    }

    @Override
    public String mode() {
        return charter.mode().name();
    }

    @Override
    public void requireMode(String mode) {
        context.modes.require(mode);
    }

    /** The event is coded once, however many hear it. */
    @Override
    public void tell(Event event, Predicate<? super RoomMember> to) {
        if (observer != null) {
            observer.happened(event);
        }
        CodedEvent coded = charter.mode().eventCodec.code(event);
        for (int i = 0; i < connections.size(); i++) {
            Connection connection = connections.get(i);
            if (connection.member().isConnected() && to.test(connection.member())) {
                connection.replicator().events().add(coded);
            }
        }
    }

    @Override
    public void reported(String result) {
        results.add(result);
    }

    void setObserver(@Nullable RoomObserver watching) {
        observer = watching;
    }

    boolean needsTicksOnTime() {
        return observer != null && observer.needsTicksOnTime();
    }

    List<Connection> connections() {
        return connections;
    }

    Optional<Connection> connectionOf(RoomMember member) {
        return connections.stream().filter(each -> each.member() == member).findFirst();
    }

    void remove(Connection connection) {
        connections.remove(connection);
        connection.unseat();
    }

    void dismissIf(Predicate<Connection> goes, Farewell farewell) {
        for (Connection connection : connections.stream().filter(goes).toList()) {
            sendOut(connection);
            connection.dismiss(farewell);
        }
    }

    /** Takes a connection out, with all that it is still owed. */
    void sendOut(Connection connection) {
        long nextCommand = connection.member().commands().next();
        connection.parting =
                new Parting(name(), charter.mode(), connection.replicator(), nextCommand, context.tick() + 1);
        context.parting.add(connection);
        if (connection.replicator().events().overflowed()) {
            connection.dismiss(Room.TOO_SLOW);
        }
        remove(connection);
    }

    void judged(Connection shooter, Event.Judged verdict, int shots) {
        shooter.replicator().events().add(charter.mode().eventCodec.code(verdict));
        if (observer != null && !shooter.member().isSpectator()) {
            observer.judged(shooter.member().row().id(), verdict, shots);
        }
    }

    /** The world has stepped. If it is {@code closed}, nobody played. */
    void ticked(boolean closed) {
        if (observer == null) {
            return;
        }
        for (Connection connection : connections) {
            Row player = connection.member().player();
            if (!closed && player != null && connection.uplink().starved()) {
                observer.starved(player.id());
            }
        }
        observer = observer.ticked() ? observer : null;
    }

    void sendSnapshots(long tick, long nowNanos) {
        for (int i = 0; i < connections.size(); i++) {
            if (connections.get(i).member().isConnected()) {
                context.sender.sendSnapshot(connections.get(i), charter, tick, nowNanos);
            }
        }
    }

    void handInResults() {
        for (String result = results.poll(); result != null; result = results.poll()) {
            context.setup.results().accept(new Result(matchId(), name(), result));
        }
    }

    void ended(String reason) {
        if (observer != null) {
            observer.closed(reason);
            observer = null;
        }
    }
}
