package dev.backblast.internal.swarm.cli;

import java.io.PrintWriter;
import java.io.Writer;

/** The bots' commands, for tests in other packages. */
public final class Commands {
    private Commands() {}

    /** Returns the exit code, and prints nothing. */
    public static int run(String... arguments) {
        PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
        return BotsMain.commandLine(new Terminal(nowhere, nowhere, false, false, () -> () -> false))
                .execute(arguments);
    }
}
