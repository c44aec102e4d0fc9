package dev.backblast.internal.web.bridge;

import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.game.Kind;
import dev.backblast.game.Schema;
import java.util.ArrayList;
import java.util.List;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSFunctor;
import org.teavm.jso.JSObject;
import org.teavm.jso.core.JSArray;

/** Makes a plain object of a drawn entity. Its place is copied, and its other fields are read when they are asked for. */
final class EntityBridge {
    @JSFunctor
    interface Getter extends JSObject {
        int get(String field);
    }

    private final Kind player;

    /** A player also answers for its input, whose names yield to its own. */
    private final List<Field> playerFields = new ArrayList<>();

    EntityBridge(Schema schema) {
        player = schema.player();
        playerFields.addAll(player.fields());
        playerFields.addAll(schema.input().fields());
    }

    static JSObject nobody() {
        return create(0, "", false, 0, 0, 0, field -> 0);
    }

    JSObject of(EntityView entity) {
        List<Field> fields =
                entity.kind().equals(player) ? playerFields : entity.kind().fields();
        return create(
                entity.id(),
                entity.kind().name(),
                entity.alive(),
                entity.x(),
                entity.y(),
                entity.z(),
                name -> entity.get(JsValues.named("field", name, fields, Field::name)));
    }

    JSObject of(List<EntityView> entities) {
        JSArray<JSObject> all = new JSArray<>();
        entities.forEach(entity -> all.push(of(entity)));
        return all;
    }

    @JSBody(
            params = {"id", "kind", "alive", "x", "y", "z", "get"},
            script = "return { id: id, kind: kind, alive: alive, x: x, y: y, z: z, get: get };")
    private static native JSObject create(int id, String kind, boolean alive, int x, int y, int z, Getter get);
}
