package example.shooter;

import dev.backblast.bot.Behavior;
import dev.backblast.bot.BehaviorProvider;
import dev.backblast.bot.Tally;
import dev.backblast.client.ClientListener;
import dev.backblast.client.Controls;
import dev.backblast.client.Scene;
import dev.backblast.game.Action;
import dev.backblast.game.Game;
import dev.backblast.game.Kind;
import dev.backblast.game.Values;
import java.util.List;
import java.util.random.RandomGenerator;

/** What {@code --behavior} finds for the shooter. */
public final class ShooterBots implements BehaviorProvider {
    @Override
    public String game() {
        return "shooter";
    }

    @Override
    public List<String> names() {
        return List.of("soldier");
    }

    @Override
    public List<String> counters() {
        return List.of("hits", "chat_lines");
    }

    @Override
    public List<String> distributions() {
        return List.of("health_at_kill");
    }

    @Override
    public Behavior create(String name, Game game, RandomGenerator random) {
        return new Bot(new Tactics(random));
    }

    /** It shops and greets its team as each round begins, fights, and measures how that goes. */
    private static final class Bot implements Behavior, ClientListener {
        private final Tactics tactics;
        private Tally tally = Tally.NONE;
        private int round;
        private int id;
        private int health;

        Bot(Tactics tactics) {
            this.tactics = tactics;
        }

        @Override
        public void begin(Tally ownTally) {
            tally = ownTally;
        }

        @Override
        public void act(Scene scene, Controls controls) {
            id = scene.self().id();
            health = scene.self().get(Soldier.HEALTH);
            if (round != scene.state().get(Round.NUMBER) && controls.canSend(Messages.SAY)) {
                round = scene.state().get(Round.NUMBER);
                controls.send(Messages.BUY_GRENADE);
                controls.send(Messages.BUY_ARMOUR);
                controls.send(Messages.SAY).set(Messages.LINE, "Good luck in round " + round + "!");
            }
            Action action = tactics.steer(scene.self(), scene.others().stream(), controls);
            if (action != null) {
                controls.trigger(action);
            }
            if (controls.readyIn(Input.FIRE).toMillis() > 1000) {
                controls.set(Input.JUMP, true); // It dodges while the sniper's rifle cools.
            }
        }

        @Override
        public void event(Kind kind, Values values, long tick) {
            if (kind.equals(Messages.HIT)) {
                tally.count("hits", 1);
            } else if (kind.equals(Messages.CHAT)) {
                tally.count("chat_lines", 1);
            } else if (kind.equals(Messages.KILL) && values.get(Messages.KILLER) == id) {
                tally.record("health_at_kill", health);
            }
        }
    }
}
