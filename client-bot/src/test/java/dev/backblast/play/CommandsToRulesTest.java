package dev.backblast.play;

import static dev.backblast.play.Fixtures.millis;
import static dev.backblast.play.Fixtures.seconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backblast.client.ClientState;
import dev.backblast.client.Controls;
import dev.backblast.game.Entity;
import dev.backblast.game.Member;
import dev.backblast.internal.message.Verdict;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Backstage;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.TestBot;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Commands reach the rules once, in order and within their rates, and events reach those whom they are for. */
@ExtendWith(BackblastExtension.class)
class CommandsToRulesTest {
    private final List<Stage.Referee> referees = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(strings = {"lan", "congested", "delay=200ms,jitter=100ms,loss=40%,reorder=20%,duplicate=20%"})
    void eachArrivesOnceAndInOrder(String link, MatchBuilder builder) {
        Match match = start(builder);
        List<String> sent = new ArrayList<>();
        match.bot()
                .link(link)
                .behavior((scene, controls) -> {
                    while (sent.size() < 700 && controls.canSend(Stage.BUY)) {
                        controls.send(Stage.BUY).set(Stage.ITEM, sent.size());
                        sent.add("item " + sent.size());
                    }
                })
                .join();

        match.advance(seconds(40));

        assertThat(heard()).hasSize(700).isEqualTo(sent);
    }

    @Test
    void aLongLineFromTheDeadTakesOneTrip(MatchBuilder builder) {
        Match match = start(builder);
        TestBot bot = match.bot().link("delay=50ms").join();
        bot.edit(Entity::kill);
        match.advance(seconds(1));
        String line = "<b>ünïcode</b> ".repeat(11);

        bot.controls().send(Stage.SAY).set(Stage.LINE, line);
        match.advance(millis(50 + 34));

        assertThat(heard()).containsExactly(line);
    }

    @Test
    void aFullQueueIsAnErrorForTheSenderAndTheRateHolds(MatchBuilder builder) {
        Match match = start(builder);
        TestBot bot = match.bot().join();
        for (int i = 0; i < 8; i++) {
            bot.controls().send(Stage.SAY);
        }

        assertThatThrownBy(() -> bot.controls().send(Stage.SAY)).hasMessageContaining("too many 'say' commands");
        assertThat(bot.controls().canSend(Stage.BUY)).isTrue();
        match.advance(millis(1200));
        assertThat(heard()).hasSize(2 + 2);
        match.advance(seconds(2));
        assertThat(heard()).hasSize(8);
        assertThat(bot.state()).isEqualTo(ClientState.PLAYING);
    }

    @Test
    void linesThatWaitForTheirTurnDoNotDrownAThinUplink(MatchBuilder builder) {
        Match match = start(builder);
        TestBot bot =
                match.bot().link("delay=20ms").uplink("delay=20ms,rate=96kbit").join();
        Fixtures.warmUp(match);

        for (int i = 0; i < 8; i++) {
            bot.controls().send(Stage.SAY).set(Stage.LINE, "x".repeat(200));
        }
        match.advance(seconds(4));

        assertThat(heard()).hasSize(8);
        assertThat(bot.metric("rtt_ms.max")).isLessThan(200);
    }

    @Test
    void rejoiningDoesNotRefillTheAllowance(MatchBuilder builder) {
        Match match = start(builder);
        TestBot bot = match.bot().behavior(Stage.busy()).join();
        while (match.ticks() < 600) {
            match.advance(5);
            bot = bot.rejoin();
        }

        assertThat(heard().size()).isBetween(15, 2 + 2 * 11);
        assertThat(Backstage.counters(match).shots[Verdict.SPAWNED.code()]).isBetween(20L, 110L);
    }

    @Test
    void aMistakeNamesItsFieldOrCommand(MatchBuilder builder) {
        Controls controls = start(builder).bot().join().controls();

        assertThatThrownBy(() -> controls.send(Stage.CHAT)).hasMessageContaining("command 'chat' is not in the schema");
        assertThatThrownBy(() -> controls.send(Stage.SAY).set(Stage.LINE, "é".repeat(101)))
                .hasMessageContaining("say.line");
        assertThatThrownBy(() -> controls.send(Stage.BUY).set(Stage.ITEM, 1001)).hasMessageContaining("buy.item");
    }

    @Test
    void theOtherTeamIsSentNoByteOfAnEvent(MatchBuilder builder) {
        Match match = start(builder);
        Fixtures.Diary mate = new Fixtures.Diary();
        TestBot speaker = match.bot().join();
        match.bot().listener(mate).join();
        TestBot rival = match.bot().join();
        rival.edit(player -> player.set(Stage.TEAM, 1));
        match.advance(seconds(2));
        IntSummaryStatistics lengths = new IntSummaryStatistics();
        Backstage.eavesdrop(rival, lengths);

        speaker.controls().send(Stage.SAY).set(Stage.LINE, "x".repeat(200));
        match.advance(seconds(1));

        assertThat(mate.events("chat")).singleElement().asString().contains("x".repeat(200));
        assertThat(lengths.getMax()).isBetween(1, 150);
    }

    @Test
    void anEventGoesToThoseWhoWerePickedWhenItWasEmitted(MatchBuilder builder) {
        Match match = start(builder);
        List<Fixtures.Diary> diaries = List.of(new Fixtures.Diary(), new Fixtures.Diary());
        diaries.forEach(diary -> match.bot().listener(diary).join());

        match.edit(world -> {
            List<Member> audience = new ArrayList<>();
            for (int i = 0; i < 2; i++) {
                audience.clear();
                audience.add(world.members().get(i));
                world.emitTo(Stage.CHAT, audience::contains).set(Stage.HEARD, "secret " + i);
            }
        });
        match.advance(seconds(1));

        assertThat(diaries.get(0).events("chat")).singleElement().asString().contains("secret 0");
        assertThat(diaries.get(1).events("chat")).singleElement().asString().contains("secret 1");
    }

    private List<String> heard() {
        return referees.get(0).commands;
    }

    private Match start(MatchBuilder builder) {
        return builder.game(Stage.factory(world -> {
                    referees.add(new Stage.Referee(world));
                    return referees.get(referees.size() - 1);
                }))
                .start();
    }
}
