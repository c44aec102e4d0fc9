package dev.backblast.internal.server.admin;

import static dev.backblast.internal.server.view.GameJson.array;

import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.internal.server.core.room.PlayerView;
import dev.backblast.internal.server.core.room.Room;
import dev.backblast.internal.server.core.room.RoomView;
import dev.backblast.internal.server.host.TickMonitor;
import dev.backblast.internal.server.view.GameJson;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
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
        JsonObject json = new JsonObject();
        json.addProperty("format", GameJson.FORMAT);
        json.addProperty("started", started);
        json.addProperty("draining", draining);
        json.add("rooms", array(sample.rooms(), LiveView::listed));
        sample.room().ifPresent(room -> json.add("room", room(room)));
        return json;
    }

    private static JsonObject listed(Listed room) {
        JsonObject json = new JsonObject();
        json.addProperty("name", room.name());
        json.addProperty("players", room.players());
        return json;
    }

    private static JsonObject room(RoomView room) {
        JsonObject json = new JsonObject();
        json.addProperty("name", room.name());
        json.addProperty("time", (double) room.tick() / room.game().tickRate());
        json.addProperty("mode", room.mode());
        Map<Integer, EntityView> byId = new LinkedHashMap<>();
        for (EntityView entity : room.entities()) {
            if (entity.kind().dimensions() > 0) {
                byId.put(entity.id(), entity);
            } else {
                json.add("fields", GameJson.values(entity.kind(), entity));
            }
        }
        List<Field> scores = room.game().schema().scores();
        json.add("entities", array(byId.values(), new GameJson(room.game())::entity));
        json.add(
                "players",
                array(room.players(), player -> player(player, Objects.requireNonNull(byId.get(player.id())), scores)));
        json.add("spectators", array(room.spectators(), JsonPrimitive::new));
        return json;
    }

    private static JsonObject player(PlayerView player, EntityView entity, List<Field> scores) {
        JsonObject json = new JsonObject();
        json.addProperty("entity", player.id());
        json.addProperty("name", player.name());
        json.add("scores", array(scores, score -> new JsonPrimitive(entity.get(score))));
        json.addProperty("state", player.presence().name().toLowerCase(Locale.ROOT));
        json.addProperty("silent_ms", player.silentMillis());
        json.addProperty("rtt_ms", player.rttMillis());
        json.addProperty("loss_pct", 100 * player.lossFraction());
        json.addProperty("buffer_ms", player.bufferDepthMillis());
        return json;
    }
}
