package dev.backblast.internal.swarm.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.backblast.internal.server.record.Mark;
import dev.backblast.internal.server.replay.Decoded;
import dev.backblast.internal.server.replay.RecordingFile;
import dev.backblast.play.Atlas;
import dev.backblast.server.GameServer;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Recording and replaying as a user types them. */
class RecordingCommandsTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @TempDir
    Path folder;

    @Test
    void recordingChangesNoMetricLosesNoTickAndGivesTheSameFileEachTime() throws IOException {
        String run = "simulate --bots 6 --room-size 4 --duration 20s --link congested --churn 8s --seed 7";
        assertThat(run(run)).isZero();
        String summary = out.toString();
        assertThat(run(run + " --record @a")).isZero();
        assertThat(out.toString()).isEqualTo(summary);
        assertThat(run(run + " --record @b")).isZero();

        assertThat(folder.resolve("a")).hasSameBinaryContentAs(folder.resolve("b"));
        Decoded decoded = new Decoded(folder.resolve("a"));
        NavigableMap<Long, Decoded.Frame> frames = decoded.frames(0);
        assertThat(frames).hasSizeGreaterThan(1200).hasSize((int) (frames.lastKey() - frames.firstKey() + 1));
        assertThat(decoded.tracks()).hasSizeGreaterThan(5);
        assertThat(decoded.cutShort()).isFalse();
    }

    /**
     * Two bots are filmed. A fast weapon loses several shots to one gap, and the longest outage drops all six bots, with
     * shots unanswered.
     */
    @ParameterizedTest
    @CsvSource({"1200ms, 1s", "3s, 200ms", "12s, 1s"})
    void aRecordingHasAsManyGhostShotsAsItsReport(String outage, String cooldown) throws IOException {
        Files.writeString(folder.resolve("arena.toml"), "launcher.cooldown = '" + cooldown + "'");
        run("simulate --bots 6 --behavior gunner --duration 20s --seed 3 --game-config @arena.toml --rejoin-grace 1m"
                + " --record @a --record-bots 2 --json @r.json --link delay=20ms,outage=" + outage + "@4s");
        JsonObject report = JsonParser.parseString(Files.readString(folder.resolve("r.json")))
                .getAsJsonObject();

        assertThat(new Decoded(folder.resolve("a")).marks(Mark.Type.GHOST_SHOT))
                .isNotEmpty()
                .hasSize(report.getAsJsonObject("metrics").get("shots_ghost").getAsInt());
    }

    /** An outage counts from the start of the run, as the report's times do. */
    @ParameterizedTest
    @CsvSource({"bots = 40", "stage = [{bots = 1; ramp = \"8s\"; hold = \"4s\"}]"})
    void aRecordingKeepsTheReportsClockHoweverItsBotsCome(String bots) throws IOException {
        Files.writeString(folder.resolve("s.toml"), bots.replace(';', ','));
        run("simulate --scenario @s.toml --duration 12s --seed 1 --record @a --link delay=150ms,outage=500ms@10s");

        try (RecordingFile file = RecordingFile.open(folder.resolve("a"))) {
            assertThat(Math.abs(file.originTick() - file.span().first())).isGreaterThan(20);
            assertThat(new Decoded(folder.resolve("a")).marks(Mark.Type.STARVED))
                    .map(mark -> (mark.tick() - file.originTick()) / 60.0)
                    .filteredOn(seconds -> seconds > 9)
                    .isNotEmpty()
                    .allMatch(seconds -> seconds > 10.1 && seconds < 10.8);
        }
    }

    /** The budget is 300 KB, but a bound that wide would not notice if a stage of the packing were lost. */
    @Test
    void aRoomOf16TakesUnder160KilobytesAMinute() throws IOException {
        assertThat(run("simulate --bots 16 --duration 1m --link lte --seed 1 --record @a --record-bots 0"))
                .isZero();

        assertThat(new Decoded(folder.resolve("a")).tracks()).containsExactly(0);
        assertThat(Files.size(folder.resolve("a"))).isLessThan(160_000);
    }

    @Test
    void aSwarmRecordsItsEmbeddedServerAndItsBots() throws IOException {
        assertThat(run("swarm --bots 3 --duration 1s --threads 2 --record @a --record-bots 2"))
                .isZero();

        Decoded decoded = new Decoded(folder.resolve("a"));
        assertThat(decoded.tracks()).containsExactly(0, 1, 2);
        assertThat(decoded.cutShort()).isFalse();
    }

    @Test
    void aRecordingFollowsItsRoomFromMapToMapAndOverwritesNothingElse() throws IOException {
        Atlas.writeRotation(folder);
        String run = "simulate --game atlas --game-config @one.toml --mode two=@two.toml"
                + " --bots 4 --room-size 2 --duration 13s --warmup 0s --link lan --record @a.bbrec";
        assertThat(run(run)).as(err.toString()).isZero();

        assertThat(err.toString()).contains("goes on in " + folder.resolve("a.part2.bbrec"));
        assertThat(folder.resolve("a.part4.bbrec")).doesNotExist();
        assertThat(Stream.of("a.bbrec", "a.part2.bbrec", "a.part3.bbrec").map(this::mapsIn))
                .containsExactly(Set.of(1), Set.of(2), Set.of(1));
        Decoded second = new Decoded(folder.resolve("a.part2.bbrec"));
        assertThat(second.tracks()).containsExactly(0, 1, 2);
        assertThat(second.cutShort()).isFalse();
        assertThat(second.marks(Mark.Type.CLOSED).get(0).texts())
                .containsExactly("the room went on to the server's own config");

        Files.writeString(folder.resolve("a.part3.bbrec"), "notes");
        assertThat(run(run)).isEqualTo(1);
        assertThat(folder.resolve("a.part3.bbrec")).hasContent("notes");
    }

    @Test
    void aServerRecordsEachRoomIntoItsFolder() throws IOException {
        Path recordings = folder.resolve("new/recordings");
        try (GameServer server = GameServer.builder()
                .bind("127.0.0.1:0")
                .set("record", recordings.toString())
                .set("record-limit", "2g")
                .set("room-size", "1")
                .start()) {
            assertThat(run("swarm --bots 2 --duration 1s --server " + server.address()))
                    .isZero();
        }

        try (Stream<Path> listed = Files.list(recordings)) {
            List<Path> files = listed.toList();
            assertThat(files)
                    .map(file -> file.toString().replaceFirst(".*-room", "room"))
                    .containsExactlyInAnyOrder("room-1.bbrec", "room-2.bbrec");
            assertThat(new Decoded(files.get(0)).cutShort()).isFalse();
        }
    }

    @Test
    void aFullDiskIsToldOfAndTheRunGoesOn() {
        assumeTrue(Files.exists(Path.of("/dev/full")));

        assertThat(run("simulate --bots 1 --duration 6s --record /dev/full")).isEqualTo(1);
        assertThat(err.toString())
                .containsOnlyOnce(
                        "backblast: the recording of room 'room-1' has ended early: cannot write /dev/full: ");
        assertThat(out.toString()).contains("rtt_ms");
    }

    @Test
    void aPageHoldsTheStretchThatWasAskedForAndACutFileIsToldOf() throws IOException {
        run("simulate --bots 1 --duration 20s --record @a --record-bots 0");
        byte[] whole = Files.readAllBytes(folder.resolve("a"));
        Files.write(folder.resolve("cut"), Arrays.copyOf(whole, whole.length / 2));

        assertThat(run("replay @a --from 0:05 --to 9s --html @part.html")).isZero();
        assertThat(err.toString()).isEmpty();
        assertThat(Files.readAllLines(folder.resolve("part.html")))
                .filteredOn(line -> line.contains("class=\"chunk\""))
                .hasSize(3);
        assertThat(run("replay @cut --html @cut.html")).isZero();
        assertThat(err.toString()).contains("cut was cut short");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            swarm --server 127.0.0.1:1 --record @b                 | --record is for the embedded server
            swarm --token-url http://127.0.0.1:1/ --record @b      | --record is for the embedded server
            simulate --record-bots 2                               | --record-bots goes with --record
            simulate --record @b --find-limit --threshold snaps<1  | --record does not go with --find-limit
            simulate --record @absent/b                            | no such file or folder
            simulate --record @b --json @b                         | would overwrite another file
            simulate --scenario @s.toml --record @s.toml           | would overwrite a file that is not a recording
            replay @a --html @a                                    | would overwrite the recording
            replay @a --html @absent/b                             | no such file or folder
            replay @a @a                                           | one recording at a time
            replay @s.toml                                         | is not a recording
            replay @a --listen 0.0.0.0:0                           | --listen must be a loopback address
            replay @a --from 1:00:00.5                             | --from is beyond the end
            replay @a --from 0:61                                  | is not a time such as 0:10
            replay @a --from 1h                                    | --from is beyond the end
            replay @a --from 1s --to 500ms                         | --to must be later than --from
            """)
    void aMistakeIsNamedAndCostsNoFile(String command, String cause) throws IOException {
        Files.writeString(folder.resolve("s.toml"), "bots = 1\n");
        run("simulate --bots 1 --duration 2s --record @a");
        byte[] recording = Files.readAllBytes(folder.resolve("a"));

        assertThat(run(command)).isEqualTo(2);
        assertThat(err.toString()).hasLineCount(1).contains(cause);
        assertThat(folder.resolve("a")).hasBinaryContent(recording);
        assertThat(folder.resolve("s.toml")).hasContent("bots = 1");
        assertThat(folder.resolve("b")).doesNotExist();
    }

    /** The numbers of the maps on which the players of a recording of the {@link Atlas} were. */
    private Set<Integer> mapsIn(String file) {
        try {
            return new Decoded(folder.resolve(file))
                    .frames(0).values().stream()
                            .flatMap(frame -> frame.rows().stream())
                            .map(row -> row.columns().get(1 + Atlas.MAP.index()))
                            .collect(Collectors.toSet());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs a command line in which {@code @name} is a file in the test's folder. */
    private int run(String commandLine) {
        Stream.of(out, err).forEach(written -> written.getBuffer().setLength(0));
        Terminal terminal = new Terminal(new PrintWriter(out), new PrintWriter(err), false, false, () -> () -> false);
        return BotsMain.commandLine(terminal)
                .execute(Stream.of(commandLine.split(" ", -1))
                        .map(word -> word.replaceFirst("(^|=)@", "$1" + Matcher.quoteReplacement(folder + "/")))
                        .toArray(String[]::new));
    }
}
