package dev.backblast.game;

import dev.backblast.internal.sim.Layout;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Refuses a schema that the wire format cannot carry. The limits keep a player and its inputs inside one datagram. */
final class SchemaLimits {
    private static final int MAX_KINDS = 32;
    private static final int MAX_ACTIONS = 8;
    private static final int MAX_INPUT_FIELDS = 16;

    private static final int MAX_COMMANDS_PER_SECOND = 100;
    private static final Duration MAX_LENIENCY = Duration.ofSeconds(2);

    /** A quarter of a snapshot, which has other things to carry as well. */
    private static final int MAX_MESSAGE_BYTES = 280;

    /** What a snapshot can carry on the narrowest path, after its headers. */
    private static final int MAX_ENTITY_BYTES = 800;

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
                Stream.of(schema.entities(), schema.events(), schema.commands())
                        .flatMap(List::stream)
                        .map(Kind::name));
        Identifiers.requireDistinct("action", schema.actions().stream().map(Action::name));
        for (Action action : schema.actions()) {
            require(schema.cooldown(action).toNanos() > 0, "action '" + action + "' needs a cooldown above zero");
            Duration leniency = schema.leniency(action).orElse(Duration.ZERO);
            require(
                    !leniency.isNegative() && leniency.compareTo(MAX_LENIENCY) <= 0,
                    "action '" + action + "' needs a leniency from 0 to 2 s");
        }
        for (Kind kind : schema.entities()) {
            require(kind.shape().isPresent(), kind + " is used as an entity, so make it with Kind.entity");
            if (schema.isPredictedByOwner(kind)) {
                require(kind != schema.player(), "players are not launched, so use predicted() for '" + kind + "'");
                require(!schema.isPredicted(kind), "'" + kind + "' is both predicted and predictedByOwner; choose one");
            }
            for (Field field : kind.fields()) {
                boolean personal = field.isScore() || field.visibility() == Field.Visibility.OWNER;
                require(!personal || kind == schema.player(), field + " is a score or owner-only, but not a player's");
            }
        }
        Stream.of(
                        schema.entities(),
                        List.of(schema.input()),
                        schema.room().map(List::of).orElse(List.of()))
                .flatMap(List::stream)
                .flatMap(kind -> kind.fields().stream())
                .forEach(field ->
                        require(!field.isText(), field + " is a text, which only commands and events may have"));
        for (Field field : schema.input().fields()) {
            require(
                    field.visibility() != Field.Visibility.SERVER && field.velocity() == null,
                    field + " is in the input, so it cannot be server-only or have a velocity");
        }
        schema.room().ifPresent(SchemaLimits::checkRoom);
        List<Kind> inEverySnapshot = new ArrayList<>(List.of(schema.player(), schema.input()));
        schema.room().ifPresent(inEverySnapshot::add);
        checkSize(inEverySnapshot);
        schema.entities().forEach(kind -> checkSize(List.of(kind)));
        require(schema.commands().size() <= MAX_KINDS, "more than " + MAX_KINDS + " kinds of command");
        for (Kind command : schema.commands()) {
            int rate = schema.perSecond(command);
            require(
                    rate >= 1 && rate <= MAX_COMMANDS_PER_SECOND,
                    "command '" + command + "' needs a rate from 1 to " + MAX_COMMANDS_PER_SECOND + " a second");
        }
        Stream.concat(schema.events().stream(), schema.commands().stream()).forEach(SchemaLimits::checkMessage);
    }

    private static void checkRoom(Kind room) {
        require(room.dimensions() == 0, room + " is used for the room, so make it with Kind.room");
        for (Field field : room.fields()) {
            boolean shared =
                    field.visibility() == Field.Visibility.EVERYONE || field.visibility() == Field.Visibility.SERVER;
            require(
                    shared && !field.isScore(),
                    field + " is the room's, so it cannot be a score or be kept for an owner or allies");
        }
    }

    private static void checkSize(List<Kind> sentTogether) {
        int bits = sentTogether.stream()
                .mapToInt(kind -> Layout.sentBits(kind.fields()))
                .sum();
        require(
                bits <= Byte.SIZE * MAX_ENTITY_BYTES,
                "the fields of " + sentTogether + " take " + (bits + Byte.SIZE - 1) / Byte.SIZE
                        + " bytes, and a snapshot has room for " + MAX_ENTITY_BYTES
                        + "; narrow their ranges, or make some serverOnly");
    }

    private static void checkMessage(Kind kind) {
        int bits = 0;
        for (Field field : kind.fields()) {
            require(
                    field.visibility() == Field.Visibility.EVERYONE && field.velocity() == null,
                    field + " is in a command or event, so it cannot be hidden or have a velocity");
            bits += Layout.bits(field) + (field.isText() ? Byte.SIZE * field.max() : 0);
        }
        require(
                bits <= Byte.SIZE * MAX_MESSAGE_BYTES,
                "the fields of '" + kind + "' take over " + MAX_MESSAGE_BYTES + " bytes");
    }

    private static void require(boolean holds, String problem) {
        if (!holds) {
            throw new IllegalArgumentException("schema: " + problem);
        }
    }
}
