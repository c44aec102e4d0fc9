import java.util.ArrayList;
import java.util.List;

/** What a process took while it was measured: its share of a core, from 0 to 1, and its peak memory. */
record Usage(double coreShare, double rssMegabytes) {
    /** Measures several processes over the same seconds. */
    static List<Usage> over(int seconds, ChildProcess... processes) throws Exception {
        double[] cpuBefore = new double[processes.length];
        long startNanos = System.nanoTime();
        for (int i = 0; i < processes.length; i++) {
            cpuBefore[i] = processes[i].cpuSeconds();
        }
        Thread.sleep(1000L * seconds);
        double elapsed = (System.nanoTime() - startNanos) / 1e9;
        List<Usage> usages = new ArrayList<>();
        for (int i = 0; i < processes.length; i++) {
            usages.add(
                    new Usage((processes[i].cpuSeconds() - cpuBefore[i]) / elapsed, processes[i].peakRssMegabytes()));
        }
        return usages;
    }

    double microsPerPlayerSecond(int players) {
        return 1e6 * coreShare / players;
    }
}
