package dev.backblast.internal.web.bridge;

import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.game.Kind;
import dev.backblast.game.Schema;
import dev.backblast.internal.text.Names;
import java.util.ArrayList;
import java.util.List;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSFunctor;
import org.teavm.jso.JSObject;
import org.teavm.jso.core.JSArray;
import org.teavm.jso.core.JSMap;
import org.teavm.jso.core.JSNumber;
import org.teavm.jso.core.JSString;

/**
 * Makes plain objects of the drawn entities of one kind. A place is copied, and other fields are read when they are asked
 * for. Handing JavaScript a function is slow, so all the objects share one.
 */
final class EntityBridge {
    @JSFunctor
    interface Reader extends JSObject {
        int read(Object entity, JSString field);
    }

    private final List<Field> fields = new ArrayList<>();
    private final JSMap<JSString, JSNumber> indexes = new JSMap<>();
    private final JSObject shared;

    /** A player also answers for its input, whose names yield to its own. */
    EntityBridge(Schema schema, Kind kind) {
        fields.addAll(kind.fields());
        if (kind.equals(schema.player())) {
            fields.addAll(schema.input().fields());
        }
        shared = share(kind.name(), (entity, name) -> ((EntityView) entity).get(field(name)));
    }

    @JSBody(script = "return { id: 0, kind: '', alive: false, x: 0, y: 0, z: 0, get: function () { return 0; } };")
    static native JSObject nobody();

    JSObject of(EntityView entity) {
        return create(shared, entity, entity.id(), entity.alive(), entity.x(), entity.y(), entity.z());
    }

    JSObject of(List<EntityView> entities) {
        JSArray<JSObject> all = new JSArray<>();
        for (int i = 0; i < entities.size(); i++) {
            all.push(of(entities.get(i)));
        }
        return all;
    }

    private Field field(JSString name) {
        if (!indexes.has(name)) {
            Field field = Names.find("field", name.stringValue(), fields, Field::name);
            indexes.set(name, JSNumber.valueOf(fields.indexOf(field)));
        }
        return fields.get(indexes.get(name).intValue());
    }

    @JSBody(
            params = {"kind", "read"},
            script = "return { kind: kind, read: read };")
    private static native JSObject share(String kind, Reader read);

    @JSBody(
            params = {"shared", "entity", "id", "alive", "x", "y", "z"},
            script = """
                    var get = function (field) { return shared.read(entity, field); };
                    return { id: id, kind: shared.kind, alive: alive, x: x, y: y, z: z, get: get };""")
    private static native JSObject create(JSObject shared, Object entity, int id, boolean alive, int x, int y, int z);
}
