package dev.backblast.testkit;

import dev.backblast.bot.Behavior;
import dev.backblast.client.ClientState;
import dev.backblast.client.Controls;
import dev.backblast.client.Scene;
import dev.backblast.game.Entity;
import dev.backblast.game.EntityView;
import dev.backblast.game.Game;
import dev.backblast.internal.bot.Bot;
import dev.backblast.internal.harness.RunningBot;
import dev.backblast.internal.link.LinkSpec;
import dev.backblast.internal.measure.Measurements;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One client in a {@link Match}: what it draws, what the server has for it, and the faults that it can suffer. */
public final class TestBot {
    private final Match match;
    private final RunningBot running;
    private final Bot bot;

    /** Connects the same bot with a fresh token. A scenario's bots do that by themselves. */
    private final @Nullable Supplier<TestBot> again;

    TestBot(Match match, RunningBot running, @Nullable Supplier<TestBot> again) {
        this.again = again;
        this.match = match;
        this.running = running;
        this.bot = running.bot();
    }

    public ClientState state() {
        return bot.client().state();
    }

    /** Why the client has ended. Empty until it has. */
    public String endReason() {
        return bot.client().endReason();
    }

    public String room() {
        return bot.client().room();
    }

    /** The mode that the client is loading or playing. */
    public String mode() {
        return bot.client().mode();
    }

    /** How much of the game's files has arrived, from 0 to 1. */
    public double progress() {
        return bot.client().progress();
    }

    /** The game as the client has made it from the server's config and files. */
    public Game game() {
        return bot.client().session().game().game();
    }

    /** The id of the bot's player. */
    public int id() {
        return scene().self().id();
    }

    /** What the client drew on its last frame. It changes as the match advances. */
    public Scene scene() {
        return bot.client().session().scene();
    }

    /** The bot's controls, for a test that plays by hand between advances. */
    public Controls controls() {
        return bot.client().session().controls();
    }

    /** A copy of the server's world in the bot's room. */
    public WorldState world() {
        return match.world(room());
    }

    /** A copy of the bot's player as the server has it. */
    public EntityView onServer() {
        return world().find(id())
                .orElseThrow(() -> new IllegalStateException("the server no longer has player " + id()));
    }

    /** Changes the bot's player on the server, as the rules could. */
    public void edit(Consumer<Entity> change) {
        int id = id();
        match.edit(room(), world -> change.accept(Objects.requireNonNull(world.find(id), "the player has left")));
    }

    /** One metric of this bot alone. */
    public double metric(String name) {
        return match.metricsOf(measured()).get(name);
    }

    public void behave(Behavior behavior) {
        bot.behave(behavior);
    }

    /** Changes both directions of the link, for the packets sent from now on. {@code "loss=100%"} is a blackout. */
    public void link(String spec) {
        uplink(spec);
        downlink(spec);
    }

    public void uplink(String spec) {
        running.order(it -> it.uplink().change(LinkSpec.parse(spec)));
    }

    public void downlink(String spec) {
        running.order(it -> it.downlink().change(LinkSpec.parse(spec)));
    }

    /** Freezes the client for a time, from now. This does not advance. */
    public void suspend(Duration duration) {
        running.order(it -> it.suspendUntil(match.harness().nowNanos() + duration.toNanos()));
    }

    /** Makes the client's clock run fast or slow: 1.01 is 1% fast. */
    public void clockRate(double rate) {
        if (!(rate >= 0.5 && rate <= 2)) {
            throw new IllegalArgumentException("a clock rate must be from 0.5 to 2, not " + rate);
        }
        running.order(it -> it.setClockRate(rate));
    }

    /** Moves the client to another address, as a NAT may. */
    public void changeAddress() {
        running.order(unused -> running.port().rebind());
    }

    /** Disconnects. The server gets its commands, and then hears of that, as the match advances. */
    public void leave() {
        running.order(it -> it.leave(match.harness().nowNanos()));
    }

    /** Ends the client without a word to the server, which finds out only when the connection times out. */
    public void crash() {
        uplink("loss=100%");
        running.order(it -> it.hangUp(match.harness().nowNanos()));
    }

    /** Starts the bot anew, as it was built and with the same client id, and advances the match until it is playing. */
    public TestBot rejoin() {
        if (again == null) {
            throw new IllegalStateException("a scenario's bots come back by themselves");
        }
        return match.awaitJoin(again.get());
    }

    boolean hasDrawn() {
        return state() == ClientState.PLAYING && (id() != 0 || scene().spectating());
    }

    RunningBot running() {
        return running;
    }

    Bot bot() {
        return bot;
    }

    Measurements measured() {
        return bot.meter().recorder().measurements();
    }
}
