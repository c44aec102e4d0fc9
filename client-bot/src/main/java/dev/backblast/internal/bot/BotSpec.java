package dev.backblast.internal.bot;

import dev.backblast.client.ClientOptions;
import dev.backblast.internal.link.LinkSpec;

/**
 * A kind of bot, shared by all the bots of that kind.
 *
 * @param behavior makes each bot's mind, once the server has said what the game is
 * @param frameRate frames per second, or {@link #EVERY_TICK}
 * @param clockDrift the most by which a bot's clock runs fast or slow: 0.0001 is 100 ppm
 */
public record BotSpec(
        Behaviors.Choice behavior,
        ClientOptions client,
        int frameRate,
        double clockDrift,
        LinkSpec uplink,
        LinkSpec downlink) {
    /** One frame for each tick, drawn at the last moment before it. */
    public static final int EVERY_TICK = 0;

    public static final int MAX_FRAME_RATE = 1000;
}
