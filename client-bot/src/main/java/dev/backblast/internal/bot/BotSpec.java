package dev.backblast.internal.bot;

import dev.backblast.internal.client.ClientSettings;
import dev.backblast.internal.client.Commons;
import dev.backblast.internal.link.LinkSpec;

/**
 * A kind of bot, shared by all the bots of that kind.
 *
 * @param behavior makes each bot's mind, once the server has said what the game is
 */
public record BotSpec(
        Commons game, Behaviors.Choice behavior, ClientSettings client, LinkSpec uplink, LinkSpec downlink) {}
