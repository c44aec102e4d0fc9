package dev.backblast.internal.swarm.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backblast.internal.harness.Bots;
import dev.backblast.internal.report.Threshold;
import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.server.launch.Setting;
import dev.backblast.internal.text.Names;
import dev.backblast.internal.text.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScenarioTest {
    private static final long SECOND = 1_000_000_000L;

    @TempDir
    Path folder;

    @Test
    void flagsAloneMakeOneGroupWithTheDefaults() {
        Scenario scenario = ScenarioReader.read(Configuration.EMPTY, Bots.ARENA, ScenarioTest.class.getClassLoader());

        assertThat(scenario.stages()).isEqualTo(Stages.steady(16, Duration.ofSeconds(30)));
        assertThat(scenario.warmup()).hasSeconds(2);
        assertThat(scenario.groups())
                .extracting(group -> group.info().behavior())
                .containsExactly("fighter");
    }

    @Test
    void aGroupOverridesTheTopLevelAndAFlagOverridesBoth() throws IOException {
        Scenario scenario = read(
                "link='lan'/input_rate=20/[[group]]/name='a'/uplink='lte'/input_rate=30.0/"
                        + "thresholds=['deaths<9']/[[group]]/name='b'/behavior='Runner'",
                "input-rate",
                "10");

        assertThat(scenario.groups())
                .map(Group::bot)
                .map(bot -> bot.behavior().name() + " " + bot.uplink() + " " + bot.downlink() + " "
                        + bot.client().inputRate())
                .containsExactly("fighter lte lan 10", "runner lan lan 10");
        assertThat(scenario.thresholds()).map(Threshold::toString).containsExactly("deaths{group:a}<9");
    }

    @Test
    void stagesRampAndHoldAndFlagsStretchThem() throws IOException {
        String file = "[[stage]]/bots=10/ramp='10s'/hold='5s'/[[stage]]/bots=0/ramp='5s'";

        Stages stages = read(file).stages();
        Stages stretched = read(file, "bots", "100", "duration", "40s").stages();

        assertThat(LongStream.of(0, 4, 10, 14, 16, 20).mapToInt(second -> stages.botsAt(second * SECOND)))
                .containsExactly(0, 4, 10, 10, 8, 0);
        assertThat(stretched.botsAt(8 * SECOND)).isEqualTo(40);
        assertThat(stretched.duration()).hasSeconds(40);
    }

    @Test
    void stretchedStagesAddUpToTheDurationExactly() throws IOException {
        String thirds = "[[stage]]/bots=2/ramp='1s'/hold='1s'/[[stage]]/bots=4/hold='1s'";

        assertThat(read(thirds, "duration", "10s").stages().duration()).hasNanos(10 * SECOND);
        assertThat(read(thirds, "duration", "20s").stages().duration()).hasNanos(20 * SECOND);
    }

    @Test
    void groupsKeepTheirProportionsAndShardsShareNoSeat() throws IOException {
        Scenario scenario = read("[[group]]/name='a'/bots=30/[[group]]/name='b'/bots=10");
        List<Scenario.Place> all = scenario.places(Shard.WHOLE);

        assertThat(all).filteredOn(place -> place.group().name().equals("b")).hasSize(10);
        assertThat(all.subList(0, 8))
                .filteredOn(place -> place.group().name().equals("b"))
                .hasSize(2);
        assertThat(Stream.of("0/3", "1/3", "2/3").flatMap(shard -> scenario.places(Shard.parse(shard)).stream()))
                .containsExactlyInAnyOrderElementsOf(all);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "name='x'/bost=3|:2: unknown key 'bost'; did you mean 'bots'",
                "duration=30|:1: duration: '30' is not a duration",
                "duration=30s|:1: duration: not valid TOML",
                "/| is empty",
                "format=2|:1: format",
                "duration='5s'/warmup='5s'|:2: warmup",
                "[[group]]/name='a'/link='lte,los=1%'|:3: group.link: unknown link key 'los'",
                "[[group]]/name='a'/behavior='figter'|:3: group.behavior: unknown behavior",
                "[[group]]/nmae='a'|:2: unknown key 'group.nmae'",
                "[[group]]/name='a'/[[group]]/name='a'|:4: group.name: another group",
                "[[group]]/name='a'/bots=2/[[group]]/name='b'|:4: group.bots",
                "[[stage]]/bots=3/hold='1s'/[[stage]]/hold='1s'|:4: stage.bots",
                "duration='1m'/[[stage]]/bots=3/hold='1s'|:1: duration: comes from the stages",
                "thresholds=[/'hits>0',/'kils>0'/]|:3: thresholds: unknown metric 'kils'; did you mean 'kills'"
            })
    void aMistakeNamesItsFileLineAndKey(String text, String message) {
        assertThatThrownBy(() -> read(text))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("s.toml" + (message.startsWith(":") ? "" : " ") + message);
    }

    /** Reads a file with flags over it, each a name and then its value. */
    private Scenario read(String lines, String... flags) throws IOException {
        Path file = Files.writeString(folder.resolve("s.toml"), lines.replace('/', '\n'));
        Configuration given = Configuration.EMPTY.with(ScenarioOptions.SCENARIO, List.of(file.toString()), "");
        for (int i = 0; i < flags.length; i += 2) {
            given = given.with(
                    Names.find("flag", flags[i], ScenarioOptions.ALL, Setting::name), List.of(flags[i + 1]), "");
        }
        return ScenarioReader.read(given, Bots.ARENA, ScenarioTest.class.getClassLoader());
    }
}
