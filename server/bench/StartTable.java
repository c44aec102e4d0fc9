import dev.backblast.server.GameServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Prints how soon the release archive's server listens, beside another build's. The two take turns on one core. */
record StartTable(Program archive, Program other) {
    /** Builds this checkout's archive, and unpacks it under a path with a space, as users do. */
    static Program ofArchive(List<String> jvmFlags) throws Exception {
        System.err.println("cost: building the archive");
        String name = "backblast-" + GameServer.class.getPackage().getImplementationVersion();
        Path zip = Jar.ROOT.resolve("client-bot/target/" + name + ".zip");
        Path folder = Files.createDirectory(ChildProcess.WORK.resolve("the archive"));
        ChildProcess.run(List.of("mvn", "-B", "-q", "-f", Jar.ROOT, "-Dquick", "-Dmaven.test.skip", "package"));
        ChildProcess.run(List.of("unzip", "-q", zip, "-d", folder));
        Path home = folder.resolve(name);
        return new Program(
                home.resolve("lib/backblast-server.jar"),
                home.resolve("bin/backblast"),
                Program.THIS_JDK,
                jvmFlags,
                List.of());
    }

    void print(int rounds) throws Exception {
        double firstRunSeconds = SoloRun.startUp(archive);
        SoloRun.startUp(other);
        double[] ours = new double[rounds];
        double[] others = new double[rounds];
        double[] ratios = new double[rounds];
        for (int round = 0; round < rounds; round++) {
            ours[round] = SoloRun.startUp(archive);
            others[round] = SoloRun.startUp(other);
            ratios[round] = ours[round] / others[round];
        }
        System.out.println("| Start until `listening on` | Median | Range |\n|---|---|---|");
        System.out.printf("| The archive's first run, s | %.2f | |%n", firstRunSeconds);
        row("Its later runs, s", ours);
        row("The other build, s", others);
        row("The archive over the other", ratios);
    }

    private static void row(String label, double[] values) {
        double[] sorted = Arrays.stream(values).sorted().toArray();
        System.out.printf(
                "| %s | %.2f | %.2f to %.2f |%n",
                label, sorted[sorted.length / 2], sorted[0], sorted[sorted.length - 1]);
    }
}
