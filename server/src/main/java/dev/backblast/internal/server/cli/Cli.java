package dev.backblast.internal.server.cli;

import dev.backblast.internal.server.logging.LogFormat;
import dev.backblast.internal.server.logging.Logging;
import dev.backblast.internal.server.logging.SafeText;
import dev.backblast.internal.text.Names;
import dev.backblast.internal.text.OutOfMemory;
import dev.backblast.internal.text.UsageException;
import dev.backblast.internal.udp.UdpRuntime;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.event.Level;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * What every Backblast command line shares. A command reports a mistake by throwing {@link UsageException} and a failed
 * run by throwing {@link RunFailure} or {@link UncheckedIOException}; each becomes one line on standard error and its
 * exit code.
 */
public final class Cli {
    public static final int OK = 0;
    public static final int FAILED = 1;
    public static final int BAD_USAGE = 2;

    static final String VERSION =
            Objects.requireNonNullElse(Cli.class.getPackage().getImplementationVersion(), "unpackaged");

    /** A message quotes what a person gave, which may be a megabyte. Its cause and its remedy are at its two ends. */
    private static final int MAX_MESSAGE_CHARS = 2000;

    /** Made beforehand, since there may be no room to make it when it is needed. */
    private static final byte[] OUT_OF_MEMORY = ("backblast: out of memory; use fewer bots, players or files, or "
                    + OutOfMemory.REMEDY + System.lineSeparator())
            .getBytes(StandardCharsets.US_ASCII);

    private Cli() {}

    /** Runs a command as the whole work of this process. The commands are made once their log is set up. */
    public static void runAndExit(Supplier<CommandLine> commands, String[] args) {
        UdpRuntime.configureForCommandLine();
        Logging.start(LogFormat.TEXT, Level.WARN);
        Thread.setDefaultUncaughtExceptionHandler(Cli::reportUncaught);
        exit(commands.get().execute(args));
    }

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
        // Gson, for one, passes a lack of memory off as bad input.
        if (OutOfMemory.caused(e) && !String.valueOf(e.getMessage()).contains(OutOfMemory.REMEDY)) {
            System.err.write(OUT_OF_MEMORY, 0, OUT_OF_MEMORY.length);
            return FAILED;
        }
        if (e instanceof UsageException || e instanceof RunFailure || e instanceof UncheckedIOException) {
            return report(command, String.valueOf(e.getMessage()), e instanceof UsageException ? BAD_USAGE : FAILED);
        }
        throw e; // A bug, whose stack trace is wanted.
    }

    /** Synchronized, since a full heap often fails several threads at once. */
    private static synchronized void reportUncaught(Thread thread, Throwable failure) {
        if (OutOfMemory.caused(failure)) {
            System.err.write(OUT_OF_MEMORY, 0, OUT_OF_MEMORY.length);
            Runtime.getRuntime().halt(FAILED); // Shutdown hooks would need memory.
        }
        System.err.print("Exception in thread \"" + thread.getName() + "\" ");
        failure.printStackTrace(System.err);
    }

    private static int report(CommandLine command, String message, int exitCode) {
        String line = SafeText.line(message);
        if (line.length() > MAX_MESSAGE_CHARS) {
            int kept = MAX_MESSAGE_CHARS / 8;
            line = line.substring(0, kept) + " ... " + line.substring(line.length() - kept);
        }
        command.getErr().println("backblast: " + line);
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
}
