package dev.backblast.internal.web;

import dev.backblast.internal.server.cli.Cli;
import picocli.CommandLine;

/** The entry point of {@code backblast-web.jar}. */
public final class WebMain {
    private WebMain() {}

    public static void main(String[] args) {
        Cli.runAndExit(WebMain::commandLine, args);
    }

    static CommandLine commandLine() {
        return Cli.commandLine(
                "Compiles a Backblast game for browsers.", "backblast web --out site\n", new WebCommand());
    }
}
