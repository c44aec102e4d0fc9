package dev.backblast.internal.sim;

import dev.backblast.game.Action;
import dev.backblast.game.Field;
import dev.backblast.game.Kind;
import dev.backblast.game.Schema;
import java.math.BigDecimal;
import java.util.Locale;

/** Writes out all of a schema that the two sides must agree on, a line for each part, so that a mismatch has a name. */
public final class SchemaText {
    private SchemaText() {}

    static String describe(Schema schema) {
        StringBuilder text =
                new StringBuilder("revision ").append(schema.revision()).append('\n');
        text.append("units ").append(schema.unitsPerMetre()).append('\n');
        schema.entities().forEach(kind -> describe(kind.dimensions() == 3 ? "entity3d" : "entity", kind, text));
        for (Kind kind : schema.entities()) {
            text.append(schema.isPredicted(kind) ? "predicted " + kind + '\n' : "");
            text.append(schema.isPredictedByOwner(kind) ? "predicted-by-owner " + kind + '\n' : "");
        }
        schema.room().ifPresent(kind -> describe("room", kind, text));
        describe("input", schema.input(), text);
        schema.events().forEach(kind -> describe("event", kind, text));
        schema.commands().forEach(kind -> describe("command", kind, text));
        for (Action action : schema.actions()) {
            text.append("action ").append(action).append(' ');
            BigDecimal millis = BigDecimal.valueOf(schema.cooldown(action).toNanos(), 6);
            text.append(millis.stripTrailingZeros().toPlainString()).append("ms\n");
        }
        return text.toString();
    }

    /** Names the first line on which two descriptions differ. */
    public static String firstDifference(String servers, String clients) {
        int start = 0;
        while (servers.indexOf('\n', start) >= 0 && line(servers, start).equals(line(clients, start))) {
            start = servers.indexOf('\n', start) + 1;
        }
        return servers.equals(clients)
                ? "no line differs"
                : "the server has " + line(servers, start) + " where the client has " + line(clients, start);
    }

    private static String line(String text, int start) {
        int end = text.indexOf('\n', start);
        return end < 0 ? "nothing" : "'" + text.substring(start, end) + "'";
    }

    private static void describe(String role, Kind kind, StringBuilder text) {
        text.append(role).append(' ').append(kind).append('\n');
        for (Field field : kind.fields()) {
            text.append(kind).append('.').append(field.name()).append(' ');
            text.append(field.min())
                    .append(' ')
                    .append(field.max())
                    .append(' ')
                    .append(field.initial())
                    .append(' ');
            text.append(field.interpolation().name().toLowerCase(Locale.ROOT)).append(' ');
            text.append(field.visibility().name().toLowerCase(Locale.ROOT));
            Field velocity = field.velocity();
            if (velocity != null) {
                text.append(" moved-by ").append(velocity.name()).append(' ').append(field.velocityScale());
            }
            text.append(field.isSticky() ? " sticky" : "")
                    .append(field.isScore() ? " score" : "")
                    .append(field.isText() ? " text" : "")
                    .append('\n');
        }
    }
}
