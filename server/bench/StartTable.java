import java.util.Arrays;

/** Prints how soon two builds' servers listen. The two take turns on one core. */
record StartTable(Program ours, Program other) {
    void print(int rounds) throws Exception {
        // These bring both jars into the page cache.
        SoloRun.startUp(ours);
        SoloRun.startUp(other);
        double[] ourSeconds = new double[rounds];
        double[] otherSeconds = new double[rounds];
        double[] ratios = new double[rounds];
        for (int round = 0; round < rounds; round++) {
            ourSeconds[round] = SoloRun.startUp(ours);
            otherSeconds[round] = SoloRun.startUp(other);
            ratios[round] = ourSeconds[round] / otherSeconds[round];
        }
        System.out.println("| Start until `listening on` | Median | Range |\n|---|---|---|");
        row("This, s", ourSeconds);
        row("Other, s", otherSeconds);
        row("This over other", ratios);
    }

    private static void row(String label, double[] values) {
        double[] sorted = Arrays.stream(values).sorted().toArray();
        System.out.printf(
                "| %s | %.2f | %.2f to %.2f |%n",
                label, sorted[sorted.length / 2], sorted[0], sorted[sorted.length - 1]);
    }
}
