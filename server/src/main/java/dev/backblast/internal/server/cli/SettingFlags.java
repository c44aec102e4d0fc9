package dev.backblast.internal.server.cli;

import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.server.launch.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** A table of settings as the options of a picocli command. */
final class SettingFlags {
    /** Not a map, since the first use of a record's hash code slows the start. */
    private final List<Map.Entry<Setting<?>, ArgSpec>> arguments = new ArrayList<>();

    SettingFlags(List<Setting<?>> table) {
        table.forEach(setting -> arguments.add(Map.entry(setting, argument(setting))));
    }

    void addTo(CommandSpec command) {
        arguments.forEach(entry -> command.add(entry.getValue()));
    }

    /** What the command line gave, once picocli has parsed it. */
    Configuration given() {
        Configuration given = Configuration.EMPTY;
        for (Map.Entry<Setting<?>, ArgSpec> entry : arguments) {
            Object value = entry.getValue().getValue();
            if (value != null) {
                List<String> texts = value instanceof String[] many ? List.of(many) : List.of(value.toString());
                given = given.with(entry.getKey(), texts, entry.getKey().flag());
            }
        }
        return given;
    }

    private static ArgSpec argument(Setting<?> setting) {
        String fallback = setting.fallback() == null ? "" : " Default: " + setting.fallback() + ".";
        return switch (setting.arity()) {
            case SWITCH ->
                option(setting, "").arity("0..1").fallbackValue("true").build();
            case ONE -> option(setting, fallback).build();
            case MANY -> option(setting, " Repeatable.").type(String[].class).build();
            case OPERANDS ->
                PositionalParamSpec.builder()
                        .paramLabel(setting.label())
                        .type(String[].class)
                        .arity("1..*")
                        .required(true)
                        .description(setting.help())
                        .build();
        };
    }

    private static OptionSpec.Builder option(Setting<?> setting, String more) {
        return OptionSpec.builder(setting.flag())
                .paramLabel(setting.label())
                .type(String.class)
                .description(setting.help() + more);
    }
}
