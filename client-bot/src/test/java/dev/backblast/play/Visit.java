package dev.backblast.play;

import static dev.backblast.play.Hideout.LAY;
import static dev.backblast.play.Hideout.LINE;
import static dev.backblast.play.Hideout.ORDER;
import static dev.backblast.play.Hideout.SAY;
import static dev.backblast.play.Hideout.STRIKE;
import static dev.backblast.play.Hideout.WALK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.bot.Behavior;
import dev.backblast.client.ClientListener;
import dev.backblast.client.Controls;
import dev.backblast.client.Scene;
import dev.backblast.game.Action;
import dev.backblast.game.EntityView;
import dev.backblast.game.Kind;
import dev.backblast.game.Member;
import dev.backblast.game.Sight;
import dev.backblast.game.Values;
import dev.backblast.testkit.TestBot;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;

/** One connection to the {@link Hideout}: its bot's mind, and what each end knows of it. */
final class Visit implements Behavior, ClientListener {
    /** Who connects, again and again. */
    record Person(long clientId, String room, boolean spectator) {}

    final int number;
    final Person person;
    final Visit previous;
    TestBot bot;

    // What the test has done to it.
    boolean abandoned;
    boolean left;
    boolean idle;
    BooleanSupplier mayLoseSeat = () -> false;

    // What the rules know.
    final List<String> commandsCarriedOut = new ArrayList<>();
    final List<String> eventsEmitted = new ArrayList<>();
    /** The player through whom it looks, from each age of the room on. */
    final NavigableMap<Integer, Integer> eyes = new TreeMap<>();

    HideoutRules room;
    Member member;
    int playerId;
    boolean resumed;
    boolean sentAway;
    private boolean seated;

    // What the client knows.
    final List<String> commandsSent = new ArrayList<>();
    final List<String> commandsLost = new ArrayList<>();
    final List<String> eventsHeard = new ArrayList<>();
    final Set<Integer> playersHeardOf = new HashSet<>();
    private final SplittableRandom random;
    private final boolean chatty;

    Visit(int number, Person person, Visit previous, SplittableRandom random) {
        this.number = number;
        this.person = person;
        this.previous = previous;
        this.random = random;
        this.chatty = person.clientId % 3 == 0;
    }

    void admit(HideoutRules rules, Member admitted) {
        assertThat(member).as("an earlier admission of %s", this).isNull();
        room = rules;
        member = admitted;
        seated = !person.spectator;
        if (seated) {
            playerId = admitted.player().id();
            eyes.put(0, playerId);
        }
    }

    boolean holdsSeat() {
        return seated && !sentAway;
    }

    void loseSeat() {
        assertThat(sentAway || mayLoseSeat.getAsBoolean())
                .as("%s has lost its seat for a reason", this)
                .isTrue();
        seated = false;
    }

    /** Whether the server has rightly told it, on its return, that its room has ended. */
    boolean wasToldTheEnd() {
        return member == null
                && previous != null
                && previous.room != null
                && previous.room.ended
                && List.of("closed", "kicked").contains(bot.endReason());
    }

    /** Whether nobody has given this connection a reason to end. */
    boolean shouldLive() {
        return !abandoned && !sentAway && !wasToldTheEnd();
    }

    int eyesAt(int age) {
        return eyes.floorEntry(age).getValue();
    }

    @Override
    public void act(Scene scene, Controls controls) {
        assertThat(scene.self().id()).as("the own player of %s", this).isEqualTo(playerId);
        for (Kind kind : Hideout.ENTITIES) {
            for (EntityView entity : scene.entities(kind)) {
                Hideout.assertNoLeak(this::eyesAt, entity);
            }
        }
        if (idle) {
            controls.set(WALK, 0);
            return;
        }
        if (random.nextInt(20) == 0) {
            controls.set(WALK, random.nextInt(-1, 2));
        }
        controls.trigger(STRIKE);
        controls.trigger(LAY);
        // A chatty bot keeps its commands at their limit, and so always has some waiting on the server.
        Kind kind = random.nextBoolean() ? SAY : ORDER;
        if ((chatty || random.nextInt(30) == 0) && controls.canSend(kind)) {
            String text = number + " " + commandsSent.size() + (kind == SAY ? "é".repeat(random.nextInt(40)) : "");
            controls.send(kind).set(kind.fields().get(0), text);
            commandsSent.add(text);
        }
    }

    @Override
    public void event(Kind kind, Values values, long tick) {
        eventsHeard.add(values.text(LINE) + " @" + tick);
    }

    @Override
    public void commandLost(Kind kind, Values values) {
        commandsLost.add(values.text(kind.fields().get(0)));
    }

    @Override
    public void playerJoined(int id, String name) {
        assertThat(playersHeardOf.add(id))
                .as("%s hears once that %d joined", this, id)
                .isTrue();
    }

    @Override
    public void playerLeft(int id) {
        assertThat(playersHeardOf.remove(id))
                .as("%s hears once that %d left", this, id)
                .isTrue();
    }

    @Override
    public void acted(int actorId, Action action, long tick) {
        int age = room.ageDuring(tick);
        assertThat(Hideout.sight(eyesAt(age), actorId, age))
                .as("the sight that %s has of player %d, whose action it hears", this, actorId)
                .isNotEqualTo(Sight.HIDDEN);
    }

    @Override
    public String toString() {
        return "visit " + number + " of " + person;
    }
}
