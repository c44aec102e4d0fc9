package example.shooter;

import dev.backblast.game.Config;
import dev.backblast.game.Setup;
import java.time.Duration;
import java.util.Optional;

/** The game config, with its times in ticks. */
record Settings(
        int tickRate,
        int rounds,
        int roundTicks,
        int breakTicks,
        int doorTicks,
        int damage,
        boolean fillers,
        Level level,
        Optional<String> nextMode) {
    static Settings read(Setup setup) {
        Config config = setup.config();
        return new Settings(
                setup.tickRate(),
                config.integer("rounds", 15, 1, Round.MAX_ROUNDS),
                ticks(setup, "round_time", 60),
                ticks(setup, "break_time", 3),
                ticks(setup, "door_delay", 10),
                config.integer("rifle_damage", 25, 0, Soldier.FULL_HEALTH),
                config.flag("fillers", true),
                Level.read(config),
                config.has("next_mode") ? Optional.of(config.text("next_mode", "")) : Optional.empty());
    }

    private static int ticks(Setup setup, String key, int seconds) {
        return setup.ticks(
                setup.config().duration(key, Duration.ofSeconds(seconds), Duration.ofSeconds(1), Duration.ofHours(1)));
    }
}
