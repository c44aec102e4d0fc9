package dev.backblast.internal.server.core.session;

import dev.backblast.game.EntityView;
import dev.backblast.internal.message.Event;
import dev.backblast.internal.server.core.replication.FrameHistory;
import dev.backblast.internal.sim.RoomWorld;
import dev.backblast.internal.sim.Ticks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;

/** One match: a world and its players. For the tick thread only. */
public final class Room {
    /** A player as an operator sees it. */
    public record PlayerView(int id, String name, double rttMillis, double lossFraction, double bufferDepthMillis) {}

    /** An immutable copy of a room, which any thread may read. */
    public record View(String name, long tick, List<EntityView> entities, List<PlayerView> players) {}

    private final ServerContext context;
    private final String name;
    private final boolean open;
    private final int snapshotPhase;
    private final IntToDoubleFunction lossOfConnection;
    private final List<Player> players = new ArrayList<>();

    private final RoomWorld world;
    private final FrameHistory history;

    /**
     * Opens a room.
     *
     * @param open whether players whose tokens name no room may be put here
     * @param snapshotPhase differs between rooms, so that snapshots spread over the ticks between them
     */
    Room(
            ServerContext context,
            String name,
            boolean open,
            int snapshotPhase,
            long tick,
            RandomGenerator random,
            IntToDoubleFunction lossOfConnection) {
        this.context = context;
        this.name = name;
        this.open = open;
        this.snapshotPhase = snapshotPhase;
        this.lossOfConnection = lossOfConnection;
        this.history = new FrameHistory(context.game().layout(), context.worldCodec());
        this.world = new RoomWorld(
                context.game().game(),
                context.game().layout(),
                context.settings().roomSize(),
                tick,
                random,
                (values, at) -> broadcast(new Event.Emitted(at, values)));
    }

    public String name() {
        return name;
    }

    public int playerCount() {
        return players.size();
    }

    public RoomWorld world() {
        return world;
    }

    public View inspect() {
        return new View(
                name,
                world.tick(),
                world.copyEntities(),
                players.stream()
                        .map(player -> player.inspect(lossOfConnection.applyAsDouble(player.connection())))
                        .toList());
    }

    List<Player> players() {
        return players;
    }

    boolean full() {
        return players.size() == context.settings().roomSize();
    }

    boolean takesAnyone() {
        return open && !full();
    }

    Player join(Applicant client, long nowNanos) {
        Player newcomer = new Player(context, this, history, client, nowNanos);
        for (Player present : players) {
            newcomer.events().add(new Event.Joined(world.tick(), present.row().id(), present.name()));
        }
        players.add(newcomer);
        broadcast(new Event.Joined(world.tick(), newcomer.row().id(), newcomer.name()));
        world.join(newcomer.slot(), newcomer);
        return newcomer;
    }

    void leave(Player player) {
        int id = player.row().id();
        players.remove(player);
        world.leave(player.row());
        broadcast(new Event.Left(world.tick(), id));
    }

    public void announceClosing(Duration timeLeft) {
        broadcast(new Event.Closing(world.tick(), timeLeft.toMillis()));
    }

    void broadcast(Event event) {
        broadcast(event, everyone -> true);
    }

    void broadcast(Event event, Predicate<Player> to) {
        for (Player player : players) {
            if (to.test(player)) {
                player.events().add(event);
            }
        }
    }

    void tick(long nowNanos) {
        world.step();
        if (Ticks.due(
                world.tick() + snapshotPhase,
                context.settings().snapshotRate(),
                context.settings().tickRate())) {
            history.capture(world);
            for (int i = 0; i < players.size(); i++) {
                players.get(i).sendSnapshot(nowNanos);
            }
        }
    }
}
