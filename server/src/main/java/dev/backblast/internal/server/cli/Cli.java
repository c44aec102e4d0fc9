package dev.backblast.internal.server.cli;

import dev.backblast.internal.server.logging.LogFormat;
import dev.backblast.internal.server.logging.Logging;
import dev.backblast.internal.server.logging.SafeText;
import dev.backblast.internal.text.Names;
import dev.backblast.internal.text.UsageException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.slf4j.event.Level;
import picocli.CommandLine;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * What every Backblast command line shares. A command reports a mistake by throwing {@link UsageException} and a failed
 * run by throwing {@link RunFailure}; either becomes one line on standard error and its exit code.
 */
public final class Cli {
    public static final int OK = 0;
    public static final int FAILED = 1;
    public static final int BAD_USAGE = 2;

    private Cli() {}

    /** Sets up a jar's commands. */
    public static CommandLine commandLine(String description, String examples, TableCommand... commands) {
        System.setProperty("picocli.converters.excludes", ".*"); // Our options are all text, and this starts sooner.
        CommandSpec root = CommandSpec.create().name("backblast");
        Stream.of(commands).forEach(command -> command.addTo(root));
        return new CommandLine(TableCommand.describe(root, description, examples))
                .setExpandAtFiles(false)
                .setUsageHelpWidth(100)
                .setUsageHelpLongOptionsMaxWidth(32)
                .setParameterExceptionHandler((e, args) -> report(e.getCommandLine(), describe(e), BAD_USAGE))
                .setExecutionExceptionHandler(Cli::reportFailure);
    }

    /** Sends warnings and errors to standard error. Call it first in {@code main}, and {@link #exit} last. */
    public static void logWarnings() {
        Logging.start(LogFormat.TEXT, Level.WARN);
    }

    /** Writes out the log and ends the process. Output that was lost, as on a full disk, fails any command. */
    public static void exit(int code) {
        Logging.stop();
        boolean outputLost = System.out.checkError();
        if (outputLost) {
            System.err.println("backblast: cannot write to standard output");
        }
        System.exit(outputLost ? FAILED : code);
    }

    private static int reportFailure(Exception e, CommandLine command, ParseResult parsed) throws Exception {
        if (e instanceof UsageException || e instanceof RunFailure) {
            return report(command, String.valueOf(e.getMessage()), e instanceof RunFailure ? FAILED : BAD_USAGE);
        }
        throw e; // A bug, whose stack trace is wanted.
    }

    private static int report(CommandLine command, String message, int exitCode) {
        command.getErr().println("backblast: " + SafeText.line(message));
        return exitCode;
    }

    private static String describe(ParameterException e) {
        CommandSpec spec = e.getCommandLine().getCommandSpec();
        String commands = "this jar has " + String.join(", ", spec.subcommands().keySet());
        if (!spec.subcommands().isEmpty() && !(e instanceof UnmatchedArgumentException)) {
            return "name a command; " + commands;
        }
        if (!(e instanceof UnmatchedArgumentException unmatched)
                || unmatched.getUnmatched().isEmpty()) {
            return String.valueOf(e.getMessage());
        }
        String word = unmatched.getUnmatched().get(0);
        if (word.startsWith("-")) {
            List<String> flags =
                    spec.options().stream().map(option -> option.longestName()).toList();
            return Names.unknown("option", word.replaceFirst("=.*", ""), flags);
        }
        return spec.subcommands().isEmpty()
                ? "unexpected argument '" + word + "'; --help lists the options"
                : "unknown command '" + word + "'; " + commands;
    }

    static final class Version implements IVersionProvider {
        static String number() {
            return Objects.requireNonNullElse(Cli.class.getPackage().getImplementationVersion(), "unpackaged");
        }

        @Override
        public String[] getVersion() {
            return new String[] {"backblast " + number()};
        }
    }
}
