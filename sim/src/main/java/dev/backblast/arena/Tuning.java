package dev.backblast.arena;

import dev.backblast.game.Config;
import dev.backblast.game.Setup;
import java.time.Duration;

/**
 * The arena's numbers, converted from the file's metres and seconds. Speeds are in centimetres per second,
 * accelerations and fuel flows are per tick, and the splash radius is in millimetres.
 */
record Tuning(
        int tickRate,
        int runSpeed,
        int topSpeed,
        int groundAcceleration,
        int airAcceleration,
        int friction,
        int gravity,
        int jumpSpeed,
        int padSpeed,
        int jetAcceleration,
        int fuelBurn,
        int fuelRefill,
        int respawnTicks,
        Duration cooldown,
        int rocketSpeed,
        int rocketTicks,
        int splashRadius,
        int damage,
        int knockback) {

    static Tuning read(Setup setup) {
        Config player = setup.config().section("player");
        Config launcher = setup.config().section("launcher");
        int runSpeed = speed(setup, player, "run_speed", 9);
        int topSpeed = speed(setup, player, "top_speed", 24);
        if (topSpeed < runSpeed || topSpeed > 3 * runSpeed) {
            throw player.error(
                    player.has("top_speed") ? "top_speed" : "run_speed",
                    "top_speed (" + topSpeed / 100.0 + ") must be one to three times run_speed (" + runSpeed / 100.0
                            + ")");
        }
        return new Tuning(
                setup.tickRate(),
                runSpeed,
                topSpeed,
                acceleration(setup, player, "ground_acceleration", 60),
                acceleration(setup, player, "air_acceleration", 24),
                acceleration(setup, player, "friction", 48),
                acceleration(setup, player, "gravity", 24),
                speed(setup, player, "jump_speed", 10),
                speed(setup, player, "pad_speed", 22),
                acceleration(setup, player, "jet_acceleration", 42),
                fuelFlow(setup, player, "fuel_lasts", 1500),
                fuelFlow(setup, player, "fuel_refills", 3000),
                ticks(setup, player, "respawn", 2000),
                time(launcher, "cooldown", 1000),
                speed(setup, launcher, "rocket_speed", 30),
                ticks(setup, launcher, "rocket_lasts", 3000),
                (int) Math.round(1000 * launcher.decimal("splash_radius", 3, 0.1, 50)),
                launcher.integer("damage", 60, 0, 1000),
                speed(setup, launcher, "knockback", 14));
    }

    /** How many millimetres a velocity covers in one tick. */
    int step(int velocity) {
        return velocity * Arena.MILLIMETRES_PER_CENTIMETRE / tickRate;
    }

    private static int speed(Setup setup, Config config, String key, double fallback) {
        double asked = config.decimal(key, fallback, 0.5, Arena.MAX_SPEED / 100.0);
        int speed = (int) Math.round(100 * asked);
        int step = speed * Arena.MILLIMETRES_PER_CENTIMETRE / setup.tickRate();
        config.rounded(key, asked, step * setup.tickRate() / 1000.0);
        return speed;
    }

    private static int acceleration(Setup setup, Config config, String key, double fallback) {
        double asked = config.decimal(key, fallback, 0.1, 500);
        int perTick = (int) Math.ceil(100 * asked / setup.tickRate());
        config.rounded(key, asked, perTick * setup.tickRate() / 100.0);
        return perTick;
    }

    private static int fuelFlow(Setup setup, Config config, String key, int fallbackMillis) {
        Duration asked = time(config, key, fallbackMillis);
        int perTick = Math.max(1, Arena.FULL_TANK / setup.ticks(asked));
        config.rounded(key, asked.toNanos() / 1e9, (double) Arena.FULL_TANK / perTick / setup.tickRate());
        return perTick;
    }

    private static int ticks(Setup setup, Config config, String key, int fallbackMillis) {
        Duration asked = time(config, key, fallbackMillis);
        config.rounded(key, asked.toNanos() / 1e9, (double) setup.ticks(asked) / setup.tickRate());
        return setup.ticks(asked);
    }

    private static Duration time(Config config, String key, int fallbackMillis) {
        return config.duration(key, Duration.ofMillis(fallbackMillis), Duration.ofMillis(10), Duration.ofMinutes(1));
    }
}
