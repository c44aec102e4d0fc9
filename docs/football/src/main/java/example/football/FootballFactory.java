package example.football;

import dev.backblast.game.Game;
import dev.backblast.game.GameFactory;
import dev.backblast.game.Setup;

/** What {@code --game football} finds. */
public final class FootballFactory implements GameFactory {
    @Override
    public String name() {
        return "football";
    }

    @Override
    public Game create(Setup setup) {
        return new Football(setup);
    }
}
