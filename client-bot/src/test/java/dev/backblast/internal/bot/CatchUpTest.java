package dev.backblast.internal.bot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.client.ClientOptions;
import dev.backblast.game.Kind;
import dev.backblast.game.Member;
import dev.backblast.game.Values;
import dev.backblast.internal.harness.Bots;
import dev.backblast.internal.harness.Harness;
import dev.backblast.internal.link.LinkSpec;
import dev.backblast.internal.measure.Lateness;
import dev.backblast.internal.measure.Measurements;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.server.core.ServerSetup;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.text.ConfigTree;
import dev.backblast.play.Stage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The swarm saves work by waking a bot only when it sends. That must not make it a different bot. */
class CatchUpTest {
    @Test
    void aBotThatIsWokenOnlyToSendPlaysTheSameMatch() {
        Map<String, Double> everyTick = play(null);

        assertThat(everyTick.get("rollbacks")).isPositive();
        assertThat(play(new Lateness(Bots.recorder()))).isEqualTo(everyTick);
    }

    @Test
    void itsCommandsDoNotWaitForItsInputs() {
        List<Long> everyTick = ticksOfCommands(null);

        assertThat(everyTick).hasSizeGreaterThan(10);
        assertThat(ticksOfCommands(new Lateness(Bots.recorder()))).isEqualTo(everyTick);
    }

    private static List<Long> ticksOfCommands(Lateness lateness) {
        List<Long> ticks = new ArrayList<>();
        LoadedGame game = new LoadedGame(
                Stage.factory(world -> new Stage.Referee(world) {
                    @Override
                    public void command(Member from, Kind command, Values values) {
                        ticks.add(world.tick());
                    }
                }),
                60,
                ConfigTree.EMPTY);
        Harness harness = Harness.virtual(new ServerSetup(ServerSettings.DEFAULTS, game, 1));
        BotSpec talker = new BotSpec(
                new Behaviors.Choice("talker", (played, random) -> Stage.busy()),
                ClientOptions.defaults().withInputRate(5),
                BotSpec.EVERY_TICK,
                0,
                LinkSpec.parse("lan"),
                LinkSpec.parse("lan"));
        Bots.start(harness.networks().get(0), game, talker, Bots.token(harness.tokens(), 1), 1, lateness);
        harness.runUntil(Duration.ofSeconds(10).toNanos());
        return ticks;
    }

    private static Map<String, Double> play(Lateness lateness) {
        Harness harness = Harness.virtual(new ServerSetup(ServerSettings.DEFAULTS, Bots.ARENA, 1));
        List<Bot> bots = LongStream.rangeClosed(1, 6)
                .mapToObj(id -> Bots.start(
                        harness.networks().get(0),
                        Bots.fighter(30, "delay=20ms"),
                        Bots.token(harness.tokens(), id),
                        id,
                        lateness))
                .toList();
        harness.runUntil(Duration.ofSeconds(20).toNanos());
        Measurements measured = new Measurements();
        for (Bot bot : bots) {
            bot.catchUp(harness.nowNanos());
            measured.add(bot.meter().recorder().measurements());
        }
        return measured.metrics().asMap();
    }
}
