package dev.backblast.internal.sim;

import dev.backblast.game.Config;
import dev.backblast.internal.text.Blanks;
import dev.backblast.internal.text.ConfigTable;
import dev.backblast.internal.text.Durations;
import dev.backblast.internal.text.UsageException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** A game's view of a table of its config. */
final class GameConfig implements Config {
    private final ConfigTable table;
    private final String path;
    private final Rounding rounding;
    private final ConfigFiles files;

    GameConfig(ConfigTable table, String path, Rounding rounding, ConfigFiles files) {
        this.files = files;
        this.table = table;
        this.path = path;
        this.rounding = rounding;
    }

    @Override
    public void rounded(String key, double asked, double effective) {
        rounding.note(path + key, asked, effective);
    }

    @Override
    public boolean has(String key) {
        return table.has(key);
    }

    @Override
    public String text(String key, String fallback) {
        return table.text(key).orElse(fallback);
    }

    @Override
    public boolean flag(String key, boolean fallback) {
        return switch (Blanks.strip(text(key, Boolean.toString(fallback))).toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            default -> throw error(key, "must be true or false");
        };
    }

    @Override
    public int integer(String key, int fallback, int min, int max) {
        return table.integer(key, min, max).orElse(fallback);
    }

    @Override
    public double decimal(String key, double fallback, double min, double max) {
        return table.decimal(key, min, max).orElse(fallback);
    }

    @Override
    public double requiredDecimal(String key, double min, double max) {
        return table.decimal(key, min, max).orElseThrow(() -> error(key, "is missing"));
    }

    @Override
    public Duration duration(String key, Duration fallback, Duration min, Duration max) {
        Duration value = table.duration(key).orElse(fallback);
        if (value.compareTo(min) < 0 || value.compareTo(max) > 0) {
            throw error(key, "must be from " + Durations.format(min) + " to " + Durations.format(max));
        }
        return value;
    }

    @Override
    public byte[] file(String key) {
        String name = table.text(key).orElseThrow(() -> error(key, "is missing, and must name a file"));
        try {
            return files.get(name);
        } catch (UsageException e) {
            throw error(key, String.valueOf(e.getMessage()));
        }
    }

    @Override
    public Config section(String key) {
        return below(key, table.section(key));
    }

    @Override
    public List<Config> sections(String key) {
        return table.sections(key).stream().map(child -> below(key, child)).collect(Collectors.toList());
    }

    @Override
    public IllegalArgumentException error(String key, String problem) {
        return table.error(key, problem);
    }

    private Config below(String key, ConfigTable child) {
        return new GameConfig(child, path + key + ".", rounding, files);
    }
}
