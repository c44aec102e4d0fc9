package dev.backblast.internal.server.launch;

import dev.backblast.internal.text.ConfigTable;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.tomlj.Toml;

/** Settings as a TOML file: flat keys, and a {@code format} version. What it writes, it reads back. */
final class ConfigFile {
    private static final int FORMAT = 1;
    private static final int MAX_BYTES = 64 * 1024;

    private ConfigFile() {}

    static Configuration read(List<Setting<?>> table, Path file) {
        ConfigTable toml = TomlParser.parse(file.toString(), TextFiles.read(file, "config file", MAX_BYTES))
                .read();
        toml.format(FORMAT);
        Configuration read = Configuration.read(table, toml, file);
        toml.refuseUnknownKeys();
        return read;
    }

    /** Every setting with its effective value, and the value's source as a comment. */
    static String write(List<Setting<?>> table, Configuration configuration) {
        StringBuilder toml = new StringBuilder("format = " + FORMAT + "\n");
        for (Setting<?> setting : table) {
            Configuration.Given given = configuration.effective(setting);
            String values = IntStream.range(0, given.texts().size())
                    .mapToObj(i -> literal(given.texts().get(i), given.values().get(i)))
                    .collect(Collectors.joining(", "));
            if (values.isEmpty()) {
                toml.append("# ").append(setting.key()).append(" is not set\n");
            } else {
                String value = setting.arity() == Setting.Arity.MANY ? "[" + values + "]" : values;
                toml.append("%-44s # %s\n".formatted(setting.key() + " = " + value, Toml.tomlEscape(given.source())));
            }
        }
        return toml.toString();
    }

    private static String literal(String text, Object value) {
        if (value instanceof Integer || value instanceof Boolean) {
            return value.toString();
        }
        String string = value instanceof Path path ? path.toAbsolutePath().toString() : text;
        string =
                value instanceof ModeFile mode ? mode.name() + "=" + mode.file().toAbsolutePath() : string;
        return "\"" + Toml.tomlEscape(string) + "\"";
    }
}
