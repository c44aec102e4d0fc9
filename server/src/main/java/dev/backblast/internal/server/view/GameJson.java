package dev.backblast.internal.server.view;

import dev.backblast.game.Action;
import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.game.Kind;
import dev.backblast.game.Scenery;
import dev.backblast.game.Schema;
import dev.backblast.game.Shape;
import dev.backblast.game.Values;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Ticks;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Describes a game and its entities to a page, from the schema alone. Positions and shapes are in metres. */
public final class GameJson {
    public static final int FORMAT = 1;

    private final LoadedGame game;
    private final Schema schema;
    private final List<Roles> roles;
    private final Map<Field, List<String>> words;

    public GameJson(LoadedGame game) {
        this.game = game;
        this.schema = game.schema();
        this.roles = Roles.of(game);
        this.words = Hints.lenientlyOf(game.game()).words;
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
     * fields:   [{name, min, max, initial, interpolation, visibility, sticky, score, text, words?, velocity?, velocity_scale?}]
     * </pre>
     */
    public Json description() {
        return new Json()
                .put("format", FORMAT)
                .put("name", game.name())
                .put("tick_rate", game.tickRate())
                .put("top_speed", schema.topSpeed())
                .put("units_per_metre", schema.unitsPerMetre())
                .put("scores", schema.scores(), Field::name)
                .put("kinds", schema.entities(), this::entityKind)
                .put("scenery", schema.scenery(), this::scenery)
                .put("input", kind(schema.input()))
                .put("room", schema.room().map(this::kind).orElse(null))
                .put("events", schema.events(), this::kind)
                .put("commands", schema.commands(), this::command)
                .put("actions", schema.actions(), this::action);
    }

    /** An entity as {@code stage.js} draws it. */
    public Json entity(EntityView entity) {
        Kind kind = entity.kind();
        int index = schema.entities().indexOf(kind);
        Roles role = roles.get(index);
        Json json = position(entity.x(), entity.y())
                .put("z", kind.dimensions() == 3 ? metres(entity.z()) : null)
                .put("id", entity.id())
                .put("kind", index)
                .put("alive", entity.alive());
        if (!kind.equals(schema.player())) {
            json.put("vx", velocity(entity, kind.fields().get(0)));
            json.put("vy", velocity(entity, kind.fields().get(1)));
        }
        role.angle().ifPresent(angle -> json.put("angle", 2 * Math.PI * entity.get(angle) / (angle.max() + 1)));
        role.health()
                .filter(health -> isKnown(health, entity))
                .ifPresent(health -> json.put(
                        "health", (double) (entity.get(health) - health.min()) / (health.max() - health.min())));
        role.team().ifPresent(team -> json.put("team", entity.get(team) - team.min()));
        return json;
    }

    /** The fields of an entity, an event or the room, by name and in the game's own units. */
    public static Json values(Kind kind, Values values) {
        Json json = new Json();
        kind.fields().forEach(field -> json.put(field.name(), field.isText() ? values.text(field) : values.get(field)));
        return json;
    }

    /** A client reads a field that it is not sent as its initial value, which must not be drawn as a fact. */
    private static boolean isKnown(Field field, EntityView entity) {
        return field.visibility() == Field.Visibility.EVERYONE || entity.get(field) != field.initial();
    }

    private @Nullable Double velocity(EntityView entity, Field axis) {
        Field velocity = axis.velocity();
        return velocity == null ? null : metres((long) entity.get(velocity) * axis.velocityScale());
    }

    private Json entityKind(Kind kind) {
        Roles role = roles.get(schema.entities().indexOf(kind));
        return kind(kind)
                .put("dimensions", kind.dimensions())
                .put("shape", shape(kind.shape().orElseThrow()))
                .put("angle", role.angle().map(Field::name).orElse(null))
                .put("health", role.health().map(Field::name).orElse(null))
                .put("team", role.team().map(Field::name).orElse(null));
    }

    private Json command(Kind command) {
        return kind(command).put("per_second", schema.perSecond(command));
    }

    private Json action(Action action) {
        double cooldownMillis = 1e3 * game.cooldownParts(schema.cooldown(action)) / Ticks.PARTS / game.tickRate();
        return new Json().put("name", action.name()).put("cooldown_ms", cooldownMillis);
    }

    private Json kind(Kind kind) {
        return new Json().put("name", kind.name()).put("fields", kind.fields(), this::field);
    }

    private Json field(Field field) {
        Json json = new Json()
                .put("name", field.name())
                .put("min", field.min())
                .put("max", field.max())
                .put("initial", field.initial())
                .put("interpolation", field.interpolation())
                .put("visibility", field.visibility())
                .put("sticky", field.isSticky())
                .put("score", field.isScore())
                .put("text", field.isText())
                .put("words", words.get(field));
        Field velocity = field.velocity();
        return velocity == null
                ? json
                : json.put("velocity", velocity.name()).put("velocity_scale", field.velocityScale());
    }

    private Json scenery(Scenery piece) {
        return position(piece.x(), piece.y()).put("style", piece.style()).put("shape", shape(piece.shape()));
    }

    private Json shape(Shape shape) {
        return new Json()
                .put("round", shape.round())
                .put("width", metres(shape.width()))
                .put("height", metres(shape.height()));
    }

    private Json position(int x, int y) {
        return new Json().put("x", metres(x)).put("y", metres(y));
    }

    private double metres(long units) {
        return (double) units / schema.unitsPerMetre();
    }
}
