package dev.backblast.internal.report.format;

import dev.backblast.internal.report.Report;
import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.server.launch.Setting;
import dev.backblast.internal.server.launch.WholeFiles;
import dev.backblast.internal.text.UsageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** The files that a run will write. Each path is tried when it is named, so that a bad one costs no run. */
public final class ReportFiles {
    static final Setting<Path> JSON = Setting.file("json", "Write the report as JSON.");
    static final Setting<Path> HTML = Setting.file("html", "Write the report as one page with charts.");
    static final Setting<Path> JUNIT = Setting.file("junit", "Write the thresholds as JUnit XML.");

    public static final List<Setting<?>> FLAGS = List.of(JSON, HTML, JUNIT);

    private final Map<Path, Function<Report, String>> renderers = new LinkedHashMap<>();

    /** Checks the paths, none of which another flag may name too. It leaves any file that is there as it is. */
    public ReportFiles(Configuration flags) {
        add(flags, JSON, JsonReport::render);
        add(flags, HTML, HtmlReport::render);
        add(flags, JUNIT, JUnitReport::render);
    }

    /** Whether a report goes to standard output, which a summary there would spoil. */
    public boolean useStandardOutput() {
        return renderers.containsKey(Path.of("/dev/stdout")) || renderers.containsKey(Path.of("/dev/fd/1"));
    }

    /** Writes every file that can be written. One that cannot fails the run, and the others then say so too. */
    public void write(Report report) {
        List<Path> written = new ArrayList<>();
        // What goes to a pipe cannot be taken back, so that comes last.
        for (Path file : renderers.keySet().stream()
                .sorted(Comparator.comparing(WholeFiles::isStream))
                .toList()) {
            if (!write(file, report)) {
                written.forEach(earlier -> write(earlier, report));
            } else if (!WholeFiles.isStream(file)) {
                written.add(file);
            }
        }
    }

    private boolean write(Path file, Report report) {
        try {
            String text = Objects.requireNonNull(renderers.get(file)).apply(report);
            WholeFiles.write(file, out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
            return true;
        } catch (UncheckedIOException e) {
            report.results().failOutput(String.valueOf(e.getMessage()));
            return false;
        }
    }

    private void add(Configuration flags, Setting<Path> setting, Function<Report, String> renderer) {
        Path file = flags.find(setting).orElse(null);
        if (file == null) {
            return;
        }
        if (flags.files().stream().filter(other -> isSame(file, other)).count() > 1) {
            throw new UsageException(setting.flag() + " " + file + " would overwrite another file of this command");
        }
        WholeFiles.requireWritable(setting.flag(), file);
        renderers.merge(file, renderer, (first, next) -> report -> first.apply(report) + next.apply(report));
    }

    /** Links are seen through. Several reports may go to one device, such as /dev/null. */
    private static boolean isSame(Path file, Path other) {
        try {
            return Files.exists(file)
                    ? Files.isRegularFile(file) && Files.isSameFile(file, other)
                    : file.toAbsolutePath()
                            .normalize()
                            .equals(other.toAbsolutePath().normalize());
        } catch (IOException otherIsNotThere) {
            return false;
        }
    }
}
