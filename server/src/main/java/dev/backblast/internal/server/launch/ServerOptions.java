package dev.backblast.internal.server.launch;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Lays the {@code server} command's settings over each other: defaults, the file, variables, and last flags. */
public final class ServerOptions {
    private static final Setting<Path> CONFIG = Setting.file("config", "A TOML file of settings.");
    private static final List<Setting<?>> IN_FILE = Setting.join(HostOptions.ALL, WebOptions.ALL, GameOptions.ALL);

    /** What a variable or an embedding program may give. */
    public static final List<Setting<?>> SETTINGS = Setting.join(IN_FILE, List.of(CONFIG));

    public static final Setting<Boolean> PRINT_CONFIG =
            Setting.toggle("print-config", "Check the settings, print them as TOML with their sources, and exit.");
    public static final List<Setting<?>> FLAGS = Setting.join(SETTINGS, List.of(PRINT_CONFIG));

    private ServerOptions() {}

    /** Every layer is checked, also where a later one overrides it. */
    public static Configuration load(Configuration flags, Map<String, String> environment) {
        Configuration overrides = Variables.read(SETTINGS, environment).overriddenBy(flags);
        return overrides
                .find(CONFIG)
                .map(file -> ConfigFile.read(IN_FILE, file).overriddenBy(overrides))
                .orElse(overrides);
    }

    /** A file that gives the same settings. Secrets appear only as the names of their files. */
    public static String toToml(Configuration configuration) {
        return ConfigFile.write(IN_FILE, GameOptions.withSnapshotRate(configuration));
    }
}
