package dev.backblast.internal.server.admin;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.game.Kind;
import dev.backblast.game.Scenery;
import dev.backblast.game.Schema;
import dev.backblast.game.Shape;
import dev.backblast.internal.server.core.session.Room;
import dev.backblast.internal.server.host.TickMonitor;
import dev.backblast.internal.sim.LoadedGame;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The JSON behind the live view. It knows a game only by its schema, and gives lengths in metres. */
final class LiveView {
    private static final int FORMAT = 1;

    private final LoadedGame game;
    private final Schema schema;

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

    LiveView(LoadedGame game) {
        this.game = game;
        this.schema = game.schema();
    }

    JsonObject game() {
        JsonObject json = new JsonObject();
        json.addProperty("format", FORMAT);
        json.addProperty("name", game.name());
        json.addProperty("tick_rate", game.tickRate());
        json.addProperty("top_speed", schema.topSpeed());
        json.add("kinds", array(schema.entities(), this::kind));
        json.add("scenery", array(schema.scenery(), this::scenery));
        json.add("scores", array(schema.scores(), score -> new JsonPrimitive(score.name())));
        return json;
    }

    static JsonObject sample(Sample sample) {
        JsonObject json = new JsonObject();
        json.addProperty("format", FORMAT);
        json.add("rooms", array(sample.rooms(), LiveView::listed));
        sample.room().ifPresent(room -> json.add("room", new LiveView(room.game()).room(room)));
        return json;
    }

    private JsonObject kind(Kind kind) {
        JsonObject json = new JsonObject();
        json.addProperty("name", kind.name());
        json.add("shape", shape(kind.shape().orElseThrow()));
        return json;
    }

    private JsonObject scenery(Scenery piece) {
        JsonObject json = position(piece.x(), piece.y());
        json.addProperty("style", piece.style());
        json.add("shape", shape(piece.shape()));
        return json;
    }

    private JsonObject shape(Shape shape) {
        JsonObject json = new JsonObject();
        json.addProperty("round", shape.round());
        json.addProperty("width", metres(shape.width()));
        json.addProperty("height", metres(shape.height()));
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
                        this::entity));
        json.add(
                "players",
                array(room.players(), player -> player(player, Objects.requireNonNull(byId.get(player.id())))));
        return json;
    }

    private JsonObject entity(EntityView entity) {
        JsonObject json = position(entity.x(), entity.y());
        json.addProperty("id", entity.id());
        json.addProperty("kind", schema.entities().indexOf(entity.kind()));
        json.addProperty("alive", entity.alive());
        if (entity.kind().equals(schema.player())) {
            Stream.concat(entity.kind().fields().stream(), schema.input().fields().stream())
                    .filter(field -> field.interpolation() == Field.Interpolation.ANGLE)
                    .findFirst()
                    .ifPresent(angle -> json.addProperty("angle", 2 * Math.PI * entity.get(angle) / (angle.max() + 1)));
        }
        return json;
    }

    private JsonObject player(Room.PlayerView player, EntityView entity) {
        JsonObject json = new JsonObject();
        json.addProperty("entity", player.id());
        json.addProperty("name", player.name());
        json.add("scores", array(schema.scores(), score -> new JsonPrimitive(entity.get(score))));
        json.addProperty("rtt_ms", player.rttMillis());
        json.addProperty("loss_pct", 100 * player.lossFraction());
        json.addProperty("buffer_ms", player.bufferDepthMillis());
        return json;
    }

    private JsonObject position(int x, int y) {
        JsonObject json = new JsonObject();
        json.addProperty("x", metres(x));
        json.addProperty("y", metres(y));
        return json;
    }

    private double metres(int units) {
        return (double) units / schema.unitsPerMetre();
    }

    private static <T> JsonArray array(List<T> items, Function<T, JsonElement> element) {
        JsonArray array = new JsonArray(items.size());
        items.forEach(item -> array.add(element.apply(item)));
        return array;
    }
}
