package dev.backblast.internal.server.cli;

import java.util.Map;
import picocli.CommandLine;

/** The entry point of {@code backblast-server.jar}. */
public final class ServerMain {
    private ServerMain() {}

    public static void main(String[] args) {
        Cli.runAndExit(() -> commandLine(System.getenv()), args);
    }

    static CommandLine commandLine(Map<String, String> environment) {
        return Cli.commandLine(
                "An authoritative game server.",
                """
                backblast server
                backblast server --help
                """,
                new ServerCommand(environment),
                new KeygenCommand(),
                new TokenCommand(),
                new ReplayCommand());
    }
}
