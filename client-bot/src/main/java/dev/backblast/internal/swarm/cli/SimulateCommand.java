package dev.backblast.internal.swarm.cli;

import dev.backblast.internal.netcode.Key;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.swarm.Target;
import picocli.CommandLine.Command;

@Command(
        name = "simulate",
        description = "Runs a server and bots in virtual time. The same seed always gives the same metrics.",
        footer = {
            "  backblast simulate --link congested --seed 7 --threshold 'shots_ghost==0'",
            "  backblast simulate --link delay=40ms,stall=200ms/2s --behavior gunner --fire-leniency 0ms",
            "  backblast simulate --scenario client-bot/scenarios/mixed.toml --html mixed.html"
        })
final class SimulateCommand extends RunCommand {
    SimulateCommand(Terminal terminal) {
        super(terminal);
    }

    /** Nothing leaves the process, so the key and the protocol id make no difference. */
    @Override
    Target target(Key key, long protocol, LoadedGame game) {
        return ownServer("simulated", game, server -> (bots, seed, progress) -> server.inVirtualTime(seed));
    }
}
