package dev.backblast.internal.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The outcome of a search for the largest population that holds.
 *
 * @param largestHeld zero when none held
 * @param limitedBy {@code thresholds}, {@code failures}, {@code generator}, or {@code nothing} if the search ended first
 * @param steps in the order in which they ran
 */
public record Limit(int largestHeld, String limitedBy, List<Step> steps) {
    /** Missing this share of its ticks, the generator did not offer the load, whatever the thresholds say. */
    private static final double NOT_OFFERED_PCT = 5;

    /**
     * One population that was tried.
     *
     * @param reasons why it did not hold
     */
    public record Step(int bots, boolean held, String limitedBy, List<String> reasons) {
        public static Step of(Report report) {
            List<String> reasons = new ArrayList<>(report.failures());
            report.broken().forEach(check -> reasons.add(check.threshold() + ": " + check.measured()));
            double missedPct = report.timing().get("generator_missed_pct");
            String limitedBy = report.failures().isEmpty() ? "thresholds" : "failures";
            limitedBy = report.results().generatorFailed() ? "generator" : limitedBy;
            if (missedPct >= NOT_OFFERED_PCT || (report.generatorOverloaded() && !reasons.isEmpty())) {
                reasons.add(0, "the generator missed " + Numbers.brief(missedPct) + "% of its ticks");
                limitedBy = "generator";
            }
            return new Step(report.run().bots(), reasons.isEmpty(), reasons.isEmpty() ? "nothing" : limitedBy, reasons);
        }
    }

    public static Limit of(List<Step> steps) {
        int largestHeld =
                steps.stream().filter(Step::held).mapToInt(Step::bots).max().orElse(0);
        String limitedBy = steps.stream()
                .filter(step -> !step.held())
                .min(Comparator.comparingInt(Step::bots))
                .map(Step::limitedBy)
                .orElse("nothing");
        return new Limit(largestHeld, limitedBy, List.copyOf(steps));
    }

    /** The result, as a sentence. */
    public String describe() {
        String held =
                largestHeld == 0 ? "No population held" : "Largest population that held: " + largestHeld + " bots";
        String where = largestHeld == 0 ? ". Even at the smallest, " : ". Beyond that, ";
        return held
                + switch (limitedBy) {
                    case "generator" -> ". The generator was the limit, so the server may hold more.";
                    case "failures" -> where + "bots were refused or dropped, or the game's code threw.";
                    case "thresholds" -> where + "thresholds broke.";
                    default -> ". The search ended before anything broke.";
                };
    }
}
