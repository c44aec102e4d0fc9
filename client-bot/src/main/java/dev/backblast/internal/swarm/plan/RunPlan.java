package dev.backblast.internal.swarm.plan;

import dev.backblast.internal.report.Coverage;
import dev.backblast.internal.report.Results;
import dev.backblast.internal.sim.LoadedGame;

/**
 * What one process is to play.
 *
 * @param joinsPerSecond the most handshakes that it starts
 */
public record RunPlan(Scenario scenario, LoadedGame game, Shard shard, long seed, int joinsPerSecond) {
    public static final int DEFAULT_JOINS_PER_SECOND = 200;

    /** The same groups and thresholds, with one population throughout. */
    public RunPlan steady(int bots) {
        return new RunPlan(scenario.steady(bots), game, shard, seed, joinsPerSecond);
    }

    /** Results with nothing measured yet, which will be able to answer the thresholds. */
    public Results newResults() {
        return new Results(scenario.groupNames(), game.scoreNames(), Coverage.of(scenario.thresholds()));
    }
}
