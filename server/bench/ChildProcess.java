import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A process that the benchmark started, with its output in a file. It ends when closed, or when the benchmark does. */
class ChildProcess implements AutoCloseable {
    static final Path WORK = Path.of(System.getProperty("work"));

    static {
        Runtime.getRuntime()
                .addShutdownHook(new Thread(
                        () -> ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly)));
    }

    private final Path log = Files.createTempFile(WORK, "process", ".log");
    private final Process process;

    ChildProcess(List<?> command) throws IOException {
        process = new ProcessBuilder(command.stream().map(String::valueOf).toList())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
    }

    /** Runs a command that must succeed, and returns its output. */
    static String run(List<?> command) throws Exception {
        try (ChildProcess child = new ChildProcess(command)) {
            if (child.awaitExit() != 0) {
                throw new IOException(command.get(0) + " failed: " + child.output());
            }
            return child.output();
        }
    }

    /** The first group of the first match. */
    static String find(String text, String regex) throws IOException {
        Matcher match = Pattern.compile(regex).matcher(text);
        if (!match.find()) {
            throw new IOException("expected /" + regex + "/ in: " + text.strip());
        }
        return match.group(1);
    }

    String output() throws IOException {
        return Files.readString(log);
    }

    /** Waits for a line that ends in a match, and returns the match's first group. */
    String awaitOutput(String regex) throws Exception {
        Pattern line = Pattern.compile(regex + "\n");
        for (int wait = 0; wait < 6000 && isAlive() && !line.matcher(output()).find(); wait++) {
            Thread.sleep(5);
        }
        return find(output(), regex);
    }

    int awaitExit() throws Exception {
        if (!process.waitFor(5, TimeUnit.MINUTES)) {
            throw new IOException("a process did not end: " + output());
        }
        return process.exitValue();
    }

    boolean isAlive() {
        return process.isAlive();
    }

    double cpuSeconds() throws IOException {
        if (!isAlive()) {
            throw new IOException("a process ended while it was measured: " + output());
        }
        return process.info().totalCpuDuration().orElseThrow().toNanos() / 1e9;
    }

    double peakRssMegabytes() throws IOException {
        String status = Files.readString(Path.of("/proc/" + process.pid() + "/status"));
        return Double.parseDouble(find(status, "VmHWM:\\s*(\\d+)")) / 1024;
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
