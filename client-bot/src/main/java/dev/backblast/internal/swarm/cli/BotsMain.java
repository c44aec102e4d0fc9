package dev.backblast.internal.swarm.cli;

import dev.backblast.internal.play.PlayCommand;
import dev.backblast.internal.server.cli.Cli;
import dev.backblast.internal.server.cli.ReplayCommand;
import dev.backblast.internal.starter.NewCommand;
import picocli.CommandLine;

/** The entry point of {@code backblast-bots.jar}. */
public final class BotsMain {
    private BotsMain() {}

    public static void main(String[] args) {
        Cli.runAndExit(() -> commandLine(Terminal.ofProcess()), args);
    }

    static CommandLine commandLine(Terminal terminal) {
        return Cli.commandLine(
                        "Headless players for a Backblast server. Each command has its own --help.",
                        """
                backblast play
                backblast swarm --bots 32 --link lte
                backblast simulate --help
                """,
                        new PlayCommand(terminal.interruption()),
                        new SwarmCommand(terminal),
                        new SimulateCommand(terminal),
                        new MergeCommand(terminal),
                        new ReplayCommand(),
                        new NewCommand())
                .setOut(terminal.out())
                .setErr(terminal.err());
    }
}
