package dev.backblast.internal.swarm.cli;

import dev.backblast.internal.report.Report;
import dev.backblast.internal.report.format.Escape;
import dev.backblast.internal.report.format.ReportFiles;
import dev.backblast.internal.report.format.Summary;
import dev.backblast.internal.server.cli.Cli;
import dev.backblast.internal.server.cli.Signals;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * The person at the other end of a command.
 *
 * @param colour whether the summary may be coloured
 * @param live whether progress may redraw its line
 * @param interruption starts to listen for Ctrl-C, and gives the means to ask whether it has come
 */
record Terminal(
        PrintWriter out, PrintWriter err, boolean colour, boolean live, Supplier<BooleanSupplier> interruption) {
    private static final int FILE_TYPE = 0xF000;
    private static final int CHARACTER_DEVICE = 0x2000;

    static Terminal ofProcess() {
        return new Terminal(
                new PrintWriter(System.out, true, Charset.defaultCharset()),
                new PrintWriter(System.err, true, Charset.defaultCharset()),
                isTerminal(1) && System.getenv().getOrDefault("NO_COLOR", "").isEmpty(),
                isTerminal(2),
                Terminal::listenForSignals);
    }

    /** Writes a report everywhere, and returns the exit code. */
    int publish(Report report, ReportFiles files) {
        files.write(report);
        PrintWriter person = files.useStandardOutput() ? err : out;
        person.print(Summary.render(report, colour && !files.useStandardOutput()));
        person.flush();
        report.failures().forEach(line -> err.println("backblast: " + Escape.plain(line)));
        return report.verdict().exitCode();
    }

    /** The first signal ends the run in good order. A second ends the process at once. */
    private static BooleanSupplier listenForSignals() {
        AtomicBoolean interrupted = new AtomicBoolean();
        for (String signal : List.of("INT", "TERM")) {
            Signals.on(signal, () -> {
                if (interrupted.getAndSet(true)) {
                    Cli.exit(Cli.FAILED);
                }
            });
        }
        return interrupted::get;
    }

    /** {@link System#console} cannot tell one stream from another, and means different things on different JDKs. */
    private static boolean isTerminal(int descriptor) {
        if ("dumb".equals(System.getenv("TERM"))) {
            return false;
        }
        try {
            int mode = (Integer) Files.getAttribute(Path.of("/dev/fd/" + descriptor), "unix:mode");
            return (mode & FILE_TYPE) == CHARACTER_DEVICE;
        } catch (IOException | UnsupportedOperationException e) {
            return false;
        }
    }
}
