package dev.backblast.internal.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Loads a page in headless Chromium. A test that asks for it is skipped where there is none. */
public final class Chromium {
    private static final List<String> NAMES = List.of("chromium", "chromium-browser", "google-chrome");
    private static final int PATIENCE_SECONDS = 120;

    /**
     * A page after its scripts have run.
     *
     * @param dom the document, as HTML
     * @param console what the page logged, uncaught errors and refused loads included
     */
    public record Page(String dom, List<String> console) {}

    private final Path program;
    private final Path scratch;

    private Chromium(Path program, Path scratch) {
        this.program = program;
        this.scratch = scratch;
    }

    /** Finds the browser in {@code $CHROMIUM} or on the path. It will keep its files in {@code scratch}. */
    public static Chromium findOrSkip(Path scratch) {
        Stream<Path> onPath = Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv().getOrDefault("PATH", ""))
                .flatMap(folder -> NAMES.stream().map(name -> Path.of(folder, name)));
        Optional<Path> found = Stream.concat(
                        Stream.ofNullable(System.getenv("CHROMIUM")).map(Path::of), onPath)
                .filter(Files::isExecutable)
                .findFirst();
        assumeTrue(found.isPresent(), "no Chromium on the PATH or in $CHROMIUM, so the page is not tested");
        return new Chromium(found.orElseThrow(), scratch);
    }

    /**
     * Loads a page and returns what it became.
     *
     * @param flags more of Chromium's flags, such as {@code --virtual-time-budget=2000} to let timers run
     */
    public Page load(String url, String... flags) throws IOException, InterruptedException {
        Path run = Files.createTempDirectory(scratch, "chromium");
        List<String> command = new ArrayList<>(List.of(
                program.toString(),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--enable-logging=stderr",
                "--user-data-dir=" + run.resolve("profile"),
                "--dump-dom"));
        if (System.getProperty("user.name").equals("root")) {
            command.add("--no-sandbox"); // Chromium refuses to start as root with it.
        }
        command.addAll(List.of(flags));
        command.add(url);
        Process browser = new ProcessBuilder(command)
                .redirectOutput(run.resolve("dom").toFile())
                .redirectError(run.resolve("log").toFile())
                .start();
        try {
            assertThat(browser.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS))
                    .as("Chromium finishes within %d s", PATIENCE_SECONDS)
                    .isTrue();
        } finally {
            browser.descendants().forEach(ProcessHandle::destroyForcibly);
            browser.destroyForcibly();
        }
        String log = new String(Files.readAllBytes(run.resolve("log")), StandardCharsets.UTF_8);
        assertThat(browser.exitValue()).as(log).isZero();
        return new Page(
                Files.readString(run.resolve("dom")),
                log.lines().filter(line -> line.contains(":CONSOLE")).toList());
    }
}
