package dev.backblast.internal.swarm.cli;

import dev.backblast.internal.connection.Key;
import dev.backblast.internal.harness.Harness;
import dev.backblast.internal.harness.Via;
import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.swarm.Progress;
import dev.backblast.internal.swarm.Target;
import dev.backblast.internal.swarm.plan.GroupOptions;
import dev.backblast.internal.swarm.plan.RunPlan;
import dev.backblast.internal.text.UsageException;
import java.util.List;

final class SimulateCommand extends RunCommand {
    SimulateCommand(Terminal terminal) {
        super(
                "simulate",
                "Runs a server and bots in virtual time. The same seed always gives the same metrics.",
                """
                backblast simulate --link congested --seed 7 --threshold 'shots_ghost==0'
                backblast simulate --link delay=40ms,stall=200ms/2s --behavior gunner --fire-leniency 0ms
                backblast simulate --scenario client-bot/scenarios/mixed.toml --html mixed.html
                backblast simulate --link wifi --duration 1m --record match.bbrec
                """,
                List.of(),
                terminal);
    }

    /** Nothing leaves the process, so the key and the protocol id make no difference. */
    @Override
    Target target(Configuration flags, Key key, RunPlan plan, Progress progress, RunRecording recording) {
        if (flags.get(GroupOptions.VIA) != Via.UDP) {
            throw new UsageException("--via needs real sockets, so give it to 'backblast swarm'");
        } else if (plan.scenario().usesWeb()) {
            progress.say("virtual time has no WebTransport or WebSocket, so every group plays as over UDP");
        }
        return ownServer("simulated", flags, plan.game(), setup -> recording.open(setup, false, Harness::virtual));
    }
}
