package dev.backblast.internal.play;

import dev.backblast.client.Scene;
import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.game.Schema;
import dev.backblast.internal.client.ClientSession;
import dev.backblast.internal.client.PredictedEntity;
import dev.backblast.internal.server.view.GameJson;
import dev.backblast.internal.server.view.Hints;
import dev.backblast.internal.server.view.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Tells a page what one connection draws, in the terms of {@link GameJson}. It also runs in the page of {@code web}. */
public final class FrameJson {
    private final Happenings happenings;
    private final ClientSession session;
    private final Schema schema;
    private final GameJson gameJson;

    public FrameJson(ClientSession session, Happenings happenings) {
        this.session = session;
        this.happenings = happenings;
        this.schema = session.game().schema();
        this.gameJson = new GameJson(session.game());
    }

    boolean paints(ClientSession other) {
        return session == other;
    }

    /** The message before the first frame in each room. */
    public Json game() {
        Hints keys = DefaultKeys.complete(session.game().game());
        return new Json()
                .put("type", "game")
                .put("game", gameJson.description())
                .put("room", session.room())
                .put("spectating", session.scene().spectating())
                .put(
                        "keys",
                        keys.bindings(),
                        binding -> new Json()
                                .put("key", binding.key())
                                .put("label", binding.label())
                                .put("job", binding.job()))
                .put("aim", keys.aimed().map(Field::name).orElse(null));
    }

    /** Adds the scene as it was last drawn, and all that has happened since the last call. */
    public void addPicture(Json frame, boolean predicting) {
        Scene scene = session.scene();
        List<EntityView> entities = new ArrayList<>();
        schema.entities().forEach(kind -> entities.addAll(scene.entities(kind)));
        if (!scene.spectating()) {
            entities.add(scene.self());
            frame.put("own", own(predicting));
        }
        List<Happenings.Notice> notices = happenings.take().stream()
                .filter(notice -> predicting || !(notice instanceof Happenings.Corrected))
                .toList();
        schema.room().ifPresent(room -> frame.put("room", GameJson.values(room, scene.state())));
        frame.put("entities", entities, this::entity)
                .put(
                        "predicted",
                        session.scene().predicted(),
                        each -> contexts(each.id(), each, each.confirmed(), true))
                .put("names", scene.players())
                .put("round_trip_ms", session.roundTrip().toNanos() / 1e6)
                .put("buffer_ms", session.bufferDepth().toNanos() / 1e6)
                .put("starved_pct", happenings.starvedPercent())
                .put("warning", happenings.warning())
                .put("notices", notices, Happenings.Notice::json);
    }

    private Json own(boolean predicting) {
        EntityView self = session.scene().self();
        return contexts(self.id(), session.predictor().own(), session.confirmed(), predicting)
                .put("fields", GameJson.values(schema.player(), self))
                .put("input", GameJson.values(schema.input(), session.controls()))
                .put("ready", schema.actions(), session.controls()::ready)
                .put(
                        "ready_in_ms",
                        schema.actions(),
                        action -> session.controls().readyIn(action).toMillis());
    }

    /** What the overlay shows of a predicted entity. */
    private Json contexts(int id, PredictedEntity entity, @Nullable EntityView onServer, boolean predicting) {
        boolean blending = predicting && entity.blending();
        return new Json()
                .put("id", id)
                .put("server", onServer == null ? null : gameJson.entity(onServer))
                .put("primary", blending ? gameJson.entity(entity.mistaken()) : null)
                .put("secondary", blending ? gameJson.entity(entity.trusted()) : null);
    }

    private Json entity(EntityView entity) {
        Json json = gameJson.entity(entity);
        if (!entity.kind().equals(schema.player())) {
            return json;
        }
        boolean own = entity.id() == session.scene().self().id();
        Predicate<Field> known =
                score -> own || score.visibility() == Field.Visibility.EVERYONE || entity.get(score) > 0;
        return json.put("name", session.scene().name(entity.id()))
                .put("own", own)
                .put("scores", schema.scores(), score -> known.test(score) ? entity.get(score) : null);
    }
}
