package dev.backblast.internal.server.cli;

import dev.backblast.internal.server.config.Configuration;
import dev.backblast.internal.server.config.Setting;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** A table of settings as the options of a picocli command. */
final class SettingFlags {
    private final List<Setting<?>> table;
    private final List<OptionSpec> options = new ArrayList<>();

    SettingFlags(List<Setting<?>> table) {
        this.table = table;
        table.forEach(setting -> options.add(option(setting)));
    }

    void addTo(CommandSpec command) {
        options.forEach(command::addOption);
    }

    /** What the command line gave, once picocli has parsed it. */
    Configuration given() {
        Configuration given = Configuration.EMPTY;
        for (int i = 0; i < table.size(); i++) {
            Object value = options.get(i).getValue();
            if (value != null) {
                List<String> texts = value instanceof String[] many ? List.of(many) : List.of(value.toString());
                given = given.with(table.get(i), texts, table.get(i).flag());
            }
        }
        return given;
    }

    private static OptionSpec option(Setting<?> setting) {
        OptionSpec.Builder option =
                OptionSpec.builder(setting.flag()).paramLabel(setting.label()).type(String.class);
        String fallback = setting.fallback() == null ? "" : " Default: " + setting.fallback() + ".";
        return switch (setting.arity()) {
            case SWITCH ->
                option.arity("0..1")
                        .fallbackValue("true")
                        .description(setting.help())
                        .build();
            case ONE -> option.description(setting.help() + fallback).build();
            case MANY ->
                option.type(String[].class)
                        .description(setting.help() + " Repeatable.")
                        .build();
        };
    }
}
