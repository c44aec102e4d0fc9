package dev.backblast.internal.swarm.cli;

import dev.backblast.internal.report.format.JsonReport;
import dev.backblast.internal.report.format.ReportFiles;
import dev.backblast.internal.report.run.Merger;
import dev.backblast.internal.report.run.Threshold;
import dev.backblast.internal.server.cli.Cli;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "merge",
        description = "Joins the JSON reports of a run's shards, and judges the whole by their thresholds and any given"
                + " here. One whole report can be judged again, or turned into another format.",
        mixinStandardHelpOptions = true,
        versionProvider = Cli.Version.class,
        sortOptions = false,
        abbreviateSynopsis = true,
        footerHeading = "%nExamples:%n",
        footer = {
            "  backblast merge shard-*.json --threshold 'rtt_ms.p99<150' --html run.html",
            "  backblast merge run.json --junit run.xml"
        })
final class MergeCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(arity = "1..*", paramLabel = "REPORT", description = "What --json wrote, one for each shard.")
    private List<Path> inputs = new ArrayList<>();

    @Mixin
    private ReportOptions reports = new ReportOptions();

    MergeCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        List<Threshold> thresholds = reports.thresholds();
        ReportFiles files = reports.files(inputs);
        Merger merger = new Merger();
        inputs.forEach(input -> merger.add(input.toString(), JsonReport.read(input)));
        return ReportOptions.publish(merger.merge(thresholds), files, terminal);
    }
}
