package dev.backblast.internal.swarm.plan;

import dev.backblast.internal.harness.Via;
import dev.backblast.internal.report.Threshold;
import dev.backblast.internal.text.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A load run, with nothing left open.
 *
 * @param name empty when flags alone describe the run
 * @param seed absent when any will do
 */
public record Scenario(
        String name,
        List<Group> groups,
        Stages stages,
        Duration warmup,
        List<Threshold> thresholds,
        boolean builtInThresholds,
        Optional<Long> seed) {

    public static final int MAX_BOTS = 1_000_000;

    /**
     * A place for one bot at a time. A population of n fills the first n seats.
     *
     * @param index among all seats of all shards
     * @param inGroup among its group's seats
     * @param turn spreads each group over the servers, starting each at another
     */
    public record Place(int index, Group group, int inGroup, int turn) {}

    /** Deals the seats out to the groups, so that any population has them in proportion. */
    public List<Place> places(Shard shard) {
        List<Place> places = new ArrayList<>();
        int[] dealt = new int[groups.size()];
        int peak = stages.peak();
        for (int seat = 0; seat < peak; seat++) {
            int next = 0;
            for (int i = 1; i < dealt.length; i++) {
                if (claim(i, dealt[i]) > claim(next, dealt[next])) {
                    next = i;
                }
            }
            if (shard.has(seat)) {
                places.add(new Place(seat, groups.get(next), dealt[next], dealt[next] + next));
            }
            dealt[next]++;
        }
        return places;
    }

    /** Whether any bot comes as a browser does. */
    public boolean usesWeb() {
        return groups.stream().anyMatch(group -> group.via() != Via.UDP);
    }

    public List<String> groupNames() {
        return groups.stream().map(Group::name).toList();
    }

    /** The same groups and thresholds, with one population throughout. */
    public Scenario steady(int bots) {
        return new Scenario(
                name, groups, Stages.steady(bots, stages.duration()), warmup, thresholds, builtInThresholds, seed);
    }

    /** What the shards of one run must agree on, as text. */
    public Map<String, String> describe() {
        Map<String, String> settings = new LinkedHashMap<>();
        seed.ifPresent(value -> settings.put("seed", value.toString()));
        settings.put("population", stages.describe());
        settings.put("warmup", Durations.format(warmup));
        groups.forEach(group -> settings.put("group " + group.name(), group.describe()));
        return settings;
    }

    /** Adams' method, which gives every group a seat before any has two. */
    private double claim(int group, int dealt) {
        return groups.get(group).weight() / (dealt + 1e-9);
    }
}
