package dev.backblast.play;

import static dev.backblast.play.Fixtures.millis;
import static dev.backblast.play.Fixtures.seconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backblast.arena.ArenaFactory;
import dev.backblast.client.ClientListener;
import dev.backblast.client.ClientOptions;
import dev.backblast.client.ClientState;
import dev.backblast.client.GameClient;
import dev.backblast.client.Transport;
import dev.backblast.game.Action;
import dev.backblast.game.Entity;
import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.game.Game;
import dev.backblast.game.Kind;
import dev.backblast.game.Member;
import dev.backblast.game.PlayHints;
import dev.backblast.game.Rules;
import dev.backblast.game.Schema;
import dev.backblast.game.Shape;
import dev.backblast.game.Sight;
import dev.backblast.game.Values;
import dev.backblast.game.World;
import dev.backblast.internal.bot.Bot;
import dev.backblast.internal.server.view.Roles;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.text.ConfigTree;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Backstage;
import dev.backblast.testkit.BotBuilder;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.TestBot;
import dev.backblast.token.TokenBuilder;
import dev.backblast.token.TokenIssuer;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Kotlin and Scala throw checked exceptions without declaring them, from anywhere. */
@ExtendWith(BackblastExtension.class)
class CheckedExceptionsTest {
    private static final Action FIRE = Action.named("fire");
    private static final Kind POKE = Kind.command("poke");
    private static final Kind PLAYER = Kind.entity(
            "dot",
            Shape.circle(1),
            Field.of("x", 0, 9).linear(),
            Field.of("y", 0, 9).linear());
    private static final Schema SCHEMA = Schema.builder(PLAYER, Kind.input(), 1)
            .action(FIRE, millis(100))
            .command(POKE, 10)
            .build();

