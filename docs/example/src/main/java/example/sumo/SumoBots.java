package example.sumo;

import dev.backblast.bot.Behavior;
import dev.backblast.bot.BehaviorProvider;
import dev.backblast.client.Controls;
import dev.backblast.client.Scene;
import dev.backblast.game.EntityView;
import dev.backblast.game.Fixed;
import dev.backblast.game.Game;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** What {@code --behavior} finds for sumo. */
public final class SumoBots implements BehaviorProvider {
    private static final int DASH_RANGE = 3500;

    @Override
    public String game() {
        return "sumo";
    }

    @Override
    public List<String> names() {
        return List.of("pusher");
    }

    @Override
    public Behavior create(String name, Game game, RandomGenerator random) {
        int safeRadius = ((Sumo) game).ringRadius() * 4 / 5;
        return (scene, controls) -> push(scene, controls, safeRadius, random);
    }

    /** Walks at the nearest wrestler and dashes when close, but backs away from the edge first. */
    private static void push(Scene scene, Controls controls, int safeRadius, RandomGenerator random) {
        EntityView self = scene.self();
        Optional<EntityView> rival = scene.others().stream()
                .filter(EntityView::alive)
                .min(Comparator.comparingInt(other -> distance(self, other)));
        controls.set(Sumo.WALK, true);
        if (rival.isEmpty() || Fixed.length(self.x(), self.y()) > safeRadius) {
            controls.set(Sumo.HEADING, Fixed.angle(-self.x(), -self.y()));
            return;
        }
        controls.set(
                Sumo.HEADING,
                Fixed.angle(rival.get().x() - self.x(), rival.get().y() - self.y()));
        if (distance(self, rival.get()) < DASH_RANGE && random.nextInt(10) == 0) {
            controls.trigger(Sumo.DASH);
        }
    }

    private static int distance(EntityView a, EntityView b) {
        return Fixed.length(a.x() - b.x(), a.y() - b.y());
    }
}
