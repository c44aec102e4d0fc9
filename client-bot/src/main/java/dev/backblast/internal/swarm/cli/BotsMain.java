package dev.backblast.internal.swarm.cli;

import dev.backblast.internal.server.cli.Cli;
import dev.backblast.internal.udp.UdpRuntime;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;

/** The entry point of {@code backblast-bots.jar}. */
@Command(
        name = "backblast",
        description = "Headless players for a Backblast server. Each command has its own --help.",
        mixinStandardHelpOptions = true,
        versionProvider = Cli.Version.class)
public final class BotsMain {
    private BotsMain() {}

    public static void main(String[] args) {
        UdpRuntime.configureForCommandLine();
        Cli.logWarnings();
        Cli.exit(commandLine(Terminal.ofProcess(), args).execute(args));
    }

    /** Builds only the command that the arguments name, if they name one: picocli takes a while over each. */
    static CommandLine commandLine(Terminal terminal, String... args) {
        Map<String, Supplier<Object>> commands = new LinkedHashMap<>();
        commands.put("swarm", () -> new SwarmCommand(terminal));
        commands.put("simulate", () -> new SimulateCommand(terminal));
        commands.put("merge", () -> new MergeCommand(terminal));
        if (args.length > 0 && commands.containsKey(args[0])) {
            commands.keySet().retainAll(Set.of(args[0]));
        }
        CommandSpec top = CommandSpec.forAnnotatedObject(new BotsMain());
        commands.forEach((name, command) -> top.addSubcommand(name, CommandSpec.forAnnotatedObject(command.get())));
        return Cli.commandLine(top).setOut(terminal.out()).setErr(terminal.err());
    }
}
