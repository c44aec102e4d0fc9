package dev.backblast.internal.sim;

import dev.backblast.game.Config;
import dev.backblast.internal.text.Durations;
import dev.backblast.internal.text.TomlSection;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** A game's view of its TOML file. */
final class TomlConfig implements Config {
    private final TomlSection toml;

    private final String path;
    private final Rounding rounding;

    TomlConfig(TomlSection toml, String path, Rounding rounding) {
        this.toml = toml;
        this.path = path;
        this.rounding = rounding;
    }

    @Override
    public void rounded(String key, double asked, double effective) {
        rounding.note(path + key, asked, effective);
    }

    @Override
    public boolean has(String key) {
        return toml.has(key);
    }

    @Override
    public String text(String key, String fallback) {
        return toml.text(key).orElse(fallback);
    }

    @Override
    public boolean flag(String key, boolean fallback) {
        return switch (text(key, Boolean.toString(fallback)).strip().toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            default -> throw error(key, "must be true or false");
        };
    }

    @Override
    public int integer(String key, int fallback, int min, int max) {
        return toml.integer(key, min, max).orElse(fallback);
    }

    @Override
    public double decimal(String key, double fallback, double min, double max) {
        return toml.decimal(key, min, max).orElse(fallback);
    }

    @Override
    public double requiredDecimal(String key, double min, double max) {
        return toml.decimal(key, min, max).orElseThrow(() -> error(key, "is missing"));
    }

    @Override
    public Duration duration(String key, Duration fallback, Duration min, Duration max) {
        Duration value = toml.duration(key).orElse(fallback);
        if (value.compareTo(min) < 0 || value.compareTo(max) > 0) {
            throw error(key, "must be from " + Durations.format(min) + " to " + Durations.format(max));
        }
        return value;
    }

    @Override
    public Config section(String key) {
        return below(key, toml.section(key));
    }

    @Override
    public List<Config> sections(String key) {
        return toml.sections(key).stream().map(table -> below(key, table)).toList();
    }

    @Override
    public IllegalArgumentException error(String key, String problem) {
        return toml.error(key, problem);
    }

    private Config below(String key, TomlSection table) {
        return new TomlConfig(table, path + key + ".", rounding);
    }
}
