package dev.backblast.testkit;

import dev.backblast.internal.netcode.DropReason;
import dev.backblast.internal.server.core.ServerCounters;
import dev.backblast.internal.virtual.VirtualServer;

/** Faults and counters that this project's own tests need, and the supported API leaves out. */
public final class Backstage {
    private Backstage() {}

    public static VirtualServer server(Match match) {
        return ((VirtualVenue) match.venue()).server();
    }

    public static ServerCounters counters(Match match) {
        return server(match).core().counters();
    }

    public static long badMessages(TestBot bot) {
        return bot.bot().client().counters().dropped(DropReason.BAD_MESSAGE);
    }

    /** The target depth of a bot's input buffer. */
    public static double depthMillis(Match match, TestBot bot) {
        return server(match).core().rooms().stream()
                .filter(room -> room.name().equals(bot.room()))
                .flatMap(room -> room.inspect().players().stream())
                .filter(player -> player.id() == bot.id())
                .findFirst()
                .orElseThrow()
                .bufferDepthMillis();
    }
}
