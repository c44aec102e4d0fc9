package dev.backblast.internal.report.format;

import dev.backblast.internal.report.Report;
import dev.backblast.internal.server.launch.TextFiles;
import dev.backblast.internal.server.launch.WholeFiles;
import dev.backblast.internal.text.UsageException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The files that a run will write. Each path is tried when it is named, so that a bad one costs no run. */
public final class ReportFiles {
    private final Map<Path, Function<Report, String>> renderers = new LinkedHashMap<>();
    private final Set<Path> taken = new HashSet<>();

    /**
     * Checks the paths, leaving any file that is there as it is.
     *
     * @param inputs files that the command reads, and so must not overwrite
     */
    public ReportFiles(@Nullable Path json, @Nullable Path html, @Nullable Path junit, List<Path> inputs) {
        inputs.forEach(input -> taken.add(input.toAbsolutePath().normalize()));
        add("--json", json, JsonReport::render);
        add("--html", html, HtmlReport::render);
        add("--junit", junit, JUnitReport::render);
    }

    /** Writes all that it can, and returns a line for each file that it could not. */
    public List<String> write(Report report) {
        List<String> problems = new ArrayList<>();
        renderers.forEach((file, renderer) -> {
            try {
                WholeFiles.write(file, out -> out.write(renderer.apply(report).getBytes(StandardCharsets.UTF_8)));
            } catch (IOException e) {
                problems.add("cannot write " + file + ": " + TextFiles.reason(e));
            }
        });
        return problems;
    }

    private void add(String flag, @Nullable Path file, Function<Report, String> renderer) {
        if (file == null) {
            return;
        }
        if (!taken.add(file.toAbsolutePath().normalize())) {
            throw new UsageException(flag + " " + file + " would overwrite another file of this command");
        }
        WholeFiles.requireWritable(flag, file);
        renderers.put(file, renderer);
    }
}
