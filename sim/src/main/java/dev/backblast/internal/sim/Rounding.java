package dev.backblast.internal.sim;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Collects the values of a game that whole ticks and whole units change by enough to be felt. */
final class Rounding {
    private static final double TOLERANCE = 0.05;
    private static final int MAX_WARNINGS = 100;

    private final int tickRate;
    private final Set<String> warnings = new LinkedHashSet<>();

    Rounding(int tickRate) {
        this.tickRate = tickRate;
    }

    synchronized void note(String what, double asked, double effective) {
        if (Math.abs(effective - asked) > TOLERANCE * Math.abs(asked) && warnings.size() < MAX_WARNINGS) {
            warnings.add("At " + tickRate + " ticks a second, " + what + " is rounded from " + brief(asked) + " to "
                    + brief(effective) + ".");
        }
    }

    synchronized List<String> warnings() {
        return List.copyOf(warnings);
    }

    private static String brief(double value) {
        return Double.isFinite(value)
                ? new BigDecimal(value, new MathContext(3)).stripTrailingZeros().toPlainString()
                : String.valueOf(value);
    }
}
