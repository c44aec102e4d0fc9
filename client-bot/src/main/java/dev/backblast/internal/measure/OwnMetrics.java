package dev.backblast.internal.measure;

import java.util.List;

/** The counters and distributions that a game's bots declare. */
public record OwnMetrics(List<String> counters, List<String> distributions) {
    public static final OwnMetrics NONE = new OwnMetrics(List.of(), List.of());

    /** Makes measurements list them, even with no samples. */
    public void declareIn(Measurements measurements) {
        counters.forEach(name -> measurements.scored(name, 0));
        distributions.forEach(measurements::own);
    }
}
