package example.shooter;

import dev.backblast.client.ClientListener;
import dev.backblast.game.Action;
import dev.backblast.game.Kind;
import dev.backblast.game.Values;
import dev.backblast.testkit.BotBuilder;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.TestBot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** What the tests share: a quiet match, and ways to put soldiers in it. */
final class Drill {
    private Drill() {}

    /** One long round without fillers. */
    static Match start(MatchBuilder builder, String... config) {
        return builder.game("shooter")
                .gameConfig("fillers = false\nround_time = \"60m\"\n" + String.join("\n", config))
                .start();
    }

    static BotBuilder recruit(Match match, Team team) {
        return match.bot().data(new byte[] {(byte) team.code});
    }

    static void place(TestBot bot, int x, int y) {
        bot.edit(soldier -> {
            new Point(x, y, 0).store(soldier, Soldier.X, Soldier.Y, Soldier.Z);
            soldier.respawn();
        });
    }

    /** Lets the clients catch up with the set-up, and then starts to measure. */
    static void warmUp(Match match) {
        match.advance(Duration.ofSeconds(3));
        match.resetMetrics();
    }

    /** Remembers what one client hears. */
    static final class Ears implements ClientListener {
        final List<Integer> actors = new ArrayList<>();
        final List<String> chat = new ArrayList<>();
        final List<String> rulings = new ArrayList<>();
        int hits;

        @Override
        public void acted(int playerId, Action action, long tick) {
            actors.add(playerId);
        }

        @Override
        public void event(Kind kind, Values values, long tick) {
            if (kind.equals(Messages.HIT)) {
                hits++;
            } else if (kind.equals(Messages.CHAT)) {
                chat.add(values.text(Messages.WORDS));
            } else if (kind.equals(Messages.REFEREE)) {
                rulings.add(values.text(Messages.RULING));
            }
        }
    }
}
