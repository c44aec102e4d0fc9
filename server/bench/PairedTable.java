import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;

/** Prints rounds of paired runs. The sides swap places in each round, so that neither gains by starting first. */
record PairedTable(
        Jar compared, Program ours, Program other, Optional<Program> othersSwarm, Workload load, Schedule schedule) {
    void print(int rounds) throws Exception {
        System.out.printf(
                "| Round | This, µs per %s-second | Other | This over other | This, RSS MB | Other | Their core"
                        + " | Swarm missed | Drops and ghosts |%n%s|%n",
                compared == Jar.SERVER ? "player" : "bot", "|---".repeat(9));
        DoubleSummaryStatistics logRatios = new DoubleSummaryStatistics();
        for (int round = 1; round <= rounds; round++) {
            PairedRun run = round % 2 == 1 ? run(false) : run(true).swapped();
            double ratio = run.first().coreShare() / run.second().coreShare();
            double coreShare = run.first().coreShare() + run.second().coreShare();
            if (coreShare > 0.95) {
                System.err.println("cost: the core was full, which hides any difference; use fewer --players");
            }
            logRatios.accept(Math.log(ratio));
            System.out.printf(
                    "| %d | %.0f | %.0f | %.3f | %.0f | %.0f | %.0f%% | %.2f%% | %.0f |%n",
                    round,
                    run.first().microsPerPlayerSecond(load.players()),
                    run.second().microsPerPlayerSecond(load.players()),
                    ratio,
                    run.first().rssMegabytes(),
                    run.second().rssMegabytes(),
                    100 * coreShare,
                    run.missedPercent(),
                    run.dropsAndGhosts());
        }
        // In a geometric mean, an advantage that belongs to one place cancels out over each two rounds.
        System.out.printf(
                "%nWith %d players each, this side took %.3f times the other's CPU (from %.3f to %.3f).%n",
                load.players(),
                Math.exp(logRatios.getAverage()),
                Math.exp(logRatios.getMin()),
                Math.exp(logRatios.getMax()));
    }

    private PairedRun run(boolean otherFirst) throws Exception {
        Program first = otherFirst ? other : ours;
        Program second = otherFirst ? ours : other;
        if (compared == Jar.BOTS) {
            return PairedRun.ofSwarms(first, second, load, schedule);
        }
        Program ourSwarm = Program.of(Jar.BOTS.ofCheckout());
        List<Program> swarms = othersSwarm
                .map(theirs -> otherFirst ? List.of(theirs, ourSwarm) : List.of(ourSwarm, theirs))
                .orElse(List.of(ourSwarm));
        return PairedRun.ofServers(first, second, swarms, load, schedule);
    }
}
