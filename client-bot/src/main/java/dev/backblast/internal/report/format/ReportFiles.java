package dev.backblast.internal.report.format;

import dev.backblast.internal.report.Report;
import dev.backblast.internal.server.launch.WholeFiles;
import dev.backblast.internal.text.UsageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The files that a run will write. Each path is tried when it is named, so that a bad one costs no run. */
public final class ReportFiles {
    private final Map<Path, Function<Report, String>> renderers = new LinkedHashMap<>();
    private final List<Path> taken;

    /**
     * Checks the paths, leaving any file that is there as it is.
     *
     * @param inputs files that the command reads, and so must not overwrite
     */
    public ReportFiles(@Nullable Path json, @Nullable Path html, @Nullable Path junit, List<Path> inputs) {
        taken = new ArrayList<>(inputs);
        add("--json", json, JsonReport::render);
        add("--html", html, HtmlReport::render);
        add("--junit", junit, JUnitReport::render);
    }

    /** Whether a report goes to standard output, which a summary there would spoil. */
    public boolean useStandardOutput() {
        return renderers.containsKey(Path.of("/dev/stdout")) || renderers.containsKey(Path.of("/dev/fd/1"));
    }

    /** Writes all that it can, and returns a line for each file that it could not. */
    public List<String> write(Report report) {
        List<String> problems = new ArrayList<>();
        renderers.forEach((file, renderer) -> {
            try {
                WholeFiles.write(file, out -> out.write(renderer.apply(report).getBytes(StandardCharsets.UTF_8)));
            } catch (UncheckedIOException e) {
                problems.add(e.getMessage());
            }
        });
        return problems;
    }

    private void add(String flag, @Nullable Path file, Function<Report, String> renderer) {
        if (file == null) {
            return;
        }
        if (taken.stream().anyMatch(other -> isSame(file, other))) {
            throw new UsageException(flag + " " + file + " would overwrite another file of this command");
        }
        WholeFiles.requireWritable(flag, file);
        taken.add(file);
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
