package dev.backblast.game;

import java.util.stream.Stream;

/** Refuses a schema that the wire format cannot carry. The limits keep a player and its inputs inside one datagram. */
final class SchemaLimits {
    private static final int MAX_KINDS = 32;
    private static final int MAX_ACTIONS = 8;
    private static final int MAX_INPUT_FIELDS = 16;

    private SchemaLimits() {}

    static void check(Schema schema) {
        require(schema.topSpeed() > 0, "the top speed must be above zero");
        require(schema.unitsPerMetre() > 0, "unitsPerMetre must be above zero");
        require(schema.entities().size() <= MAX_KINDS, "more than " + MAX_KINDS + " kinds of entity");
        require(schema.events().size() <= MAX_KINDS, "more than " + MAX_KINDS + " kinds of event");
        require(schema.actions().size() <= MAX_ACTIONS, "more than " + MAX_ACTIONS + " actions");
        require(schema.input().fields().size() <= MAX_INPUT_FIELDS, "more than " + MAX_INPUT_FIELDS + " input fields");
        Identifiers.requireDistinct(
                "kind",
                Stream.concat(schema.entities().stream(), schema.events().stream())
                        .map(Kind::name));
        Identifiers.requireDistinct("action", schema.actions().stream().map(Action::name));
        for (Action action : schema.actions()) {
            require(schema.cooldown(action).toNanos() > 0, "action '" + action + "' needs a cooldown above zero");
        }
        for (Kind kind : schema.entities()) {
            require(kind.shape().isPresent(), kind + " is used as an entity, so make it with Kind.entity");
            for (Field field : kind.fields()) {
                boolean personal = field.isScore() || field.visibility() == Field.Visibility.OWNER;
                require(!personal || kind == schema.player(), field + " is a score or owner-only, but not a player's");
            }
        }
        Stream.concat(Stream.of(schema.input()), schema.events().stream())
                .flatMap(kind -> kind.fields().stream())
                .forEach(field -> require(
                        field.visibility() == Field.Visibility.EVERYONE && field.velocity() == null,
                        field + " is in an input or event, so it cannot be hidden or have a velocity"));
    }

    private static void require(boolean holds, String problem) {
        if (!holds) {
            throw new IllegalArgumentException("schema: " + problem);
        }
    }
}
