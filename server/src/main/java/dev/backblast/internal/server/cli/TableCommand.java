package dev.backblast.internal.server.cli;

import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.server.launch.Setting;
import dev.backblast.internal.server.logging.SafeText;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** A command whose options are a table of settings. Reading no annotations also makes it start sooner. */
public abstract class TableCommand implements Callable<Integer> {
    private final String name;
    private final List<Setting<?>> table;

    /** One for each row of the table. */
    private final List<ArgSpec> arguments;

    @SuppressWarnings("this-escape") // picocli only keeps the reference.
    private final CommandSpec spec = CommandSpec.wrapWithoutInspection(this);

    protected TableCommand(String name, String description, String examples, List<Setting<?>> table) {
        this.name = name;
        this.table = table;
        this.arguments = table.stream().map(TableCommand::argument).toList();
        arguments.forEach(spec::add);
        describe(spec, description, examples);
    }

    /** Does the command's work and returns its exit code, or throws what {@link Cli} reports. */
    protected abstract int run(Configuration flags, PrintWriter out);

    @Override
    public final Integer call() {
        Configuration given = Configuration.EMPTY;
        for (int row = 0; row < table.size(); row++) {
            Object value = arguments.get(row).getValue();
            if (value != null) {
                List<String> texts = value instanceof String[] many ? List.of(many) : List.of(value.toString());
                given = given.with(table.get(row), texts, table.get(row).flag());
            }
        }
        return run(given, spec.commandLine().getOut());
    }

    /** Writes a line to standard error, about something that does not stop the command. */
    protected final void warn(String message) {
        spec.commandLine().getErr().println("backblast: " + SafeText.line(message));
        spec.commandLine().getErr().flush();
    }

    protected final String name() {
        return name;
    }

    final void addTo(CommandSpec parent) {
        parent.addSubcommand(name, spec);
    }

    /** Gives a command its help and version. */
    static CommandSpec describe(CommandSpec spec, String description, String examples) {
        spec.usageMessage()
                .abbreviateSynopsis(true)
                .sortOptions(false)
                .description(description, "")
                .footerHeading("%nExamples:%n")
                .footer(examples.indent(2).lines().toArray(String[]::new));
        return spec.version("backblast " + Cli.VERSION)
                .addOption(OptionSpec.builder("-h", "--help")
                        .usageHelp(true)
                        .description("Show this help.")
                        .build())
                .addOption(OptionSpec.builder("-V", "--version")
                        .versionHelp(true)
                        .description("Show the version.")
                        .build());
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
