package dev.backblast.internal.server.cli;

import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.server.launch.Setting;
import dev.backblast.internal.server.logging.SafeText;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** A command whose options are a table of settings. Reading no annotations also makes it start sooner. */
public abstract class TableCommand implements Callable<Integer> {
    private final String name;
    private final String description;
    private final String examples;
    private final SettingFlags flags;

    @SuppressWarnings("this-escape") // picocli only keeps the reference.
    private final CommandSpec spec = CommandSpec.wrapWithoutInspection(this);

    protected TableCommand(String name, String description, String examples, List<Setting<?>> table) {
        this.name = name;
        this.description = description;
        this.examples = examples;
        this.flags = new SettingFlags(table);
    }

    /** Does the command's work and returns its exit code, or throws what {@link Cli} reports. */
    protected abstract int run(Configuration flags, PrintWriter out);

    @Override
    public final Integer call() {
        return run(flags.given(), spec.commandLine().getOut());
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
        flags.addTo(spec);
        parent.addSubcommand(name, describe(spec, description, examples));
    }

    /** Gives a command its help and version. */
    static CommandSpec describe(CommandSpec spec, String description, String examples) {
        spec.usageMessage()
                .abbreviateSynopsis(true)
                .sortOptions(false)
                .description(description, "")
                .footerHeading("%nExamples:%n")
                .footer(examples.indent(2).lines().toArray(String[]::new));
        return spec.versionProvider(new Cli.Version())
                .addOption(OptionSpec.builder("-h", "--help")
                        .usageHelp(true)
                        .description("Show this help.")
                        .build())
                .addOption(OptionSpec.builder("-V", "--version")
                        .versionHelp(true)
                        .description("Show the version.")
                        .build());
    }
}
