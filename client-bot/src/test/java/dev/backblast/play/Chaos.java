package dev.backblast.play;

import static dev.backblast.play.Fixtures.millis;

import dev.backblast.client.ClientOptions;
import dev.backblast.client.ClientState;
import dev.backblast.testkit.Backstage;
import dev.backblast.testkit.BotBuilder;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import dev.backblast.testkit.TestBot;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/**
 * Random rates, links, clocks and pauses, all from one seed. {@code -Dchaos.seeds=5000} runs more seeds, and
 * {@code -Dchaos.first=N} starts at one.
 */
final class Chaos {
    private static final List<Integer> TICK_RATES = List.of(10, 30, 60, 60, 64, 128, 240);
    private static final List<Integer> FRAME_RATES = List.of(15, 25, 60, 144);

    /** Half of the token's timeout, since a pause or an outage may follow. */
    private static final int SURVIVABLE_QUEUE_MILLIS = 5000;

    final SplittableRandom random;
    final int tickRate;
    private final long seed;

    Chaos(long seed) {
        this.seed = seed;
        this.random = new SplittableRandom(seed);
        this.tickRate = any(TICK_RATES);
    }

    static LongStream seeds(int byDefault) {
        return LongStream.range(firstSeed(), firstSeed() + Long.getLong("chaos.seeds", byDefault));
    }

    static long firstSeed() {
        return Long.getLong("chaos.first", 1);
    }

    /** Plays a match at this seed's rates, and says how to repeat it if it fails. */
    void play(MatchBuilder builder, Consumer<Match> play) {
        try (Match match = builder.seed(seed)
                .tickRate(tickRate)
                .snapshotRate(Math.min(tickRate, 10 + random.nextInt(51)))
                .start()) {
            play.accept(match);
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError("repeat with -Dchaos.first=" + seed + " -Dchaos.seeds=1: " + e, e);
        }
    }

    BotBuilder bot(Match match) {
        BotBuilder bot = match.bot()
                .options(ClientOptions.defaults()
                        .withInputRate(15 + random.nextInt(46))
                        .withEventsAtSceneTime(random.nextBoolean()));
        return random.nextBoolean() ? bot.frameRate(any(FRAME_RATES)) : bot;
    }

    /** Does one thing to a bot or to the server that a connection must survive. */
    void disturb(Match match, TestBot bot) {
        long nowMillis = Backstage.nowNanos(match) / 1_000_000;
        switch (random.nextInt(11)) {
            case 0 -> match.pauseServer(millis(random.nextInt(1500)));
            case 1 -> bot.suspend(millis(random.nextInt(3000)));
            case 2 -> bot.clockRate(0.99 + 0.02 * random.nextDouble());
            case 3 -> bot.link("outage=" + (1 + random.nextInt(2500)) + "ms@" + nowMillis + "ms");
            case 4 -> {
                // All that is queued goes to the old address, so the bot hears nothing until the queue has gone.
                if (bot.state() == ClientState.PLAYING && Backstage.queueMillis(match, bot) < SURVIVABLE_QUEUE_MILLIS) {
                    bot.changeAddress();
                }
            }
            case 5 -> bot.uplink(link(nowMillis));
            case 6 -> bot.downlink(link(nowMillis));
            case 7 -> bot.downlink(link(nowMillis) + ",rate=" + (24 + random.nextInt(100)) + "kbit");
            default -> bot.link(link(nowMillis));
        }
    }

    String link(long nowMillis) {
        return "delay=" + random.nextInt(300) + "ms,jitter=" + random.nextInt(200) + "ms,loss=" + random.nextInt(25)
                + "%,burst=" + (1 + random.nextInt(3)) + ",duplicate=" + random.nextInt(10) + "%,reorder="
                + random.nextInt(10) + "%,stall=" + (1 + random.nextInt(400)) + "ms/" + (1 + random.nextInt(4)) + "s"
                + (random.nextInt(3) > 0
                        ? ""
                        : ",ramp=" + (random.nextInt(600) - 300) + "ms/" + (1 + random.nextInt(10)) + "s@" + nowMillis
                                + "ms");
    }

    static void heal(TestBot bot) {
        bot.link("delay=10ms");
        bot.clockRate(1);
    }

    <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
