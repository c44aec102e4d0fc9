package dev.backblast.internal.play;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.arena.Arena;
import dev.backblast.arena.ArenaFactory;
import dev.backblast.client.ClientOptions;
import dev.backblast.internal.bot.Behaviors;
import dev.backblast.internal.bot.BotSpec;
import dev.backblast.internal.client.SharedGame;
import dev.backblast.internal.connection.UserData;
import dev.backblast.internal.harness.Harness;
import dev.backblast.internal.link.LinkSpec;
import dev.backblast.internal.server.core.ServerCore;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.server.core.ServerSetup;
import dev.backblast.internal.server.launch.Games;
import dev.backblast.internal.sim.LoadedGame;
import java.util.Collections;
import java.util.function.IntConsumer;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.Test;

/** The arena with its usual four bots, and a person who only stands there. */
class FirstMinuteTest {
    @Test
    void theMatchWaitsForThePageAndTheBotsStartGently() {
        LoadedGame arena = Games.load(new ArenaFactory(), 60, null);
        BotSpec bot = new BotSpec(
                new Behaviors(arena, getClass().getClassLoader()).find("fighter"),
                ClientOptions.defaults(),
                BotSpec.EVERY_TICK,
                0,
                LinkSpec.NONE,
                LinkSpec.NONE);
        PlayPlan plan = new PlayPlan(
                new SharedGame(arena.factory()),
                new UserData("", "Ada"),
                ClientOptions.defaults(),
                LinkSpec.NONE,
                Collections.nCopies(4, bot),
                1);
        Harness harness = Harness.virtual(new ServerSetup(ServerSettings.DEFAULTS, arena, 1));
        Pilot pilot = new Pilot(plan, harness);
        Opponents bots = new Opponents(plan, harness);
        IntConsumer pass = seconds -> {
            for (int step = 0; step < 10 * seconds; step++) {
                harness.runUntil(harness.nowNanos() + 100_000_000);
                pilot.room().ifPresent(bots::gatherIn);
            }
        };
        IntSupplier deaths = () -> pilot.session().orElseThrow().scene().self().get(Arena.DEATHS);

        pass.accept(60);
        assertThat(harness.server().ask(ServerCore::rooms)).isEmpty();

        pilot.frame(Hands.OFF, 0);
        pass.accept(10);
        assertThat(pilot.session().orElseThrow().scene().self().get(Arena.HEALTH))
                .isEqualTo(100);
        pass.accept(50);
        assertThat(deaths.getAsInt()).isLessThanOrEqualTo(1);

        pass.accept(300);
        int before = deaths.getAsInt();
        pass.accept(60);
        assertThat(deaths.getAsInt() - before).as("at full strength").isGreaterThan(3);
    }
}
