package dev.backblast.internal.swarm.cli;

import dev.backblast.internal.report.Merger;
import dev.backblast.internal.report.format.JsonReport;
import dev.backblast.internal.report.format.ReportFiles;
import dev.backblast.internal.server.cli.TableCommand;
import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.server.launch.Parsers;
import dev.backblast.internal.server.launch.Setting;
import dev.backblast.internal.swarm.plan.ScenarioOptions;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;

final class MergeCommand extends TableCommand {
    private static final Setting<Path> REPORTS = Setting.of(
                    "reports", "REPORT", Parsers::file, "What --json wrote, one for each shard.")
            .asOperands();

    private final Terminal terminal;

    MergeCommand(Terminal terminal) {
        super(
                "merge",
                "Joins the JSON reports of a run's shards, and judges the whole by their thresholds and any given"
                        + " here. One whole report can be judged again, or turned into another format.",
                """
                backblast merge shard-*.json --threshold 'rtt_ms.p99<150' --html run.html
                backblast merge run.json --junit run.xml
                """,
                Setting.join(List.of(REPORTS, ScenarioOptions.THRESHOLD), ReportFiles.FLAGS));
        this.terminal = terminal;
    }

    @Override
    protected int run(Configuration flags, PrintWriter out) {
        ReportFiles files = new ReportFiles(flags);
        Merger merger = new Merger();
        flags.all(REPORTS).forEach(input -> merger.add(input.toString(), JsonReport.read(input)));
        return terminal.publish(merger.merge(flags.all(ScenarioOptions.THRESHOLD)), files);
    }
}
