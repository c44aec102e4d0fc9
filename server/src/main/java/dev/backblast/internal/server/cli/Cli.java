package dev.backblast.internal.server.cli;

import dev.backblast.internal.server.config.Values;
import dev.backblast.internal.server.logging.LogFormat;
import dev.backblast.internal.server.logging.Logging;
import dev.backblast.internal.server.logging.SafeText;
import dev.backblast.internal.text.Durations;
import dev.backblast.internal.text.Names;
import dev.backblast.internal.text.UsageException;
import dev.backblast.internal.udp.Addresses;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.slf4j.event.Level;
import picocli.CommandLine;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * What every Backblast command line shares. Options may be of type {@link Duration}, {@link InetSocketAddress} or
 * {@link Path}. A command reports a mistake by throwing {@link UsageException} and a failed run by throwing
 * {@link RunFailure}; either becomes one line on standard error and its exit code.
 */
public final class Cli {
    public static final int OK = 0;
    public static final int FAILED = 1;
    public static final int BAD_USAGE = 2;

    private Cli() {}

    /** Sets up a picocli command, or a {@link CommandSpec}, and the subcommands that it has by now. */
    public static CommandLine commandLine(Object command) {
        return new CommandLine(command)
                .registerConverter(Duration.class, converter(Durations::parse))
                .registerConverter(InetSocketAddress.class, converter(Addresses::parse))
                .registerConverter(Path.class, converter(Values::file))
                .setCaseInsensitiveEnumValuesAllowed(true)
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

    /** Writes out the log and ends the process. */
    public static void exit(int code) {
        Logging.stop();
        System.exit(code);
    }

    /** Makes a converter of a parser, so that the parser's own reason for a refusal is what the user reads. */
    public static <T> ITypeConverter<T> converter(Function<String, T> parser) {
        return text -> {
            try {
                return parser.apply(text);
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException(e.getMessage());
            }
        };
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
            return String.valueOf(e.getMessage())
                    .replaceFirst("^Invalid value for option '([^']*)'( \\([^)]*\\))?", "$1");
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

    /** For {@code @Option(converter = ...)}: a protocol id, in decimal or as {@code 0x} and hex digits. */
    public static final class ProtocolId implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) throws Exception {
            return converter(Values::unsigned64).convert(text);
        }
    }

    /** For {@code @Command(versionProvider = ...)}. */
    public static final class Version implements IVersionProvider {
        static String number() {
            return Objects.requireNonNullElse(Cli.class.getPackage().getImplementationVersion(), "unpackaged");
        }

        @Override
        public String[] getVersion() {
            return new String[] {"backblast " + number()};
        }
    }
}
