package dev.backblast.internal.swarm.plan;

import dev.backblast.internal.bot.Behaviors;
import dev.backblast.internal.bot.BotSpec;
import dev.backblast.internal.client.ClientSettings;
import dev.backblast.internal.client.Commons;
import dev.backblast.internal.link.LinkSpec;
import dev.backblast.internal.text.Durations;
import java.time.Duration;

/**
 * Bots that play alike, and are reported together.
 *
 * @param weight the group's share of any population, against the other groups' weights
 * @param churn how long a bot stays, give or take half, before a new one takes its seat; zero for no churn
 * @param room the room that their tokens name; empty for any
 */
public record Group(
        String name,
        int weight,
        String behavior,
        LinkSpec uplink,
        LinkSpec downlink,
        int inputRate,
        Duration interpBackTime,
        Duration churn,
        String room) {

    public BotSpec spec(Commons game, Behaviors behaviors) {
        return new BotSpec(
                game, behaviors.find(behavior), new ClientSettings(inputRate, interpBackTime, false), uplink, downlink);
    }

    /** All but the name, in the words of a scenario file. */
    String describe() {
        return "bots=" + weight + " behavior=" + behavior + " uplink=" + uplink + " downlink=" + downlink
                + " input_rate=" + inputRate + " interp_back_time=" + Durations.format(interpBackTime) + " churn="
                + Durations.format(churn) + " room=" + room;
    }
}
