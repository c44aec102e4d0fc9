package dev.backblast.internal.report;

import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Where a broken threshold leads.
 *
 * @param moment absent if the report does not hold it, or for a count that came out too low, which has none
 * @param group the threshold's own, or else the worst; absent in a run of one group
 * @param bots the worst few by their values over the whole run, worst first
 */
public record Breach(@Nullable Moment moment, @Nullable String group, Map<String, Double> bots) {
    /** A stretch of the run, around the worst slot of a timeline. */
    public record Moment(double fromSeconds, double toSeconds) {
        @Override
        public String toString() {
            return Numbers.clock(fromSeconds) + " to " + Numbers.clock(toSeconds);
        }
    }

    /** For example, "Worst from 0:20 to 0:24. Group: cable. Bots: cable-3 (412), cable-0 (398)." */
    public String describe() {
        StringJoiner text = new StringJoiner(" ");
        if (moment != null) {
            text.add("Worst from " + moment + ".");
        }
        if (group != null) {
            text.add("Group: " + group + ".");
        }
        if (!bots.isEmpty()) {
            text.add(bots.entrySet().stream()
                    .map(bot -> bot.getKey() + " (" + Numbers.brief(bot.getValue()) + ")")
                    .collect(Collectors.joining(", ", "Bots: ", ".")));
        }
        return text.toString();
    }
}
