package dev.backblast.play;

import dev.backblast.bot.Behavior;
import dev.backblast.bot.BehaviorProvider;
import dev.backblast.bot.Tally;
import dev.backblast.client.Controls;
import dev.backblast.client.Scene;
import dev.backblast.game.Game;
import dev.backblast.game.GameFactory;
import dev.backblast.game.Member;
import dev.backblast.game.Setup;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** The {@link Stage} and its bots, for the commands to find. The rules let in only the mode and data of a duel. */
public final class StageGame implements GameFactory, BehaviorProvider {
    @Override
    public String name() {
        return "stage";
    }

    @Override
    public Game create(Setup setup) {
        return Stage.factory(world -> new Stage.Referee(world) {
                    @Override
                    public Optional<String> refusal(Member newcomer) {
                        boolean expected =
                                world.mode().equals("duel") && Arrays.equals(newcomer.data(), new byte[] {1, -1});
                        return expected ? Optional.empty() : Optional.of("duels only");
                    }
                })
                .create(setup);
    }

    @Override
    public String game() {
        return name();
    }

    @Override
    public List<String> names() {
        return List.of("watcher");
    }

    @Override
    public List<String> counters() {
        return List.of("spectating_frames", "never");
    }

    @Override
    public List<String> distributions() {
        return List.of("company");
    }

    @Override
    public Behavior create(String name, Game game, RandomGenerator random) {
        return new Behavior() {
            private Tally tally = Tally.NONE;

            @Override
            public void begin(Tally own) {
                tally = own;
            }

            @Override
            public void act(Scene scene, Controls controls) {
                tally.count("spectating_frames", scene.spectating() ? 1 : 0);
                tally.record("company", scene.players().size());
            }
        };
    }
}
