package dev.backblast.internal.swarm.plan;

import dev.backblast.internal.bot.BotSpec;
import dev.backblast.internal.connection.UserData;
import dev.backblast.internal.harness.Via;
import dev.backblast.internal.measure.Metrics;
import dev.backblast.internal.report.RunInfo;
import dev.backblast.internal.text.Durations;
import java.time.Duration;
import java.util.HexFormat;

/**
 * Bots that play alike, and are reported together.
 *
 * @param weight the group's share of any population, against the other groups' weights
 * @param churn how long a bot stays, give or take half, before a new one takes its seat; zero for no churn
 * @param wish what their tokens say, but for each bot's name
 */
public record Group(String name, int weight, BotSpec bot, Duration churn, UserData wish, Via via) {
    public RunInfo.GroupInfo info() {
        return new RunInfo.GroupInfo(
                name,
                bot.behavior().name(),
                bot.uplink().toString(),
                bot.downlink().toString());
    }

    /** All but the name, in the words of a scenario file. Shards of different releases must get the same text. */
    String describe() {
        return "bots=" + weight + " behavior=" + bot.behavior().name() + " uplink=" + bot.uplink() + " downlink="
                + bot.downlink()
                + " input_rate=" + bot.client().inputRate() + " interp_back_time="
                + Durations.format(bot.client().backTime())
                + " churn=" + Durations.format(churn) + " room=" + wish.room()
                + (wish.mode().isEmpty() ? "" : " mode=" + wish.mode())
                + (via == Via.UDP ? "" : " via=" + via)
                + (wish.spectator() ? " spectator=true" : "")
                + (wish.data().hasRemaining() ? " data=" + HexFormat.of().formatHex(wish.dataBytes()) : "")
                + (bot.frameRate() == BotSpec.EVERY_TICK ? "" : " frame_rate=" + bot.frameRate())
                + (bot.clockDrift() == 0 ? "" : " clock_drift=" + Metrics.decimal(1e6 * bot.clockDrift()) + "ppm");
    }
}
