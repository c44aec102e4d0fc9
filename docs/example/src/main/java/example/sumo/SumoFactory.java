package example.sumo;

import dev.backblast.game.Game;
import dev.backblast.game.GameFactory;
import dev.backblast.game.Setup;

/** What {@code --game sumo} finds. */
public final class SumoFactory implements GameFactory {
    @Override
    public String name() {
        return "sumo";
    }

    @Override
    public Game create(Setup setup) {
        return new Sumo(setup);
    }
}
