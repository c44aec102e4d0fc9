package dev.backblast.internal.play;

import com.google.gson.FieldNamingPolicy;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.backblast.client.Controls;
import dev.backblast.client.Scene;
import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.game.Schema;
import dev.backblast.internal.client.ClientSession;
import dev.backblast.internal.client.DualContextPredictor;
import dev.backblast.internal.server.view.GameJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Tells a page what one connection draws, in the terms of {@link GameJson}. */
final class FrameJson {
    private static final Gson GSON = new GsonBuilder()
            .setFieldNamingPolicy(FieldNamingPolicy.LOWER_CASE_WITH_UNDERSCORES)
            .create();

    /** The message before the first frame in each room. */
    record Game(
            JsonObject game,
            String room,
            boolean spectating,
            List<Key> keys,
            @Nullable String aim) {}

    record Key(String key, String label, String job) {}

    private final LinkedClient client;
    private final ClientSession session;
    private final Schema schema;
    private final GameJson gameJson;

    FrameJson(LinkedClient client) {
        this.client = client;
        this.session = client.core().session();
        this.schema = session.game().schema();
        this.gameJson = new GameJson(session.game());
    }

    boolean paints(LinkedClient other) {
        return client == other;
    }

    /** A record's components, and its name as the {@code type}. */
    static JsonObject typed(Object record) {
        JsonObject json = GSON.toJsonTree(record).getAsJsonObject();
        json.addProperty("type", typeName(record));
        return json;
    }

    Game game() {
        KeyMap map = KeyMap.of(session.game().game());
        List<Key> keys = map.bindings().stream()
                .map(binding -> new Key(binding.key(), binding.label(), typeName(binding)))
                .toList();
        String aim = map.aimed().map(Field::name).orElse(null);
        return new Game(gameJson.description(), session.room(), session.scene().spectating(), keys, aim);
    }

    /** Adds the scene as it was last drawn, and all that has happened since the last call. */
    void addPicture(JsonObject frame, boolean predicting) {
        Scene scene = session.scene();
        List<EntityView> entities = new ArrayList<>();
        schema.entities().forEach(kind -> entities.addAll(scene.entities(kind)));
        if (!scene.spectating()) {
            entities.add(scene.self());
            frame.add("own", own(predicting));
        }
        frame.add("entities", GameJson.array(entities, this::entity));
        frame.add("names", GSON.toJsonTree(scene.players()));
        schema.room().ifPresent(room -> frame.add("room", GameJson.values(room, scene.state())));
        frame.addProperty("round_trip_ms", session.roundTrip().toNanos() / 1e6);
        frame.addProperty("buffer_ms", session.bufferDepth().toNanos() / 1e6);
        frame.addProperty("starved_pct", client.happenings().starvedPercent());
        List<Happenings.Notice> notices = client.happenings().take().stream()
                .filter(notice -> predicting || !(notice instanceof Happenings.Corrected))
                .toList();
        frame.add("notices", GameJson.array(notices, FrameJson::typed));
    }

    private JsonObject own(boolean predicting) {
        EntityView self = session.scene().self();
        JsonObject json = new JsonObject();
        json.addProperty("id", self.id());
        json.add("fields", GameJson.values(schema.player(), self));
        json.add("input", GameJson.values(schema.input(), session.controls()));
        Controls controls = session.controls();
        json.add("ready", GameJson.array(schema.actions(), action -> new JsonPrimitive(controls.ready(action))));
        json.add("server", gameJson.entity(session.confirmed()));
        DualContextPredictor predictor = session.predictor();
        if (predicting && predictor.blending()) {
            json.add("primary", gameJson.entity(predictor.primary()));
            json.add("secondary", gameJson.entity(predictor.trusted()));
        }
        return json;
    }

    private JsonObject entity(EntityView entity) {
        JsonObject json = gameJson.entity(entity);
        if (entity.kind().equals(schema.player())) {
            boolean own = entity.id() == session.scene().self().id();
            json.addProperty("name", session.scene().name(entity.id()));
            json.addProperty("own", own);
            json.add(
                    "scores",
                    GameJson.array(
                            schema.scores(),
                            score -> own || score.visibility() == Field.Visibility.EVERYONE || entity.get(score) > 0
                                    ? new JsonPrimitive(entity.get(score))
                                    : JsonNull.INSTANCE));
        }
        return json;
    }

    private static String typeName(Object record) {
        return record.getClass().getSimpleName().toLowerCase(Locale.ROOT);
    }
}
