package dev.backblast.internal.swarm.cli;

import dev.backblast.internal.text.UsageException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Parses flags' values once the game is known, and names the flag in a refusal. */
final class Flags {
    private Flags() {}

    static <T> T parse(String flag, String text, Function<String, T> parser) {
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException e) {
            throw new UsageException(flag + ": " + e.getMessage(), e);
        }
    }

    static <T> @Nullable T parseIfGiven(String flag, @Nullable String text, Function<String, T> parser) {
        return text == null ? null : parse(flag, text, parser);
    }
}
