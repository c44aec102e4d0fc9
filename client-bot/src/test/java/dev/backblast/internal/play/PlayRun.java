package dev.backblast.internal.play;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.internal.server.cli.Cli;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import picocli.CommandLine;

/** The {@code play} command, on a thread of its own until it is closed as if by Ctrl-C. */
final class PlayRun implements AutoCloseable {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();
    private final AtomicBoolean interrupted = new AtomicBoolean();
    private final CompletableFuture<Integer> exitCode;

    /** Returns once the command is ready, or has ended. */
    PlayRun(String... flags) {
        String[] args = Stream.concat(Stream.of("play"), Stream.of(flags)).toArray(String[]::new);
        CommandLine command = Cli.commandLine("", "", new PlayCommand(() -> interrupted::get))
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true));
        exitCode = CompletableFuture.supplyAsync(() -> command.execute(args), task -> new Thread(task).start());
        await("play is ready", () -> exitCode.isDone() || out().endsWith("\n"));
    }

    static void await(String what, BooleanSupplier condition) {
        long endNanos = System.nanoTime() + Duration.ofMinutes(2).toNanos();
        while (!condition.getAsBoolean()) {
            assertThat(endNanos - System.nanoTime())
                    .as("time left until " + what)
                    .isPositive();
            LockSupport.parkNanos(5_000_000);
        }
    }

    String out() {
        return out.toString();
    }

    String err() {
        return err.toString();
    }

    String url() {
        assertThat(out()).as(err()).startsWith("play at ");
        return out().strip().substring("play at ".length());
    }

    int stop() {
        interrupted.set(true);
        return exitCode.orTimeout(2, TimeUnit.MINUTES).join();
    }

    @Override
    public void close() {
        stop();
    }
}
