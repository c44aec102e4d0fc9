package dev.backblast.internal.swarm.cli;

import dev.backblast.internal.report.Report;
import dev.backblast.internal.report.format.Escape;
import dev.backblast.internal.report.format.ReportFiles;
import dev.backblast.internal.report.format.Summary;
import dev.backblast.internal.server.cli.Cli;
import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.server.launch.Setting;
import dev.backblast.internal.swarm.plan.ScenarioOptions;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** How a result is judged and where it goes. */
final class ReportOptions {
    private static final Setting<Path> JSON = Setting.file("json", "Write the report as JSON.");
    private static final Setting<Path> HTML = Setting.file("html", "Write the report as one page with charts.");
    private static final Setting<Path> JUNIT = Setting.file("junit", "Write the thresholds as JUnit XML.");

    static final List<Setting<?>> ALL = List.of(ScenarioOptions.THRESHOLD, JSON, HTML, JUNIT);

    private ReportOptions() {}

    /** Tries the paths, which may not be among the command's inputs. */
    static ReportFiles files(Configuration flags, List<Path> inputs) {
        return new ReportFiles(
                flags.find(JSON).orElse(null),
                flags.find(HTML).orElse(null),
                flags.find(JUNIT).orElse(null),
                inputs);
    }

    /** Writes the report everywhere, and returns the exit code. */
    static int publish(Report report, ReportFiles files, Terminal terminal) {
        List<String> unwritten = files.write(report);
        PrintWriter person = files.useStandardOutput() ? terminal.err() : terminal.out();
        person.print(Summary.render(report, terminal.colour() && !files.useStandardOutput()));
        person.flush();
        Stream.concat(report.failures().stream(), unwritten.stream())
                .forEach(line -> terminal.err().println("backblast: " + Escape.plain(line)));
        return unwritten.isEmpty() ? report.verdict().exitCode() : Cli.FAILED;
    }
}
