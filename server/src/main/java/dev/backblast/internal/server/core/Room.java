package dev.backblast.internal.server.core;

import dev.backblast.game.EntityView;
import dev.backblast.internal.message.BitBuffer;
import dev.backblast.internal.sim.RoomWorld;
import dev.backblast.internal.sim.Ticks;
import dev.backblast.internal.sim.Tuple;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.random.RandomGenerator;

/** One match: a world and its players. For the tick thread only. */
public final class Room {
    /** A player as an operator sees it. */
    public record PlayerView(int id, String name, double rttMillis, double lossFraction, double bufferDepthMillis) {}

    /** An immutable copy of a room, which any thread may read. */
    public record View(String name, long tick, List<EntityView> entities, List<PlayerView> players) {}

    private final Stage stage;
    private final String name;
    private final boolean open;
    private final int snapshotPhase;
    private final IntToDoubleFunction lossOfConnection;
    private final List<Player> players = new ArrayList<>();
    /** The events for everyone since the last snapshot. */
    private final EventQueue news = new EventQueue();

    private final RoomWorld world;
    private final FrameHistory history;

    /**
     * Opens a room.
     *
     * @param open whether players whose tokens name no room may be put here
     * @param snapshotPhase differs between rooms, so that snapshots spread over the ticks between them
     */
    Room(
            Stage stage,
            String name,
            boolean open,
            int snapshotPhase,
            long tick,
            RandomGenerator random,
            IntToDoubleFunction lossOfConnection) {
        this.stage = stage;
        this.name = name;
        this.open = open;
        this.snapshotPhase = snapshotPhase;
        this.lossOfConnection = lossOfConnection;
        this.history = new FrameHistory(stage.game().layout(), stage.worldCodec());
        this.world = new RoomWorld(stage.game(), stage.settings().roomSize(), tick, random, this::broadcast);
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
        return players.size() == stage.settings().roomSize();
    }

    boolean takesAnyone() {
        return open && !full();
    }

    Player join(int connection, String playerName) {
        handOutNews();
        Player newcomer = new Player(stage, this, history, connection, playerName);
        for (Player present : players) {
            newcomer.events().add(joinedEvent(present));
        }
        players.add(newcomer);
        // Ahead of the news, which holds whatever the rules emitted for this join.
        BitBuffer arrival = joinedEvent(newcomer);
        players.forEach(player -> player.events().add(arrival));
        return newcomer;
    }

    void leave(Player player) {
        int id = player.row().id();
        players.remove(player);
        world.leave(player.row());
        BitBuffer event = stage.newEvent();
        stage.eventCodec().writeLeft(id, event);
        news.add(event);
    }

    void announceClosing(Duration timeLeft) {
        BitBuffer event = stage.newEvent();
        stage.eventCodec().writeClosing(timeLeft.toMillis(), event);
        news.add(event);
    }

    void tick(long nowNanos) {
        world.beginTick();
        boolean snapshotDue = Ticks.due(
                world.tick() + snapshotPhase,
                stage.settings().snapshotRate(),
                stage.settings().tickRate());
        prefetch(snapshotDue);
        for (int i = 0; i < players.size(); i++) {
            players.get(i).step();
        }
        for (int i = 0; i < players.size(); i++) {
            players.get(i).judgeShots();
        }
        world.endTick();
        if (snapshotDue) {
            history.capture(world);
            handOutNews();
            for (int i = 0; i < players.size(); i++) {
                players.get(i).sendSnapshot(nowNanos);
            }
        }
    }

    /**
     * Between two ticks a busy server's players fall out of the cache. Stepping them would wait for each miss in turn,
     * while this short loop has them all in flight at once. It changes nothing but the time.
     */
    private void prefetch(boolean snapshotDue) {
        int sum = 0;
        for (int i = 0; i < players.size(); i++) {
            sum += players.get(i).prefetchStep();
        }
        for (int i = 0; snapshotDue && i < players.size(); i++) {
            sum += players.get(i).prefetchSnapshot();
        }
        stage.counters().prefetched = sum;
    }

    private BitBuffer joinedEvent(Player player) {
        BitBuffer event = stage.newEvent();
        stage.eventCodec().writeJoined(player.row().id(), player.name(), event);
        return event;
    }

    private void broadcast(Tuple gameEvent, long tick) {
        BitBuffer event = stage.newEvent();
        stage.eventCodec().writeGameEvent(tick, gameEvent, event);
        news.add(event);
    }

    private void handOutNews() {
        for (int i = 0; i < players.size(); i++) {
            players.get(i).events().addAll(news);
        }
        news.clear();
    }
}
