package dev.backblast.internal.server.launch;

import dev.backblast.internal.text.Durations;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One row of a table of settings. Its name gives the flag {@code --tick-rate}, the variable {@code BACKBLAST_TICK_RATE}
 * and the key {@code tick_rate}, and one parser reads all three.
 *
 * @param label what the value is called in the help: {@code HOST:PORT}
 * @param parser throws {@link IllegalArgumentException} with the reason for refusing a text
 * @param fallback the default, as a person would write it
 */
public record Setting<T>(
        String name,
        Arity arity,
        String label,
        Function<String, T> parser,
        @Nullable String fallback,
        String help) {

    static final String VARIABLE_PREFIX = "BACKBLAST_";

    /** How many values a setting takes. */
    public enum Arity {
        /** True or false; the bare flag means true. */
        SWITCH,
        ONE,
        MANY,
        /** The words of a command line that belong to no flag. */
        OPERANDS
    }

    @SafeVarargs
    public static List<Setting<?>> join(List<? extends Setting<?>>... tables) {
        List<Setting<?>> all = new ArrayList<>();
        for (List<? extends Setting<?>> table : tables) {
            all.addAll(table);
        }
        return List.copyOf(all);
    }

    public static <T> Setting<T> of(String name, String label, Function<String, T> parser, String help) {
        return new Setting<>(name, Arity.ONE, label, parser, null, help);
    }

    public static Setting<Path> file(String name, String help) {
        return of(name, "FILE", Parsers::file, help);
    }

    public static Setting<Integer> integer(String name, int min, int max, String help) {
        return of(name, "N", Parsers.integer(min, max), help);
    }

    public static Setting<Duration> duration(String name, Duration max, String help) {
        return of(name, "DURATION", Parsers.duration(Duration.ZERO, max), help);
    }

    public static Setting<Boolean> toggle(String name, String help) {
        return new Setting<>(name, Arity.SWITCH, "BOOLEAN", Parsers::bool, "false", help);
    }

    public Setting<T> withDefault(Object value) {
        return new Setting<>(name, arity, label, parser, text(value), help);
    }

    public Setting<T> repeatable() {
        return new Setting<>(name, Arity.MANY, label, parser, fallback, help);
    }

    public Setting<T> asOperands() {
        return new Setting<>(name, Arity.OPERANDS, label, parser, fallback, help);
    }

    /** The same setting, with a parser that knows more: which file it is in, or which game is played. */
    public Setting<T> parsedBy(Function<String, T> other) {
        return new Setting<>(name, arity, label, other, fallback, help);
    }

    /** The same setting, as another command explains it. */
    public Setting<T> withHelp(String other) {
        return new Setting<>(name, arity, label, parser, fallback, other);
    }

    public String flag() {
        return arity == Arity.OPERANDS ? label : "--" + name;
    }

    /** A value from a program, as a person would write it. */
    static String text(Object value) {
        return value instanceof Duration duration ? Durations.format(duration) : value.toString();
    }

    String key() {
        return name.replace('-', '_');
    }

    String variable() {
        return VARIABLE_PREFIX + key().toUpperCase(Locale.ROOT);
    }
}
