package dev.backblast.internal.server.cli;

import dev.backblast.internal.udp.UdpRuntime;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** The entry point of {@code backblast-server.jar}. */
public final class ServerMain {
    private ServerMain() {}

    public static void main(String[] args) {
        UdpRuntime.configureForCommandLine();
        System.setProperty("picocli.converters.excludes", ".*"); // Our options are all text.
        Cli.exit(commandLine(System.getenv()).execute(args));
    }

    static CommandLine commandLine(Map<String, String> environment) {
        CommandSpec root = CommandSpec.create().name("backblast");
        new ServerCommand(environment).addTo(root);
        new KeygenCommand().addTo(root);
        new TokenCommand().addTo(root);
        return Cli.commandLine(TableCommand.describe(root, "An authoritative game server.", """
                backblast server
                backblast server --help
                """));
    }
}
