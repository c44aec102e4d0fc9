package dev.backblast.play;

import static dev.backblast.play.Fixtures.millis;
import static dev.backblast.play.Fixtures.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.game.Action;
import dev.backblast.game.Entity;
import dev.backblast.game.Field;
import dev.backblast.game.Kind;
import dev.backblast.game.Rules;
import dev.backblast.game.Schema;
import dev.backblast.game.Shape;
import dev.backblast.game.Values;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.TestBot;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Actions of different kinds keep their order and their aim, and cues of them cost nobody the match. */
@ExtendWith(BackblastExtension.class)
class SeveralActionsTest {
    private static final Field FACING = Field.of("facing", 0, 1).sticky();
    private static final Kind INPUT = Kind.input(FACING);
    private static final Action FIRE = Action.named("fire");
    private static final Action SWAP = Action.named("swap");
    private static final Kind DOT = Kind.entity(
            "dot",
            Shape.circle(1),
            Field.of("x", 0, 1000).linear(),
            Field.of("y", 0, 1000).linear());

    private final List<String> performed = new ArrayList<>();

    @Test
    void actionsThatArriveLateTogetherAreCarriedOutInTheOrderOfTheirInputs(MatchBuilder builder) {
        Match match = start(builder);
        TestBot bot = match.bot().join();
        match.advance(seconds(2));
        bot.uplink("loss=100%");
        bot.behave((scene, controls) -> controls.trigger(SWAP));
        match.advance(2);
        bot.behave((scene, controls) -> controls.trigger(FIRE));
        match.advance(1);
        bot.behave((scene, controls) -> {});
        match.advance(10);

        bot.uplink("lan");
        match.advance(seconds(1));

        assertThat(performed).containsExactly("swap 0", "fire 0");
    }

    @Test
    void actionsOfOneFrameAreCarriedOutInTheOrderOfTheirTriggers(MatchBuilder builder) {
        Match match = start(builder);
        TestBot bot = match.bot().join();

        for (List<Action> order : List.of(List.of(SWAP, FIRE), List.of(FIRE, SWAP))) {
            order.forEach(bot.controls()::trigger);
            match.advance(seconds(1));
        }

        assertThat(performed).containsExactly("swap 0", "fire 0", "fire 0", "swap 0");
    }

    @Test
    void anAimOfTwoValuesIsTheAimOfTheCall(MatchBuilder builder) {
        Match match = start(builder);
        match.bot()
                .frameRate(240)
                .behavior((scene, controls) -> {
                    controls.set(FACING, 0);
                    controls.trigger(SWAP);
                    controls.set(FACING, 1);
                })
                .join();

        match.advance(seconds(3));

        assertThat(performed).hasSizeGreaterThan(4).containsOnly("swap 0");
    }

    @Test
    void aLongOutageInALoudRoomDropsNobody(MatchBuilder builder) {
        Match match = start(builder.roomSize(65));
        match.bot().behavior((scene, controls) -> controls.trigger(FIRE)).join(64);
        TestBot bot = match.bot().join();
        bot.downlink("loss=100%");
        match.advance(seconds(8));

        bot.downlink("lan");
        match.advance(seconds(2));

        assertThat(match.metric("bots_dropped")).isZero();
    }

    private Match start(MatchBuilder builder) {
        Schema schema = Schema.builder(DOT, INPUT, 1)
                .action(FIRE, millis(50))
                .action(SWAP, millis(500))
                .build();
        Rules rules = new Rules() {
            @Override
            public void join(Entity player) {}

            @Override
            public void act(Entity player, Action action, Values input, int lagTicks) {
                performed.add(action.name() + " " + input.get(FACING));
            }

            @Override
            public void tick() {}
        };
        return builder.game(ToyGame.factory("toy", () -> new ToyGame(schema, (player, input) -> {}, world -> rules)))
                .start();
    }
}
