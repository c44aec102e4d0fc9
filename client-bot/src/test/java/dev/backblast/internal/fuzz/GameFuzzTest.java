package dev.backblast.internal.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.client.ClientOptions;
import dev.backblast.client.ClientState;
import dev.backblast.game.Action;
import dev.backblast.game.Entity;
import dev.backblast.game.EntityView;
import dev.backblast.game.Sight;
import dev.backblast.game.Values;
import dev.backblast.internal.bot.Behaviors;
import dev.backblast.internal.bot.Bot;
import dev.backblast.internal.bot.BotSpec;
import dev.backblast.internal.connection.ConnectToken;
import dev.backblast.internal.connection.DropReason;
import dev.backblast.internal.fuzz.Relay.Tamperer;
import dev.backblast.internal.harness.Bots;
import dev.backblast.internal.harness.VirtualNetwork;
import dev.backblast.internal.harness.VirtualServer;
import dev.backblast.internal.link.LinkSpec;
import dev.backblast.internal.message.Verdict;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.server.core.ServerCore;
import dev.backblast.internal.server.core.ServerCounters;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.server.core.ServerSetup;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.text.ConfigTree;
import dev.backblast.play.Playground;
import dev.backblast.play.Stage;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tampers with a real match behind the encryption, toward the server or toward a client, while a bystander plays. */
public class GameFuzzTest {
    private static final long MATCH_NANOS = 3_000_000_000L;

    /** A game with commands, text, rewinding and sight. */
    private static final LoadedGame STAGE = new LoadedGame(
            Stage.factory(world -> new Stage.Referee(world) {
                @Override
                public Sight sight(EntityView viewer, EntityView entity) {
                    return List.of(Sight.values()).get((int) (world.tick() / 9 % 3));
                }

                @Override
                public void act(Entity player, Action action, Values input, int lagTicks) {
                    assertThat(world.tick() - world.seenBy(player).tick()).isBetween(0L, 24L);
                }
            }),
            60,
            ConfigTree.EMPTY);

    private static final LoadedGame PLAYGROUND = new LoadedGame(Playground.withABallAndRivals(), 60, ConfigTree.EMPTY);

    @Property(tries = 150, seed = "1")
    void aMaliciousPlayerGainsNothingAndDisturbsNobody(@ForAll long seed) {
        play(new ScriptedTamperer(script(seed)), Tamperer.HONEST);
    }

    @Property(tries = 150, seed = "1")
    void aMaliciousServerCannotMakeAClientThrow(@ForAll long seed) {
        play(Tamperer.HONEST, new ScriptedTamperer(script(seed)));
    }

    @Property(tries = 150, seed = "1")
    void norDoCommandsRewindsAndSightGiveEitherAnyMore(@ForAll long seed, @ForAll boolean upward) {
        Tamperer tamperer = new ScriptedTamperer(script(seed));
        play(STAGE, upward ? tamperer : Tamperer.HONEST, upward ? Tamperer.HONEST : tamperer);
    }

    @Property(tries = 150, seed = "1")
    void norDoPredictedEntitiesAndLaunches(@ForAll long seed, @ForAll boolean upward) {
        Tamperer tamperer = new ScriptedTamperer(script(seed));
        play(PLAYGROUND, upward ? tamperer : Tamperer.HONEST, upward ? Tamperer.HONEST : tamperer);
    }

    @Test
    void theTamperingReachesBothDecodersInMidPlay() {
        assertThat(LongStream.range(0, 10)
                        .mapToObj(
                                seed -> play(new ScriptedTamperer(script(seed)), new ScriptedTamperer(script(~seed)))))
                .anyMatch(match -> match.relayed().client().hasPlayed()
                        && match.relayed().client().counters().dropped(DropReason.BAD_MESSAGE) > 0
                        && match.server().netcode().counters().dropped(DropReason.BAD_MESSAGE) > 0);
    }

    @ParameterizedTest
    @CsvSource({"-2, update the game", "-1, update the game", "1, this server is older than the game"})
    void aClientOfAnotherWireVersionIsToldWhoMustUpdate(int ahead, String advice) {
        int version = Wire.VERSION + ahead;
        Tamperer saysAnotherVersion = payload -> {
            payload[1] = payload[0] == 1 ? (byte) version : payload[1]; // A Hello starts with its version.
            return List.of(payload);
        };

        assertThat(play(saysAnotherVersion, Tamperer.HONEST).relayed().client().endReason())
                .startsWith(advice)
                .endsWith("(the server speaks wire version " + Wire.VERSION + ", and the client " + version + ")");
    }

    /** Jazzer's entry point. The first byte picks the direction and the game. */
    public static void fuzzerTestOneInput(byte[] input) {
        ByteBuffer script = ByteBuffer.wrap(input);
        int choice = script.hasRemaining() ? script.get() : 1;
        boolean upward = (choice & 1) == 0;
        Tamperer tamperer = new ScriptedTamperer(script);
        play(
                (choice & 4) != 0 ? PLAYGROUND : (choice & 2) == 0 ? Bots.ARENA : STAGE,
                upward ? tamperer : Tamperer.HONEST,
                upward ? Tamperer.HONEST : tamperer);
    }

    private record Match(ServerCore server, Bot relayed) {}

    private static Match play(Tamperer upward, Tamperer downward) {
        return play(Bots.ARENA, upward, downward);
    }

    private static Match play(LoadedGame game, Tamperer upward, Tamperer downward) {
        VirtualNetwork network = new VirtualNetwork();
        VirtualServer server =
                new VirtualServer(network, network.open(), new ServerSetup(ServerSettings.DEFAULTS, game, 1));
        Bot bystander = bot(game, network, Bots.token(server.tokens(), 1));
        Relay relay = new Relay(network.open(), Bots.token(server.tokens(), 2), upward, downward);
        Bot relayed = bot(game, network, relay.tokenForBot());
        network.runUntil(MATCH_NANOS);

        ServerCounters counters = server.core().counters();
        assertThat(counters.lastRoomFailure).isNull();
        assertThat(bystander.client().state()).isEqualTo(ClientState.PLAYING);
        assertThat(bystander.client().counters().dropped(DropReason.BAD_MESSAGE))
                .isZero();
        assertThat(counters.playerTicks).as("steps of two players").isLessThanOrEqualTo(2 * counters.ticks);
        assertThat(counters.shots[Verdict.SPAWNED.code()])
                .as("shots of two players in 3 s")
                .isLessThanOrEqualTo(2L * (game == STAGE ? 33 : game == PLAYGROUND ? 11 : 4));
        return new Match(server.core(), relayed);
    }

    private static Bot bot(LoadedGame game, VirtualNetwork network, ConnectToken token) {
        BotSpec busy = new BotSpec(
                new Behaviors.Choice(
                        "busy", (played, random) -> game == STAGE ? Stage.busy() : Playground::runAndThrow),
                ClientOptions.defaults(),
                BotSpec.EVERY_TICK,
                0,
                LinkSpec.NONE,
                LinkSpec.NONE);
        return Bots.start(network, game, game != Bots.ARENA ? busy : Bots.fighter(60, "none"), token, 0, null);
    }

    private static ByteBuffer script(long seed) {
        byte[] bytes = new byte[600];
        new SplittableRandom(seed).nextBytes(bytes);
        return ByteBuffer.wrap(bytes);
    }
}
