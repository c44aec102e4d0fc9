package example.football;

import dev.backblast.bot.Behavior;
import dev.backblast.bot.BehaviorProvider;
import dev.backblast.client.Controls;
import dev.backblast.client.Scene;
import dev.backblast.game.EntityView;
import dev.backblast.game.Fixed;
import dev.backblast.game.Game;
import java.util.List;
import java.util.random.RandomGenerator;

/** What {@code --behavior} finds for football. */
public final class FootballBots implements BehaviorProvider {
    private static final int NEAR_ENOUGH = 400;

    @Override
    public String game() {
        return "football";
    }

    @Override
    public List<String> names() {
        return List.of("footballer");
    }

    @Override
    public Behavior create(String name, Game game, RandomGenerator random) {
        return (scene, controls) -> scene.entities(Ball.KIND).forEach(ball -> play(scene, ball, controls, random));
    }

    /** A team's nearest player goes for the ball, the next runs ahead for a rebound, and the last stays back. */
    private static void play(Scene scene, EntityView ball, Controls controls, RandomGenerator random) {
        EntityView self = scene.self();
        int ownGoal = -Player.attack(self) * Pitch.END;
        int distance = Football.distance(self, ball);
        long nearer = scene.others().stream()
                .filter(other -> Player.attack(other) == Player.attack(self))
                .filter(mate -> Football.distance(mate, ball) < distance)
                .count();
        int atGoal = Fixed.angle(-ownGoal - ball.x(), -ball.y());
        if (nearer == 0) {
            runTo(ball.x() - Fixed.cos(atGoal, Ball.TOUCH), ball.y() - Fixed.sin(atGoal, Ball.TOUCH), self, controls);
        } else {
            int goal = nearer == 1 ? -ownGoal : ownGoal;
            runTo((goal + ball.x()) / 2, 0, self, controls);
        }
        boolean behindIt = Fixed.cos(Football.bearing(self, ball) - atGoal, distance) > 0;
        if (distance < Ball.REACH && random.nextInt(behindIt ? 3 : 30) == 0) {
            controls.set(
                    Player.AIM, Fixed.angle(-ownGoal - ball.x(), random.nextInt(-Pitch.POST, Pitch.POST) - ball.y()));
            controls.trigger(Player.KICK);
        }
    }

    private static void runTo(int x, int y, EntityView self, Controls controls) {
        controls.set(Player.EAST, Integer.signum((x - self.x()) / NEAR_ENOUGH));
        controls.set(Player.NORTH, Integer.signum((y - self.y()) / NEAR_ENOUGH));
    }
}
