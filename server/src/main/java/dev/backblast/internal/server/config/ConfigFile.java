package dev.backblast.internal.server.config;

import dev.backblast.internal.files.TextFiles;
import dev.backblast.internal.text.TomlSection;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.tomlj.Toml;

/** Settings as a TOML file: flat keys, and a {@code format} version. What it writes, it reads back. */
final class ConfigFile {
    private static final int FORMAT = 1;
    private static final int MAX_BYTES = 64 * 1024;

    private ConfigFile() {}

    /** File names in the file count from its own folder, so that it means the same wherever the server starts. */
    static Configuration read(List<Setting<?>> table, Path file) {
        TomlSection toml = TomlSection.parse(file.toString(), TextFiles.read(file, "config file", MAX_BYTES));
        toml.format(FORMAT);
        Configuration read = Configuration.EMPTY;
        for (Setting<?> setting : table) {
            List<String> texts = toml.list(setting.key(), text -> check(setting, text, file));
            if (texts.size() > 1 && setting.arity() != Setting.Arity.MANY) {
                throw toml.error(setting.key(), "must be a single value");
            }
            if (!texts.isEmpty()) {
                read = read.with(setting, texts, file.toString());
            }
        }
        toml.refuseUnknownKeys();
        return read;
    }

    /** Every setting with its effective value, and the value's source as a comment. */
    static String write(List<Setting<?>> table, Configuration configuration) {
        StringBuilder toml = new StringBuilder("format = " + FORMAT + "\n");
        for (Setting<?> setting : table) {
            Configuration.Given given = configuration.effective(setting);
            String values =
                    given.texts().stream().map(text -> literal(setting, text)).collect(Collectors.joining(", "));
            if (values.isEmpty()) {
                toml.append("# ").append(setting.key()).append(" is not set\n");
            } else {
                String value = setting.arity() == Setting.Arity.MANY ? "[" + values + "]" : values;
                toml.append("%-44s # %s\n".formatted(setting.key() + " = " + value, Toml.tomlEscape(given.source())));
            }
        }
        return toml.toString();
    }

    private static String check(Setting<?> setting, String text, Path file) {
        return setting.parser().apply(text) instanceof Path path
                ? file.resolveSibling(path).toString()
                : text;
    }

    private static String literal(Setting<?> setting, String text) {
        Object value = setting.parser().apply(text);
        if (value instanceof Integer || value instanceof Boolean) {
            return value.toString();
        }
        String string = value instanceof Path path ? path.toAbsolutePath().toString() : text;
        return "\"" + Toml.tomlEscape(string) + "\"";
    }
}
