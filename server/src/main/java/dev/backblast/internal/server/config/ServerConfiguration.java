package dev.backblast.internal.server.config;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Lays the {@code server} command's settings over each other: defaults, the file, variables, and last flags. */
public final class ServerConfiguration {
    private static final Setting<Path> CONFIG = Setting.of("config", "FILE", Values::file, "A TOML file of settings.");
    private static final List<Setting<?>> IN_FILE = join(HostingSettings.ALL, GameSettings.ALL);
    private static final List<Setting<?>> IN_VARIABLES = join(IN_FILE, List.of(CONFIG));

    public static final Setting<Boolean> PRINT_CONFIG =
            Setting.toggle("print-config", "Check the settings, print them as TOML with their sources, and exit.");
    public static final List<Setting<?>> FLAGS = join(IN_VARIABLES, List.of(PRINT_CONFIG));

    private ServerConfiguration() {}

    /** Every layer is checked, also where a later one overrides it. */
    public static Configuration load(Configuration flags, Map<String, String> environment) {
        Configuration overrides = Variables.read(IN_VARIABLES, environment).overriddenBy(flags);
        return overrides
                .find(CONFIG)
                .map(file -> ConfigFile.read(IN_FILE, file).overriddenBy(overrides))
                .orElse(overrides);
    }

    /** A file that gives the same settings. Secrets appear only as the names of their files. */
    public static String toToml(Configuration configuration) {
        return ConfigFile.write(IN_FILE, GameSettings.withSnapshotRate(configuration));
    }

    private static List<Setting<?>> join(List<Setting<?>> first, List<Setting<?>> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
