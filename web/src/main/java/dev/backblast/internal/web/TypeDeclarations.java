package dev.backblast.internal.web;

import dev.backblast.game.Action;
import dev.backblast.game.Field;
import dev.backblast.game.Kind;
import dev.backblast.game.Schema;
import java.util.List;
import java.util.stream.Collectors;

/** Writes {@code game.d.ts}: the API's types, with the schema's names in place of those that stand for any game. */
final class TypeDeclarations {
    private static final String END_OF_NAMES = "// The rest is the same for every game.\n";

    private TypeDeclarations() {}

    static String of(Schema schema, String api) {
        String actions = schema.actions().stream()
                .map(Action::name)
                .map(name -> '"' + name + '"')
                .collect(Collectors.joining(" | "));
        return "// The types of game.js, with the names of the game's schema.\n\n"
                + "export type PlayerKind = \"" + schema.player().name() + "\";\n\n"
                + "export type Action = " + (actions.isEmpty() ? "never" : actions) + ";\n\n"
                + declare("Input", fields(schema.input(), ""))
                + declare(
                        "RoomState", schema.room().map(room -> fields(room, "")).orElse(""))
                + declare("Entities", kinds(schema.entities()))
                + declare("Events", kinds(schema.events()))
                + declare("Commands", kinds(schema.commands()))
                + api.substring(api.indexOf(END_OF_NAMES));
    }

    private static String declare(String name, String members) {
        return "export interface " + name + " {\n" + members + "}\n\n";
    }

    private static String kinds(List<Kind> kinds) {
        return kinds.stream()
                .map(kind -> "  " + kind.name() + ": {\n" + fields(kind, "  ") + "  };\n")
                .collect(Collectors.joining());
    }

    /** A client is never sent a server-only field, so asking for one is a mistake. */
    private static String fields(Kind kind, String indent) {
        return kind.fields().stream()
                .filter(field -> field.visibility() != Field.Visibility.SERVER)
                .map(field -> indent + "  /** " + range(field) + " */\n" + indent + "  " + field.name() + ": "
                        + (field.isText() ? "string" : "number") + ";\n")
                .collect(Collectors.joining());
    }

    private static String range(Field field) {
        if (field.isText()) {
            return "Up to " + field.max() + " bytes of UTF-8.";
        }
        return field.interpolation() == Field.Interpolation.ANGLE
                ? "An angle, with " + (field.max() + 1) + " steps in a turn, anticlockwise from the x axis."
                : "From " + field.min() + " to " + field.max() + ".";
    }
}
