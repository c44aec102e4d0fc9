package dev.backblast.internal.report;

import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * What was run. The JSON report holds these fields by name.
 *
 * @param command {@code swarm} or {@code simulate}
 * @param name the scenario's name, or else the command
 * @param bots the largest population that was asked for, over all shards
 * @param settings all that the shards of one run have in common, as text
 * @param thresholds those that were asked for, whether or not they have been judged
 * @param builtInThresholds whether none was asked for, and the built-in ones were not turned off
 * @param notes what is amiss in the game itself
 * @param shardCount into how many shards the run was split
 * @param shards those that this report covers
 */
public record RunInfo(
        String command,
        String name,
        String game,
        long seed,
        int bots,
        double durationSeconds,
        double warmupSeconds,
        List<GroupInfo> groups,
        Map<String, String> settings,
        List<String> thresholds,
        boolean builtInThresholds,
        List<String> notes,
        int shardCount,
        List<ShardInfo> shards) {

    public RunInfo {
        notes = Objects.requireNonNullElse(notes, List.of()); // Release 1.0 stored none.
    }

    /** A group of bots, in words. */
    public record GroupInfo(String name, String behavior, String uplink, String downlink) {}

    /**
     * One process's part in the run.
     *
     * @param servers the addresses that it dialled, or where its tokens came from
     * @param startedAt with {@code endedAt}, an instant in ISO 8601
     * @param interrupted whether a signal cut it short
     */
    public record ShardInfo(int index, List<String> servers, String startedAt, String endedAt, boolean interrupted) {}

    /** Whether this covers the whole run. Only then are thresholds judged. */
    public boolean complete() {
        return shards.size() == shardCount;
    }

    public boolean interrupted() {
        return shards.stream().anyMatch(ShardInfo::interrupted);
    }

    /** This run, marked as interrupted. */
    public RunInfo cutShort() {
        return with(
                thresholds,
                builtInThresholds,
                shards.stream()
                        .map(shard ->
                                new ShardInfo(shard.index(), shard.servers(), shard.startedAt(), shard.endedAt(), true))
                        .toList());
    }

    RunInfo with(List<String> allThresholds, boolean builtIn, List<ShardInfo> allShards) {
        return new RunInfo(
                command,
                name,
                game,
                seed,
                bots,
                durationSeconds,
                warmupSeconds,
                groups,
                settings,
                allThresholds,
                builtIn,
                notes,
                shardCount,
                allShards);
    }
}
