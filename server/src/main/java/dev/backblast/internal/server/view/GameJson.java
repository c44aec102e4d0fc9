package dev.backblast.internal.server.view;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.backblast.game.Action;
import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.game.Kind;
import dev.backblast.game.Scenery;
import dev.backblast.game.Schema;
import dev.backblast.game.Shape;
import dev.backblast.game.Values;
import dev.backblast.internal.sim.LoadedGame;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Describes a game and its entities to a page, from the schema alone. Positions and shapes are in metres. */
public final class GameJson {
    public static final int FORMAT = 1;

    private final LoadedGame game;
    private final Schema schema;
    private final List<Roles> roles;

    public GameJson(LoadedGame game) {
        this.game = game;
        this.schema = game.schema();
        this.roles = Roles.of(game);
    }

    /**
     * All that a page knows of the game. A field's range is in the game's own units.
     *
     * <pre>
     * format, name, tick_rate, top_speed, units_per_metre, scores: [name]
     * kinds:    [{name, fields, dimensions, shape, angle?, health?, team?}]   the last three name a field
     * scenery:  [{x, y, style, shape: {round, width, height}}]
     * input, room?: {name, fields}
     * events:   [{name, fields}]
     * commands: [{name, fields, per_second}]
     * actions:  [{name, cooldown_ms}]
     * fields:   [{name, min, max, initial, interpolation, visibility, sticky, score, text, velocity?, velocity_scale?}]
     * </pre>
     */
    public JsonObject description() {
        JsonObject json = new JsonObject();
        json.addProperty("format", FORMAT);
        json.addProperty("name", game.name());
        json.addProperty("tick_rate", game.tickRate());
        json.addProperty("top_speed", schema.topSpeed());
        json.addProperty("units_per_metre", schema.unitsPerMetre());
        json.add("scores", array(schema.scores(), score -> new JsonPrimitive(score.name())));
        json.add("kinds", array(schema.entities(), this::entityKind));
        json.add("scenery", array(schema.scenery(), this::scenery));
        json.add("input", kind(schema.input()));
        schema.room().ifPresent(room -> json.add("room", kind(room)));
        json.add("events", array(schema.events(), GameJson::kind));
        json.add("commands", array(schema.commands(), this::command));
        json.add("actions", array(schema.actions(), this::action));
        return json;
    }

    /** An entity as {@code stage.js} draws it. */
    public JsonObject entity(EntityView entity) {
        Kind kind = entity.kind();
        int index = schema.entities().indexOf(kind);
        Roles role = roles.get(index);
        JsonObject json = position(entity.x(), entity.y());
        if (kind.dimensions() == 3) {
            json.addProperty("z", metres(entity.z()));
        }
        json.addProperty("id", entity.id());
        json.addProperty("kind", index);
        json.addProperty("alive", entity.alive());
        if (!kind.equals(schema.player())) {
            addVelocity(json, "vx", entity, kind.fields().get(0));
            addVelocity(json, "vy", entity, kind.fields().get(1));
        }
        role.angle().ifPresent(angle -> json.addProperty("angle", 2 * Math.PI * entity.get(angle) / (angle.max() + 1)));
        role.health()
                .filter(health -> isKnown(health, entity))
                .ifPresent(health -> json.addProperty(
                        "health", (double) (entity.get(health) - health.min()) / (health.max() - health.min())));
        role.team().ifPresent(team -> json.addProperty("team", entity.get(team) - team.min()));
        return json;
    }

    /** The fields of an entity, an event or the room, by name and in the game's own units. */
    public static JsonObject values(Kind kind, Values values) {
        JsonObject json = new JsonObject();
        for (Field field : kind.fields()) {
            json.add(
                    field.name(),
                    field.isText() ? new JsonPrimitive(values.text(field)) : new JsonPrimitive(values.get(field)));
        }
        return json;
    }

    public static <T> JsonArray array(Collection<T> items, Function<? super T, ? extends JsonElement> element) {
        JsonArray array = new JsonArray(items.size());
        items.forEach(item -> array.add(element.apply(item)));
        return array;
    }

    /** A client reads a field that it is not sent as its initial value, which must not be drawn as a fact. */
    private static boolean isKnown(Field field, EntityView entity) {
        return field.visibility() == Field.Visibility.EVERYONE || entity.get(field) != field.initial();
    }

    private void addVelocity(JsonObject json, String name, EntityView entity, Field axis) {
        Field velocity = axis.velocity();
        if (velocity != null) {
            json.addProperty(name, metres((long) entity.get(velocity) * axis.velocityScale()));
        }
    }

    private JsonObject entityKind(Kind kind) {
        JsonObject json = kind(kind);
        json.addProperty("dimensions", kind.dimensions());
        json.add("shape", shape(kind.shape().orElseThrow()));
        Roles role = roles.get(schema.entities().indexOf(kind));
        role.angle().ifPresent(field -> json.addProperty("angle", field.name()));
        role.health().ifPresent(field -> json.addProperty("health", field.name()));
        role.team().ifPresent(field -> json.addProperty("team", field.name()));
        return json;
    }

    private JsonObject command(Kind command) {
        JsonObject json = kind(command);
        json.addProperty("per_second", schema.perSecond(command));
        return json;
    }

    private JsonObject action(Action action) {
        JsonObject json = new JsonObject();
        json.addProperty("name", action.name());
        json.addProperty("cooldown_ms", 1e3 * game.cooldownTicks(action) / game.tickRate());
        return json;
    }

    private static JsonObject kind(Kind kind) {
        JsonObject json = new JsonObject();
        json.addProperty("name", kind.name());
        json.add("fields", array(kind.fields(), GameJson::field));
        return json;
    }

    private static JsonObject field(Field field) {
        JsonObject json = new JsonObject();
        json.addProperty("name", field.name());
        json.addProperty("min", field.min());
        json.addProperty("max", field.max());
        json.addProperty("initial", field.initial());
        json.addProperty("interpolation", field.interpolation().name().toLowerCase(Locale.ROOT));
        json.addProperty("visibility", field.visibility().name().toLowerCase(Locale.ROOT));
        json.addProperty("sticky", field.isSticky());
        json.addProperty("score", field.isScore());
        json.addProperty("text", field.isText());
        Field velocity = field.velocity();
        if (velocity != null) {
            json.addProperty("velocity", velocity.name());
            json.addProperty("velocity_scale", field.velocityScale());
        }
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

    private JsonObject position(int x, int y) {
        JsonObject json = new JsonObject();
        json.addProperty("x", metres(x));
        json.addProperty("y", metres(y));
        return json;
    }

    private double metres(long units) {
        return (double) units / schema.unitsPerMetre();
    }
}
