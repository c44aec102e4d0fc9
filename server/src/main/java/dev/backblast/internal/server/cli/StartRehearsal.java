package dev.backblast.internal.server.cli;

import dev.backblast.internal.udp.UdpRuntime;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * Starts a server on loopback and exits once it listens, so that the launcher can note which classes a start loads. It
 * reads a config file and opens the admin port, as a deployed server does, and ignores the user's variables.
 */
final class StartRehearsal {
    private static final String CONFIG = """
            bind = "127.0.0.1:0"
            admin = "127.0.0.1:0"
            drain_timeout = "30s"
            tick_rate = 60
            """;

    private StartRehearsal() {}

    /** Takes a folder to write in. */
    public static void main(String[] args) throws IOException {
        UdpRuntime.configureForCommandLine();
        Path config = Files.writeString(Path.of(args[0], "server.toml"), CONFIG);
        PrintWriter exitOnFirstLine = new PrintWriter(Writer.nullWriter()) {
            @Override
            public void println(String line) {
                Cli.exit(Cli.OK);
            }
        };
        ServerMain.commandLine(Map.of()).setOut(exitOnFirstLine).execute("server", "--config", config.toString());
        Cli.exit(Cli.FAILED);
    }
}
