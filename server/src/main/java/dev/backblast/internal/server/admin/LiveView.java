package dev.backblast.internal.server.admin;

import static dev.backblast.internal.server.view.GameJson.array;

import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.backblast.game.EntityView;
import dev.backblast.internal.server.core.session.Room;
import dev.backblast.internal.server.host.TickMonitor;
import dev.backblast.internal.server.view.GameJson;
import dev.backblast.internal.sim.LoadedGame;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The JSON behind the live view. It knows a game only by its schema, and gives lengths in metres. */
final class LiveView {
    private final LoadedGame game;
    private final GameJson gameJson;

    record Listed(String name, int players) {}

    /** The list of rooms, and one of them unless there is none. */
    record Sample(List<Listed> rooms, Optional<Room.View> room) {}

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

    private LiveView(LoadedGame game) {
        this.game = game;
        this.gameJson = new GameJson(game);
    }

    static JsonObject sample(Sample sample) {
        JsonObject json = new JsonObject();
        json.addProperty("format", GameJson.FORMAT);
        json.add("rooms", array(sample.rooms(), LiveView::listed));
        sample.room().ifPresent(room -> json.add("room", new LiveView(room.game()).room(room)));
        return json;
    }

    private static JsonObject listed(Listed room) {
        JsonObject json = new JsonObject();
        json.addProperty("name", room.name());
        json.addProperty("players", room.players());
        return json;
    }

    private JsonObject room(Room.View room) {
        Map<Integer, EntityView> byId =
                room.entities().stream().collect(Collectors.toMap(EntityView::id, entity -> entity));
        JsonObject json = new JsonObject();
        json.addProperty("name", room.name());
        json.addProperty("time", (double) room.tick() / game.tickRate());
        json.addProperty("mode", room.mode());
        json.add(
                "entities",
                array(
                        room.entities().stream()
                                .filter(entity -> entity.kind().dimensions() > 0)
                                .toList(),
                        gameJson::entity));
        json.add(
                "players",
                array(room.players(), player -> player(player, Objects.requireNonNull(byId.get(player.id())))));
        return json;
    }

    private JsonObject player(Room.PlayerView player, EntityView entity) {
        JsonObject json = new JsonObject();
        json.addProperty("entity", player.id());
        json.addProperty("name", player.name());
        json.add("scores", array(game.schema().scores(), score -> new JsonPrimitive(entity.get(score))));
        json.addProperty("rtt_ms", player.rttMillis());
        json.addProperty("loss_pct", 100 * player.lossFraction());
        json.addProperty("buffer_ms", player.bufferDepthMillis());
        return json;
    }
}
