package dev.backblast.internal.server.admin;

import com.google.gson.JsonObject;
import dev.backblast.game.EntityView;
import dev.backblast.internal.server.core.room.PlayerView;
import dev.backblast.internal.server.core.room.Room;
import dev.backblast.internal.server.core.room.RoomView;
import dev.backblast.internal.server.host.TickMonitor;
import dev.backblast.internal.server.view.GameJson;
import dev.backblast.internal.server.view.Json;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.Row;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** The JSON of {@code /live/room}: the list of rooms, and one of them in full. */
final class LiveView {
    record Listed(String name, int players) {}

    /** The list of rooms, and one of them unless there is none. */
    record Sample(List<Listed> rooms, Optional<RoomView> room) {}

    /** Copies the room of that name, or else the oldest. */
    record Reader(String wanted) implements Function<TickMonitor, Sample> {
        @Override
        public Sample apply(TickMonitor monitor) {
            List<Room> rooms = monitor.core().rooms();
            return new Sample(
                    rooms.stream()
                            .map(room -> new Listed(room.name(), room.playerCount()))
                            .toList(),
                    rooms.stream()
                            .filter(room -> room.name().equals(wanted))
                            .findFirst()
                            .or(() -> rooms.stream().findFirst())
                            .map(Room::inspect));
        }
    }

    /** Tells an open page that the server has restarted, perhaps with another game. */
    private final String started = Instant.now().toString();

    JsonObject json(Sample sample, boolean draining) {
        return new Json()
                .put("format", GameJson.FORMAT)
                .put("started", started)
                .put("draining", draining)
                .put("rooms", sample.rooms())
                .put("room", sample.room().map(LiveView::room).orElse(null))
                .object();
    }

    private static Json room(RoomView room) {
        Json json = new Json()
                .put("name", room.name())
                .put("time", (double) room.tick() / room.game().tickRate())
                .put("mode", room.mode());
        Map<Integer, EntityView> byId = new LinkedHashMap<>();
        for (EntityView entity : room.entities()) {
            if (entity.kind().dimensions() > 0) {
                byId.put(entity.id(), entity);
            } else {
                json.put("fields", GameJson.values(entity.kind(), entity));
            }
        }
        GameJson game = new GameJson(room.game());
        return json.put(
                        "entities",
                        byId.values(),
                        each -> game.entity(each).put("life", ((Row) each).values()[Layout.LIFE]))
                .put("players", room.players(), each -> player(each, Objects.requireNonNull(byId.get(each.id())), room))
                .put("spectators", room.spectators());
    }

    private static Json player(PlayerView player, EntityView entity, RoomView room) {
        return new Json()
                .put("entity", player.id())
                .put("name", player.name())
                .put("scores", room.game().schema().scores(), entity::get)
                .put("state", player.presence())
                .put("silent_ms", player.silentMillis())
                .put("rtt_ms", player.rttMillis())
                .put("loss_pct", 100 * player.lossFraction())
                .put("buffer_ms", player.bufferDepthMillis());
    }
}
