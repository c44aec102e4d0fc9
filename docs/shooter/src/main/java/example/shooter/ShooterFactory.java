package example.shooter;

import dev.backblast.game.Game;
import dev.backblast.game.GameFactory;
import dev.backblast.game.Setup;

/** What {@code --game shooter} finds. */
public final class ShooterFactory implements GameFactory {
    @Override
    public String name() {
        return "shooter";
    }

    @Override
    public Game create(Setup setup) {
        return new Shooter(Settings.read(setup));
    }
}
