package dev.backblast.internal.play;

import dev.backblast.client.ClientOptions;
import dev.backblast.internal.bot.BotSpec;
import dev.backblast.internal.client.SharedGame;
import dev.backblast.internal.connection.UserData;
import dev.backblast.internal.link.LinkSpec;
import java.util.List;

/**
 * Who plays, and how.
 *
 * @param wish what the person's token asks for
 * @param link the person's link at the start
 * @param bots one for each bot
 */
record PlayPlan(SharedGame game, UserData wish, ClientOptions client, LinkSpec link, List<BotSpec> bots, long seed) {
    /** It is kept for all the person's connections, so that a held seat is found again. The bots' ids follow it. */
    long clientId() {
        return seed;
    }
}