    private final IOException failure = new IOException("a checked one");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "rules",
                "refusal",
                "join",
                "connected",
                "command",
                "move",
                "allows",
                "cooldown",
                "perform",
                "act",
                "tick",
                "sight",
                "steer",
                "leave",
                "ended"
            })
    void onTheServerItEndsItsRoomAndNoOther(String call, MatchBuilder builder) {
        Match match = builder.game(ToyGame.factory("dots", () -> new Dots(call)))
                .allowRoomFailures()
                .start();
        BotBuilder bots = match.bot().game(ToyGame.factory("dots", () -> new Dots("")));
        TestBot bystander = bots.room("calm").join();
        TestBot bot = bots.room("doomed")
                .behavior((scene, controls) -> {
                    if (controls.trigger(FIRE)) {
                        controls.send(POKE);
                    }
                })
                .connect();
        match.advance(seconds(1));
        bot.leave();
        match.advance(seconds(2));

        assertThat(Backstage.counters(match).lastRoomFailure).isSameAs(failure);
        assertThat(match.rooms()).containsExactly("calm");
        assertThat(bystander.state()).isEqualTo(ClientState.PLAYING);
    }

    @Test
    void aGameThatCannotStartIsNamed(MatchBuilder builder) {
        builder.game(ToyGame.factory("dots", () -> {
            Fixtures.sneak(failure);
            return null;
        }));

        assertThatThrownBy(builder::start).hasMessage("game 'dots' cannot start: " + failure);
    }

    @Test
    void hintsThatThrowLeaveThePagesTheirGuesses() {
        LoadedGame game = new LoadedGame(ToyGame.factory("dots", () -> new Dots("hints")), 60, ConfigTree.EMPTY);

        assertThat(Roles.of(game)).hasSize(1);
    }

    @Test
    void theCheckOfAMoveNamesItsSeed(MatchBuilder builder) {
        builder.seed(7).game(ToyGame.factory("dots", SCHEMA, (player, input) -> Fixtures.sneak(failure)));

        assertThatThrownBy(builder::checkMove).hasMessage(failure + " (seed 7)");
    }

    @ParameterizedTest(name = "an error: {0}")
    @ValueSource(booleans = {true, false})
    void aListenerThatThrowsLosesNoEvent(boolean error, MatchBuilder builder) {
        Match match = builder.game(Stage.factory(Stage.Referee::new)).start();
        List<String> heard = new ArrayList<>();
        match.bot()
                .options(ClientOptions.defaults().withEventsAtSceneTime(false))
                .listener(new ClientListener() {
                    @Override
                    public void event(Kind kind, Values values, long tick) {
                        heard.add(values.text(Stage.HEARD));
                        Fixtures.sneak(error ? new LinkageError("not yet", failure) : failure);
                    }
                })
                .join();
        match.edit(world ->
                List.of("a", "b", "c").forEach(text -> world.emit(Stage.CHAT).set(Stage.HEARD, text)));

        assertThatThrownBy(() -> match.advance(10)).hasCause(failure);
        match.advance(60);
        assertThat(heard).containsExactly("a", "b", "c");
    }

    @Test
    void aTransportsCountsAsALostDatagram() throws IOException {
        List<String> calls = new ArrayList<>();
        Consumer<String> fail = call -> {
            calls.add(call);
            Fixtures.sneak(new TimeoutException(call));
        };
        Transport transport = server -> {
            if (server.endsWith(":1")) {
                fail.accept("dial");
            }
            return new Transport.Channel() {
                @Override
                public void send(byte[] data, int length) {
                    fail.accept("send");
                }

                @Override
                public int poll(byte[] buffer) {
                    fail.accept("poll");
                    return -1;
                }

                @Override
                public void close() {
                    fail.accept("close");
                }
            };
        };
        TokenBuilder token = TokenIssuer.withKey(TokenIssuer.newKey()).token().server("127.0.0.1:2");
        try (GameClient client = GameClient.connect(token.issue(), new ArenaFactory(), Bot.DEAF, transport)) {
            assertThat(client.update()).isEqualTo(ClientState.CONNECTING);
        }
        TokenBuilder two = TokenIssuer.withKey(TokenIssuer.newKey())
                .token()
                .server("127.0.0.1:1")
                .server("127.0.0.1:2");
        GameClient.connect(two.issue(), new ArenaFactory(), Bot.DEAF, transport).close();

        assertThat(calls).containsExactly("poll", "send", "close", "dial", "close");
    }

    /** Throws from one call, in the room named "doomed". Its players are those with an x of 1. */
    private final class Dots implements Game {
        private final String throwing;

        Dots(String throwing) {
            this.throwing = throwing;
        }

        @Override
        public Schema schema() {
            return SCHEMA;
        }

        @Override
        public void move(Entity player, Values input) {
            call("move", player.x() == 1);
        }

        @Override
        public boolean allows(EntityView player, Action action) {
            call("allows", player.x() == 1);
            return true;
        }

        @Override
        public Duration cooldown(EntityView player, Action action) {
            call("cooldown", player.x() == 1);
            return millis(100);
        }

        @Override
        public void perform(Entity player, Action action, Values input) {
            call("perform", player.x() == 1);
        }

        @Override
        public void hints(PlayHints hints) {
            call("hints", true);
        }

        @Override
        public Rules rules(World world) {
            boolean doomed = world.name().equals("doomed");
            call("rules", doomed);
            world.addFiller("filler", (self, input) -> {
                call("steer", doomed);
                return null;
            });
            return new Rules() {
                @Override
                public Optional<String> refusal(Member newcomer) {
                    call("refusal", doomed);
                    return Optional.empty();
                }

                @Override
                public void join(Entity player) {
                    call("join", doomed);
                    player.set(PLAYER.fields().get(0), doomed ? 1 : 0);
                }

                @Override
                public void connected(Member member) {
                    call("connected", doomed);
                }

                @Override
                public void command(Member from, Kind command, Values values) {
                    call("command", doomed);
                }

                @Override
                public void act(Entity player, Action action, Values input, int lagTicks) {
                    call("act", doomed);
                }

                @Override
                public void tick() {
                    call("tick", doomed);
                }

                @Override
                public Sight sight(EntityView viewer, EntityView entity) {
                    call("sight", doomed);
                    return Sight.VISIBLE;
                }

                @Override
                public void leave(Entity player) {
                    call("leave", doomed);
                }

                @Override
                public void ended() {
                    call("ended", doomed);
                }
            };
        }

        private void call(String name, boolean doomed) {
            if (doomed && name.equals(throwing)) {
                Fixtures.sneak(failure);
            }
        }
    }
}
