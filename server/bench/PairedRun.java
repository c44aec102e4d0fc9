import java.util.List;

/**
 * Measures two programs at once on one core, each with the same workload, so that the machine's noise hits both alike.
 * This checkout's other jar serves both from the other core.
 */
record PairedRun(Usage first, Usage second, double missedPercent, double dropsAndGhosts) {
    /**
     * Two servers share the bots of one swarm, which evens out their loads better than a swarm for each. Given two
     * swarms, each server has its own, as it needs when they differ in their wire versions.
     */
    static PairedRun ofServers(Program first, Program second, List<Program> swarms, Workload load, Schedule schedule)
            throws Exception {
        boolean shared = swarms.size() == 1;
        try (ServerProcess a = new ServerProcess(first, load);
                ServerProcess b = new ServerProcess(second, load);
                SwarmProcess onA =
                        SwarmProcess.start(swarms.get(0), load, schedule, shared ? List.of(a, b) : List.of(a));
                SwarmProcess onB = shared ? onA : SwarmProcess.start(swarms.get(1), load, schedule, List.of(b))) {
            a.awaitPlayers(load.players(), onA);
            b.awaitPlayers(load.players(), onB);
            return measure(schedule, a, b, shared ? List.of(onA) : List.of(onA, onB));
        }
    }

    /** Two swarms play on one server, where their bots share rooms and so are sent the same. */
    static PairedRun ofSwarms(Program first, Program second, Workload load, Schedule schedule) throws Exception {
        Workload both = Workload.of(load.name(), 2 * load.players());
        try (ServerProcess server = new ServerProcess(Program.of(Jar.SERVER.ofCheckout()), both);
                SwarmProcess a = SwarmProcess.start(first, load, schedule, List.of(server));
                SwarmProcess b = SwarmProcess.start(second, load, schedule, List.of(server))) {
            server.awaitPlayers(both.players(), a, b);
            return measure(schedule, a, b, List.of(a, b));
        }
    }

    PairedRun swapped() {
        return new PairedRun(second, first, missedPercent, dropsAndGhosts);
    }

    private static PairedRun measure(Schedule schedule, ChildProcess a, ChildProcess b, List<SwarmProcess> swarms)
            throws Exception {
        Thread.sleep(1000L * schedule.warmUpSeconds());
        List<Usage> usages = Usage.over(schedule.measuredSeconds(), a, b);
        double missedPercent = 0;
        double dropsAndGhosts = 0;
        for (SwarmProcess swarm : swarms) {
            SwarmProcess.Report report = swarm.awaitReport();
            missedPercent = Math.max(missedPercent, report.missedPercent());
            dropsAndGhosts += report.dropsAndGhosts();
        }
        return new PairedRun(usages.get(0), usages.get(1), missedPercent, dropsAndGhosts);
    }
}
