package dev.backblast.internal.web.bridge;

import dev.backblast.game.Field;
import dev.backblast.game.Kind;
import dev.backblast.game.Schema;
import dev.backblast.game.Shape;
import dev.backblast.internal.server.view.Json;
import dev.backblast.internal.sim.LoadedGame;

/** {@code client.game}: what a page needs in order to draw the game as the server has configured it, in the game's units. */
final class GameFacts {
    private GameFacts() {}

    static Json of(LoadedGame game) {
        Schema schema = game.schema();
        Json kinds = new Json();
        schema.entities()
                .forEach(kind ->
                        kinds.put(kind.name(), shape(kind.shape().orElseThrow()).put("fields", fields(kind))));
        Json events = new Json();
        schema.events().forEach(kind -> events.put(kind.name(), new Json().put("fields", fields(kind))));
        Json commands = new Json();
        schema.commands()
                .forEach(kind -> commands.put(
                        kind.name(), new Json().put("fields", fields(kind)).put("perSecond", schema.perSecond(kind))));
        Json cooldowns = new Json();
        schema.actions().forEach(action -> cooldowns.put(action.name(), JsValues.millis(schema.cooldown(action))));
        return new Json()
                .put("name", game.name())
                .put("tickRate", game.tickRate())
                .put("unitsPerMetre", schema.unitsPerMetre())
                .put("kinds", kinds)
                .put("input", fields(schema.input()))
                .put("state", schema.room().map(GameFacts::fields).orElseGet(Json::new))
                .put("events", events)
                .put("commands", commands)
                .put("scores", schema.scores(), Field::name)
                .put("cooldowns", cooldowns)
                .put(
                        "scenery",
                        schema.scenery(),
                        piece -> shape(piece.shape())
                                .put("style", piece.style())
                                .put("x", piece.x())
                                .put("y", piece.y()));
    }

    private static Json shape(Shape shape) {
        return new Json()
                .put("round", shape.round())
                .put("width", shape.width())
                .put("height", shape.height());
    }

    private static Json fields(Kind kind) {
        Json fields = new Json();
        for (Field field : kind.fields()) {
            fields.put(
                    field.name(),
                    new Json()
                            .put("min", field.min())
                            .put("max", field.max())
                            .put("initial", field.initial())
                            .put("angle", field.interpolation() == Field.Interpolation.ANGLE)
                            .put("sticky", field.isSticky()));
        }
        return fields;
    }
}
