import dev.backblast.internal.server.replay.RecordingFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Prints what recording costs a server in rooms of 16: the CPU of all its threads, and the size of its files. */
record RecordingCost(Program server, int players, Schedule schedule) {
    void print(int rounds) throws Exception {
        Path folder = Files.createTempDirectory(ChildProcess.WORK, "recordings");
        Program recording = server.with("--record", folder.toString());
        new PairedTable(Jar.SERVER, recording, server, Optional.empty(), Workload.of("Recorded", players), schedule)
                .print(rounds);

        List<Path> files;
        try (Stream<Path> listed = Files.list(folder)) {
            files = listed.toList();
        }
        double kilobytes = 0;
        double minutes = 0;
        for (Path path : files) {
            try (RecordingFile file = RecordingFile.open(path)) {
                kilobytes += Files.size(path) / 1e3;
                minutes += file.span().length() / 60.0 / file.tickRate();
            }
        }
        System.out.printf(
                "This side recorded %d rooms, at %.0f KB a minute each.%n", files.size(), kilobytes / minutes);
    }
}
