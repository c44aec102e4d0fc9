package dev.backblast.internal.play;

import dev.backblast.game.Field;
import dev.backblast.game.Kind;
import dev.backblast.game.MutableValues;
import dev.backblast.internal.client.ClientSession;
import dev.backblast.internal.server.launch.Parsers;
import dev.backblast.internal.sim.Tuple;
import dev.backblast.internal.text.UsageException;
import java.util.Map;
import java.util.Objects;

/** Makes a command of what a person has typed. */
public final class CommandForm {
    private CommandForm() {}

    /** Sends the whole command, or else nothing and throws a {@link UsageException} that says why. */
    public static void send(ClientSession session, String name, Map<String, String> typed) {
        Kind command = session.game().schema().commands().stream()
                .filter(kind -> kind.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new UsageException("the game has no such command"));
        // A command is under way once it is started, so every value is tried on a draft first.
        fill(new Tuple(command), command, typed);
        if (!session.controls().canSend(command)) {
            throw new UsageException("too many are under way; wait a moment");
        }
        fill(session.controls().send(command), command, typed);
    }

    private static void fill(MutableValues values, Kind command, Map<String, String> typed) {
        for (Field field : command.fields()) {
            String text = Objects.requireNonNullElse(typed.get(field.name()), "");
            try {
                if (field.isText()) {
                    values.set(field, text);
                } else {
                    values.set(field, Parsers.integer(field.min(), field.max()).apply(text));
                }
            } catch (IllegalArgumentException e) {
                throw new UsageException((field.isText() ? "" : field.name() + " ") + e.getMessage(), e);
            }
        }
    }
}
