package dev.backblast.internal.swarm.cli;

import dev.backblast.internal.report.format.Escape;
import dev.backblast.internal.report.format.ReportFiles;
import dev.backblast.internal.report.format.Summary;
import dev.backblast.internal.report.run.Report;
import dev.backblast.internal.report.run.Threshold;
import dev.backblast.internal.server.cli.Cli;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How a result is judged and where it goes. */
final class ReportOptions {
    @Option(
            names = "--threshold",
            paramLabel = "EXPR",
            description = "A condition to meet, or else exit with 99: shots_ghost==0, rtt_ms.p99{group:NAME}<150,"
                    + " glitch_pct{worst}<1. Quote it. Repeatable.")
    private List<String> thresholds = new ArrayList<>();

    @Option(names = "--json", paramLabel = "FILE", description = "Write the report as JSON.")
    private @Nullable Path json;

    @Option(names = "--html", paramLabel = "FILE", description = "Write the report as one page with charts.")
    private @Nullable Path html;

    @Option(names = "--junit", paramLabel = "FILE", description = "Write the thresholds as JUnit XML.")
    private @Nullable Path junit;

    List<Threshold> thresholds() {
        return thresholds.stream().map(Threshold::parse).toList();
    }

    /** Tries the paths, which may not be among the command's inputs. */
    ReportFiles files(List<Path> inputs) {
        return new ReportFiles(json, html, junit, inputs);
    }

    /** Writes the report everywhere, and returns the exit code. */
    static int publish(Report report, ReportFiles files, Terminal terminal) {
        List<String> unwritten = files.write(report);
        terminal.out().print(Summary.render(report, terminal.colour()));
        terminal.out().flush();
        Stream.concat(report.failures().stream(), unwritten.stream())
                .forEach(line -> terminal.err().println("backblast: " + Escape.plain(line)));
        return unwritten.isEmpty() ? report.verdict().exitCode() : Cli.FAILED;
    }
}
