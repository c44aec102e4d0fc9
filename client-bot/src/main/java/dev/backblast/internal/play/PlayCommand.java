package dev.backblast.internal.play;

import dev.backblast.internal.harness.Harness;
import dev.backblast.internal.server.cli.Cli;
import dev.backblast.internal.server.cli.RunFailure;
import dev.backblast.internal.server.cli.TableCommand;
import dev.backblast.internal.server.launch.Configuration;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Lets a person play until Ctrl-C. */
public final class PlayCommand extends TableCommand {
    private static final long STEP_NANOS = 100_000_000;

    private final Supplier<BooleanSupplier> interruption;

    /** {@code interruption} starts to listen for Ctrl-C, and gives the means to ask whether it has come. */
    public PlayCommand(Supplier<BooleanSupplier> interruption) {
        super(
                "play",
                "Lets you fight the bots in a browser, through a real client, on a link that you can make worse.",
                """
                backblast play
                backblast play --bots 15 --link lte
                backblast play --game-jar docs/example/target/sumo.jar
                backblast play --server 127.0.0.1:40000 --name Ada
                """,
                PlayOptions.ALL);
        this.interruption = interruption;
    }

    @Override
    protected int run(Configuration flags, PrintWriter out) {
        PlayOptions options = new PlayOptions(flags, ThreadLocalRandom.current().nextLong(1L << 62));
        BooleanSupplier interrupted = interruption.get();
        try (Harness harness = options.open();
                Pilot pilot = new Pilot(options.plan(), harness.networks().get(0), harness.tokens(), harness.server());
                Opponents bots =
                        new Opponents(options.plan(), harness.networks().get(1), harness.tokens())) {
            harness.networks().get(0).call(pilot::join);
            try (PlayServer page = new PlayServer(flags.get(PlayOptions.LISTEN), pilot)) {
                out.println("play at " + page.url());
                while (!interrupted.getAsBoolean()) {
                    harness.runUntil(harness.nowNanos() + STEP_NANOS);
                    pilot.room().ifPresent(bots::gatherIn);
                }
            }
            return Cli.OK;
        } catch (IOException | UncheckedIOException e) {
            throw new RunFailure(String.valueOf(e.getMessage()), e);
        }
    }
}
