package dev.backblast.internal.swarm.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The releases' reports and scenarios, against what those releases made of them. */
class StoredReportsTest {
    private static final Path FIXTURES = Path.of("../server/src/test/fixtures");

    @TempDir
    Path folder;

    /** Sumo has neither hits nor kills, but its stored reports do. */
    @ParameterizedTest
    @CsvSource({
        "1.0, shard-0 shard-1, merged",
        "1.0, merged, merged",
        "1.0, sumo, sumo",
        "1.0, limit, limit",
        "1.1, shard-0 shard-1, merged",
        "1.1, merged, merged",
        "1.1, sumo, sumo",
        "1.1, limit, limit"
    })
    void reportsMergeToEveryValueThatTheirReleaseGave(String release, String inputs, String expected)
            throws IOException {
        List<String> command = new ArrayList<>(List.of("merge"));
        for (String input : inputs.split(" ", -1)) {
            command.add(unpack(release, input).toString());
        }
        Map<String, String> released = values(unpack(release, expected));
        // Warnings are prose, which is worked out afresh.
        released.keySet().removeIf(path -> path.startsWith(".warnings"));

        assertThat(missing(released, run(command))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"1.0", "1.1"})
    void aScenarioPlansTheSameRunAndItsReportHasEveryField(String release) throws IOException {
        Map<String, String> released = values(unpack(release, "merged"));
        List<String> command =
                new ArrayList<>(List.of("simulate", "--scenario=" + FIXTURES.resolve(release + "/scenario.toml")));
        if (release.equals("1.1")) {
            command.add("--mode=small=" + FIXTURES.resolve("1.0/arena.toml"));
        }

        Map<String, String> today = run(command);

        assertThat(fields(today)).containsAll(fields(released));
        released.keySet().removeIf(path -> !path.startsWith(".run.") || path.startsWith(".run.shard"));
        assertThat(missing(released, today)).isEmpty();
    }

    private Map<String, String> run(List<String> command) throws IOException {
        Path report = folder.resolve("today.json");
        command.add("--json=" + report);
        StringWriter said = new StringWriter();
        Terminal terminal = new Terminal(new PrintWriter(said), new PrintWriter(said), false, false, () -> () -> false);
        int exitCode = BotsMain.commandLine(terminal).execute(command.toArray(String[]::new));
        assertThat(exitCode).as(said.toString()).isZero();
        return values(report);
    }

    private Path unpack(String release, String name) throws IOException {
        Path file = folder.resolve(name + ".json");
        try (InputStream in =
                new GZIPInputStream(Files.newInputStream(FIXTURES.resolve(release + "/" + name + ".json.gz")))) {
            Files.copy(in, file, StandardCopyOption.REPLACE_EXISTING);
        }
        return file;
    }

    private static List<String> missing(Map<String, String> released, Map<String, String> today) {
        return released.keySet().stream()
                .filter(path -> !released.get(path).equals(today.get(path)))
                .map(path -> path + " was " + released.get(path) + " and is " + today.get(path))
                .toList();
    }

    /** The names of a report's fields. Whether there is a correction or a warning depends on the play. */
    private static Set<String> fields(Map<String, String> values) {
        return values.keySet().stream()
                .map(path -> path.replaceAll("\\[\\d+]", "[]"))
                .filter(path -> !path.matches("\\.(raw|correction|warnings)\\b.*"))
                .collect(Collectors.toSet());
    }

    /** Every value of a report, by a path such as {@code .thresholds[0].passed}. */
    private static Map<String, String> values(Path report) throws IOException {
        Map<String, String> values = new TreeMap<>();
        collect("", JsonParser.parseString(Files.readString(report)), values);
        return values;
    }

    private static void collect(String path, JsonElement json, Map<String, String> values) {
        if (json instanceof JsonObject object) {
            object.asMap().forEach((name, value) -> collect(path + "." + name, value, values));
        } else if (json instanceof JsonArray array) {
            for (int i = 0; i < array.size(); i++) {
                collect(path + "[" + i + "]", array.get(i), values);
            }
        } else {
            // 3 and 3.0 are the same figure.
            boolean isNumber = json instanceof JsonPrimitive value && value.isNumber();
            values.put(
                    path, isNumber ? json.getAsBigDecimal().stripTrailingZeros().toPlainString() : json.toString());
        }
    }
}
